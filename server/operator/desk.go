// Package operator has the commands with which a server is run. Each is written
// once, here, and offered by the console, the command line and the dashboard.
package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/world/store"
)

// Config describes a [Desk]. Only Data is required.
type Config struct {
	// Data is the folder of the save.
	Data string
	// Store is the URL of the save, if it is in PostgreSQL. Backups stay in Data.
	Store string
	// Start starts the server, at first and again after a restore. Without it the
	// desk works on a stopped save.
	Start func() (*server.Server, error)
	// Stop ends the program, with nil if an operator asked for that.
	Stop func(error)
	// DailyBackups is how many are kept while the server runs. With zero, none is
	// made or deleted.
	DailyBackups int
	// Log hears of every command that changes something. The default discards it.
	Log *slog.Logger
}

// Desk carries out commands. Any goroutine may use it.
type Desk struct {
	config Config
	server atomic.Pointer[server.Server]
	// mu is held for writing while the server is replaced or closed.
	mu     sync.RWMutex
	closed bool
	// endDaily returns once no daily backup is being made.
	endDaily func()
}

// Open starts the server, if config has one. The caller must close the desk.
func Open(config Config) (*Desk, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	d := &Desk{config: config, endDaily: func() {}}
	if config.Start != nil {
		if err := d.start(); err != nil {
			return nil, err
		}
		d.sweepStage()
	}
	if config.DailyBackups > 0 {
		d.endDaily = d.startDaily()
	}
	return d, nil
}

// Attend returns a desk for a server that the caller runs and closes. It can
// neither stop that server nor restore its save.
func Attend(srv *server.Server) *Desk {
	d, _ := Open(Config{Data: srv.Data()}) // Only starting fails.
	d.server.Store(srv)
	return d
}

func (d *Desk) start() error {
	srv, err := d.config.Start()
	if err == nil {
		d.server.Store(srv)
	}
	return err
}

// Data returns the folder of the save.
func (d *Desk) Data() string { return d.config.Data }

func (d *Desk) location() string { return cmp.Or(d.config.Store, d.config.Data) }

// Server returns the latest server, or nil for a stopped save. A restore closes it
// and starts another.
func (d *Desk) Server() *server.Server { return d.server.Load() }

// Serve plays a connection on the latest server.
func (d *Desk) Serve(conn transport.Conn, peer gate.Peer) { d.Server().Serve(conn, peer) }

// Close waits for the commands under way, and closes the server that it started.
// Closing again gives the same result.
func (d *Desk) Close() error {
	d.endDaily()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed = true; d.config.Start == nil {
		return nil
	}
	return d.Server().Close()
}

var errClosed = errors.New("the server is stopping")

// Run carries out a command. via says for the log where it came from.
func (d *Desk) Run(ctx context.Context, via, name string, words ...string) (Answer, error) {
	command, err := Find(name)
	if err != nil {
		return Answer{}, err
	}
	args, err := command.bind(words)
	if err != nil {
		return Answer{}, err
	}
	if d.Server() == nil && !command.Stopped {
		return Answer{}, fmt.Errorf("no server is running the save in %s, or it has --admin off: start one, or name another folder with --data", d.Data())
	}
	if !command.closes {
		lock := d.mu.RLocker()
		if command.alone {
			lock = &d.mu
		}
		lock.Lock()
		defer lock.Unlock()
		if d.closed {
			return Answer{}, errClosed
		}
	}
	answer, err := command.run(ctx, d, args)
	if d.Server() == nil && errors.Is(err, store.ErrInUse) {
		return Answer{}, fmt.Errorf("a server is using the save, but has no admin address for %s: use its console, its --data, or --admin", d.Data())
	}
	if err == nil && !answer.idle || errors.Is(err, server.ErrDeferred) {
		// The answer stays out of the log, since it may be a code.
		d.config.Log.Info("operator command", "command", command.Name, "arguments", words, "via", via)
	}
	return answer, err
}

// onRegister makes a command of f, for a running or a stopped save.
func onRegister(f func(context.Context, *server.Register, []string) (Answer, error)) runFunc {
	return func(ctx context.Context, d *Desk, args []string) (Answer, error) {
		if srv := d.Server(); srv != nil {
			return f(ctx, srv.Register(), args)
		}
		save, err := store.OpenExisting(d.location())
		if err != nil {
			return Answer{}, err
		}
		answer, err := f(ctx, server.NewRegister(save), args)
		return answer, errors.Join(err, save.Close())
	}
}
