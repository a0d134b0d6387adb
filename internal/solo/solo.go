// Package solo runs the server of a solo game, and restarts it with new content
// whenever that is edited.
package solo

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
)

// maxWarnings is more minor faults than a window has room for.
const maxWarnings = 10

// Config describes a solo game.
type Config struct {
	// Server is complete but for its content.
	Server server.Config
	// Open opens and checks the content as it is now. It gives warn the minor
	// faults, if there are any.
	Open func(warn func(tiled.Faults)) (assets.Content, error)
	// Path, if set, is the content's folder, map or world, and is watched.
	Path string
	// Admin, if set, serves the admin pages of each server in turn.
	Admin func(*server.Server) (io.Closer, error)
}

// Host is a running solo game. Its methods are safe for concurrent use.
type Host struct {
	config  Config
	watcher *watcher
	fault   atomic.Pointer[error]
	warning atomic.Pointer[error]

	// mu is held while servers change over, which a dial waits for.
	mu      sync.Mutex
	content assets.Content
	// server is nil if none could be started.
	server *server.Server
	admin  io.Closer
}

// Start starts the server. The caller must close the host.
func Start(config Config) (*Host, error) {
	h := &Host{config: config}
	var err error
	if h.content, err = h.open(func(tiled.Faults) {}); err != nil {
		return nil, err
	}
	if err = h.start(h.content); err == nil {
		err = h.serveAdmin()
	}
	if err == nil && config.Path != "" {
		h.watcher, err = newWatcher(config.Path, config.Server.Data)
	}
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	if h.watcher != nil {
		h.report(h.watcher.cover(h.content))
		h.watcher.start(h.reload, h.report)
	}
	return h, nil
}

// Content returns the content that is running. Its files stay readable.
func (h *Host) Content() assets.Content {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.content
}

// Fault returns why the latest edit is not running, or nil.
func (h *Host) Fault() error {
	if fault := h.fault.Load(); fault != nil {
		return *fault
	}
	return nil
}

// Warning returns the minor faults in spite of which the latest edit is running, one
// to a line, or nil.
func (h *Host) Warning() error {
	if warning := h.warning.Load(); warning != nil {
		return *warning
	}
	return nil
}

// Dial connects to the server. During a reload it waits for the new one.
func (h *Host) Dial(ctx context.Context) (transport.Conn, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.server == nil {
		return nil, world.ErrClosed
	}
	return h.server.DialSolo(ctx)
}

// Close saves and stops.
func (h *Host) Close() (err error) {
	if h.watcher != nil {
		h.watcher.close()
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.admin != nil {
		err = h.admin.Close()
	}
	if h.server != nil {
		err = errors.Join(err, h.server.Close())
	}
	return errors.Join(err, h.content.Close())
}

func (h *Host) report(fault error) {
	if h.fault.Store(&fault); fault != nil && h.config.Server.Log != nil {
		h.config.Server.Log.Warn("the last good version is still running", "fault", fault)
	}
}

func (h *Host) open(warn func(tiled.Faults)) (assets.Content, error) {
	content, err := h.config.Open(warn)
	if err != nil || h.config.Path == "" {
		return content, err
	}
	// A change needs no word in the log, since it is about to be loaded.
	if content.FS, err = snapshot(content, maxSnapshotBytes, slog.New(slog.DiscardHandler), h.Content().FS); err != nil {
		return assets.Content{}, errors.Join(err, content.Close())
	}
	return content, nil
}

// reload runs on the watcher's goroutine. superseded reports whether the files have
// changed again, in which case what was read may be half of one edit.
func (h *Host) reload(superseded func() bool) {
	var minor []error
	content, err := h.open(func(faults tiled.Faults) {
		for _, f := range faults[:min(len(faults), maxWarnings)] {
			minor = append(minor, f)
		}
	})
	if superseded() {
		_ = content.Close() // It was only read.
		return
	}
	if err == nil {
		err = h.swap(content)
	}
	if err == nil {
		h.warning.Store(new(errors.Join(minor...)))
		err = h.watcher.cover(content)
	}
	h.report(err)
}

// swap takes over content, whether or not it comes to run.
func (h *Host) swap(content assets.Content) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	var errSave error
	if h.server != nil {
		// Closing would lose what only memory holds.
		if h.server.Status().WritesFailing {
			return errors.Join(world.ErrCannotSave, content.Close())
		}
		errSave = h.server.Close()
	}
	err := h.start(content)
	if err == nil {
		h.content, content = content, h.content
	} else {
		err = errors.Join(err, h.start(h.content))
	}
	return errors.Join(errSave, err, content.Close(), h.serveAdmin())
}

func (h *Host) start(content assets.Content) (err error) {
	config := h.config.Server
	config.Content = content
	h.server, err = server.Start(config)
	return err
}

func (h *Host) serveAdmin() error {
	if h.config.Admin == nil || h.server == nil {
		return nil
	}
	if h.admin != nil {
		_ = h.admin.Close() // If the address is still taken, listening says so.
		h.admin = nil
	}
	admin, err := h.config.Admin(h.server)
	if err == nil {
		h.admin = admin
	}
	return err
}
