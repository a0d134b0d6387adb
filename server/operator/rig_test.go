package operator_test

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/server/operator"
)

// rig is a desk and its clients, on the clock of a synctest bubble.
type rig struct {
	*testing.T
	data    string
	disk    testworld.Disk
	desk    *operator.Desk
	stopped []error
	clients []*client.Client

	mu  sync.Mutex
	log bytes.Buffer
}

func withRig(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, data: t.TempDir()}
		r.serve()
		defer r.close()
		test(r)
	})
}

func (r *rig) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(p)
}

func (r *rig) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

func (r *rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) close() {
	for _, c := range r.clients {
		c.Close()
	}
	if r.clients = nil; r.desk != nil {
		r.ok(r.desk.Close())
	}
}

// open replaces the desk. With a zero config it is that of the stopped save.
func (r *rig) open(config operator.Config) {
	r.close()
	config.Data, config.Log = r.data, slog.New(slog.NewTextHandler(r, nil))
	desk, err := operator.Open(config)
	r.ok(err)
	r.desk = desk
}

func (r *rig) serve() {
	content := testworld.Terrain{Kit: []assets.Spawn{{Record: "gem", Count: 5}}}.Content()
	r.open(operator.Config{
		Start: func() (*server.Server, error) {
			return server.Start(server.Config{Content: content, Data: r.data, BeforeCommit: r.disk.BeforeCommit})
		},
		Stop: func(err error) { r.stopped = append(r.stopped, err) },
	})
}

func (r *rig) try(name string) (*client.Client, error) {
	desk := r.desk
	c := client.Connect(context.Background(), client.Config{Name: name, Token: []byte("a token that is for " + name), Dial: func(context.Context) (transport.Conn, error) {
		near, far := transport.Pipe()
		go desk.Serve(far, gate.Peer{Exempt: true})
		return near, nil
	}})
	r.clients = append(r.clients, c)
	ctx, cancel := context.WithTimeout(r.Context(), time.Minute)
	defer cancel()
	return c, c.AwaitPlaying(ctx)
}

func (r *rig) join(name string) *client.Client {
	r.Helper()
	c, err := r.try(name)
	r.ok(err)
	return c
}

func (r *rig) check(out, got string, wants []string) string {
	r.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			r.Fatalf("want %q in %q; the other stream has %q", want, got, out)
		}
	}
	return got
}

func (r *rig) console(lines string) (out, complaints string) {
	var answers, faults strings.Builder
	r.desk.Console(r.Context(), strings.NewReader(lines), &answers, &faults)
	return answers.String(), faults.String()
}

// say types lines into the console, and checks the answers.
func (r *rig) say(lines string, wants ...string) string {
	r.Helper()
	out, complaints := r.console(lines)
	if complaints != "" {
		r.Fatalf("%s: %s", lines, complaints)
	}
	return r.check(complaints, out, wants)
}

func (r *rig) refused(line string, want string) {
	r.Helper()
	out, complaints := r.console(line)
	r.check(out, complaints, []string{want})
}
