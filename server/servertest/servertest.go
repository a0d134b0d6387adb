// Package servertest runs a real server and real clients in a test, on a clock
// that jumps ahead whenever they are all waiting. An hour takes moments.
package servertest

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world/tick"
)

// patience is how much world time a login or an action may take.
const patience = time.Minute

// Trial is a running server. Its methods fail the test if anything goes wrong.
type Trial struct {
	*server.Server
	t       *testing.T
	config  server.Config
	clients []*client.Client
}

// Run starts a server in a [synctest] bubble, and calls test with it. The save is
// in a temporary folder unless config names one.
func Run(t *testing.T, config server.Config, test func(*testing.T, *Trial)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		if config.Data == "" {
			config.Data = t.TempDir()
		}
		trial := &Trial{t: t, config: config}
		trial.start()
		defer trial.stop()
		test(t, trial)
	})
}

func (tr *Trial) must(err error) {
	tr.t.Helper()
	if err != nil {
		tr.t.Fatal(err)
	}
}

func (tr *Trial) start() {
	tr.t.Helper()
	started, err := server.Start(tr.config)
	tr.must(err)
	tr.Server = started
}

func (tr *Trial) stop() {
	tr.t.Helper()
	for _, c := range tr.clients {
		c.Close()
	}
	tr.clients = nil
	tr.must(tr.Close())
}

// Restart closes the clients and the server, and starts it again on the same save.
func (tr *Trial) Restart() {
	tr.t.Helper()
	tr.stop()
	tr.start()
}

// Join logs a character in as an operator, and waits until it can play.
func (tr *Trial) Join(name string) *client.Client {
	tr.t.Helper()
	c := client.Connect(context.Background(), client.Config{Name: name, Dial: tr.DialSolo})
	tr.clients = append(tr.clients, c)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	tr.must(c.AwaitPlaying(ctx))
	return c
}

// Wait lets world time pass.
func (tr *Trial) Wait(d time.Duration) {
	synctest.Sleep(d)
}

// Outcome waits for an action, and for clients to show what it did. It returns the
// refusal, if there was one.
func (tr *Trial) Outcome(action client.Pending) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_, err := action.Wait(ctx)
	tr.Wait(4 * tick.Length)
	return err
}

// Confirm is [Trial.Outcome] for an action that must succeed.
func (tr *Trial) Confirm(action client.Pending) {
	tr.t.Helper()
	tr.must(tr.Outcome(action))
}
