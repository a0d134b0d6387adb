package cluster

import (
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/internal/testnats"
	"github.com/farfield-engine/farfield/internal/testpostgres"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/store"
)

func TestRoll(t *testing.T) {
	postgres, broker := testpostgres.Start(t), testnats.Start(t)
	join := func(t *testing.T, location, nats, version string) (*Node, error) {
		save, err := store.Open(location, store.Options{Shared: true})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(save.Abandon)
		config := Config{NATS: nats, Makeup: map[string]string{"version": version}, Log: slog.New(slog.DiscardHandler)}
		n, err := Join(t.Context(), config, world.Joining{Save: save})
		if err == nil {
			t.Cleanup(n.Leave)
		}
		return n, err
	}
	first := func(t *testing.T) (n *Node, location string) {
		location = postgres.Fresh(t)
		n, err := join(t, location, broker.URL(), "1")
		if err != nil {
			t.Fatal(err)
		}
		return n, location
	}

	t.Run("a node whose tick hangs lets its lease run out", func(t *testing.T) {
		n, _ := first(t)
		await := func(want error) {
			for deadline := time.Now().Add(time.Minute); !errors.Is(n.Trouble(), want); time.Sleep(rollRest) {
				if n.nudge(); time.Now().After(deadline) {
					t.Fatalf("its trouble is %v, want %v", n.Trouble(), want)
				}
			}
		}
		n.receivedAt.Store(new(time.Now().Add(-Lease)))
		await(errHung)
		until := n.leases.until.Load()
		if time.Sleep(2 * rollSoon); n.leases.until.Load() != until {
			t.Error("it has renewed its lease")
		}
		n.Receive()
		await(nil)
	})

	t.Run("an unlike node with another NATS fences nobody", func(t *testing.T) {
		n, location := first(t)
		if _, err := join(t, location, testnats.Start(t).URL(), "2"); !errors.Is(err, ErrDiffers) || n.Err() != nil {
			t.Errorf("joining gave %v, and the running node has %v", err, n.Err())
		}
	})
}
