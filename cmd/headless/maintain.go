package main

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/farfield-engine/farfield/server/admin"
	"github.com/farfield-engine/farfield/world/store"
)

type checkCommand struct{ save }

func (c *checkCommand) Run(ctx context.Context) error {
	reader, err := store.OpenReader(c.Data)
	if err != nil {
		return err
	}
	defer reader.Close()
	summary, faults, err := reader.Check(ctx)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		fmt.Println(fault)
	}
	if len(faults) > 0 {
		return fmt.Errorf("the save in %s has the faults listed: keep a copy of it, and restore a backup", c.Data)
	}
	fmt.Printf("The save is sound: %d instances, %d tombstones, %d characters.\n", summary.Instances, summary.Tombstones, summary.Characters)
	return nil
}

type backupCommand struct {
	save
	Dest string `arg:"" help:"The folder to copy it to, which must not hold a save." type:"path"`
}

func (c *backupCommand) Run(ctx context.Context) error {
	reader, err := store.OpenReader(c.Data)
	if err != nil {
		return err
	}
	defer reader.Close()
	if err := reader.Backup(ctx, c.Dest); err != nil {
		return err
	}
	fmt.Printf("Copied the save to %s\n", c.Dest)
	return nil
}

// operatorCommand asks the running server to do what the command is called.
type operatorCommand struct {
	save
	Name string `arg:"" help:"The character's name."`
}

func (c *operatorCommand) Run(ctx context.Context, parsed *kong.Context) error {
	answer, err := admin.Run(ctx, c.Data, parsed.Selected().Name, c.Name)
	if err == nil {
		fmt.Println(answer)
	}
	return err
}
