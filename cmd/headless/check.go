package main

import (
	"context"
	"fmt"
)

type checkCommand struct{ save }

func (c *checkCommand) Run(ctx context.Context) error {
	reader, err := c.openReader()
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
		return fmt.Errorf("the save in %s has the faults listed: keep a copy of it, and restore a backup", c.name)
	}
	fmt.Printf("The save is sound: %d instances, %d tombstones, %d characters.\n", summary.Instances, summary.Tombstones, summary.Characters)
	return nil
}
