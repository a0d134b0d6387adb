package main

import (
	"context"
	"fmt"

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
