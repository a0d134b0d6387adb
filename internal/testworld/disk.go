package testworld

import (
	"errors"
	"sync/atomic"
)

// Disk makes a world's writes fail on demand.
type Disk struct {
	Full atomic.Bool
}

// BeforeCommit is for the field of that name in a configuration.
func (d *Disk) BeforeCommit() error {
	if d.Full.Load() {
		return errors.New("the disk is full")
	}
	return nil
}
