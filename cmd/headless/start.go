package main

import (
	"context"
	"time"

	"github.com/farfield-engine/farfield/cluster"
	"github.com/farfield-engine/farfield/server"
)

// startEvery is how often a node looks for a PostgreSQL or NATS that is not there yet.
const startEvery = time.Second

// startServer starts a server. A node waits for its services until ctx ends, since
// their machines may boot in any order.
func startServer(ctx context.Context, config server.Config) (*server.Server, error) {
	for logged := ""; ; {
		srv, err := server.Start(config)
		switch {
		case err == nil:
			return srv, nil
		case config.NATS == "" || !cluster.Unreachable(err):
			return nil, err
		case err.Error() != logged:
			logged = err.Error()
			config.Log.Warn("waiting to join the cluster", "error", err)
		}
		select {
		case <-time.After(startEvery):
		case <-ctx.Done():
			return nil, err
		}
	}
}
