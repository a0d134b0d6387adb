package operator

import (
	"context"
	"errors"
	"time"

	"github.com/farfield-engine/farfield/cluster"
)

// rejoinEvery is how often a node tries to join its cluster again.
const rejoinEvery = time.Second

// KeepJoined starts another server whenever a cluster has given the desk's up, until ctx ends.
func (d *Desk) KeepJoined(ctx context.Context) {
	for {
		select {
		case <-d.Server().Lost():
		case <-ctx.Done():
			return
		}
		for logged := false; ; logged = true {
			err := d.rejoin()
			if err == nil {
				break
			}
			if errors.Is(err, cluster.ErrDiffers) || errors.Is(err, errClosed) {
				d.config.Stop(err)
				return
			}
			if !logged {
				d.config.Log.Error("cannot join the cluster again yet, and will keep trying", "error", err)
			}
			select {
			case <-time.After(rejoinEvery):
			case <-ctx.Done():
				return
			}
		}
	}
}

func (d *Desk) rejoin() error {
	// Joining can take seconds, which must not hold up a stop.
	srv, err := d.config.Start()
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return errors.Join(errClosed, srv.Close())
	}
	d.server.Store(srv)
	return nil
}
