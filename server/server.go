// Package server runs a world for players: it keeps time, logs them in, and
// carries their requests to the world and its feeds back. Solo play is this same
// server, over a connection in memory.
package server

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/cluster"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/world"
)

// Config describes a server. Only Content and Data are required.
type Config struct {
	Content assets.Content
	// Data is the folder of the save.
	Data string
	// Store, if set, is the URL of a PostgreSQL database that has the save instead.
	Store string
	// NATS, if set, is the URL that makes the server one node of a cluster that shares Store.
	NATS string
	// Scatter is [cluster.Config.Scatter].
	Scatter bool
	// Address, if set, returns where players connect to this node, so that those of other
	// nodes can fall back on it.
	Address func() string
	// Seed must be the save's, if it is set. A new save without one takes a
	// random seed.
	Seed *int64
	// Flat serves level, empty ground.
	Flat     bool
	Settings world.Settings
	// Sandbox lets every player teleport and fly, and not just operators.
	Sandbox bool
	// Guests lets anyone who could make a character visit without one.
	Guests bool
	// Play is the settings of the engine's rules.
	Play systems.Settings
	// Extensions are a game's own components, systems and actions.
	Extensions []systems.Extension
	// RealTime promises that no test fakes the clock, so that ticks can be woken more cheaply.
	RealTime bool
	// KeepMemoryPromise holds the whole process to the memory that the budget allows, and
	// returns memory to the operating system once use has risen or fallen. It suits a
	// program that is only this server.
	KeepMemoryPromise bool
	// Log defaults to [slog.Default].
	Log *slog.Logger
	// BeforeCommit lets tests fail writes: see [world.Config].
	BeforeCommit func() error
	// AfterTick, if set, is told how long after it was due each tick was done. It
	// runs on the goroutine that ticks.
	AfterTick func(took time.Duration)
}

// Server is a running server. Its methods are safe for concurrent use.
type Server struct {
	config   Config
	log      *slog.Logger
	world    *world.World
	accounts *accounts
	shelf    *shelf
	// node is nil outside a cluster.
	node  *cluster.Node
	clock clock
	meter meter
	// hold is how many ticks a frame may wait, with as many players as there are.
	hold atomic.Uint32

	// ctx ends when the server starts to close.
	ctx    context.Context
	cancel context.CancelFunc
	// halted is closed after the last tick, and stopped once everything has ended.
	halted, stopped chan struct{}
	lost            chan struct{}
	// closeErr is set before stopped is closed.
	closeErr error

	mu      sync.Mutex
	inbox   []task
	open    map[*connection]struct{}
	serving sync.WaitGroup

	// The rest belongs to the goroutine that ticks.
	hall   hall
	keeper keeper
}

// Start opens the world and begins to tick. The caller must close the server.
func Start(config Config) (*Server, error) {
	config.Log = cmp.Or(config.Log, slog.Default())
	config.Play.Sandbox = config.Sandbox
	rules, err := systems.Rules(config.Content, config.Play, config.Extensions...)
	if err != nil {
		return nil, err
	}
	shelf, err := newShelf(config.Content)
	if err != nil {
		return nil, err
	}
	s := &Server{
		config: config, log: config.Log, shelf: shelf, hall: newHall(), open: map[*connection]struct{}{},
		halted: make(chan struct{}), stopped: make(chan struct{}), lost: make(chan struct{}),
	}
	opening := world.Config{
		Content: config.Content, Data: config.Data, Store: config.Store, Seed: config.Seed, Flat: config.Flat,
		Settings: config.Settings, Rules: rules, Log: config.Log, BeforeCommit: config.BeforeCommit,
	}
	run := s.run
	if config.NATS != "" {
		s.joinCluster(&opening)
		run = s.runNode
	}
	w, err := world.Open(opening)
	if err != nil {
		return nil, err
	}
	s.world = w
	s.accounts = newAccounts(s)
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.clock.set(w.Now())
	s.meter.record(w, 0)
	s.keepMemoryPromise()
	go run()
	return s, nil
}

// Close tells the players, saves everything and stops. It can be repeated.
func (s *Server) Close() error {
	s.beginClosing()
	<-s.stopped
	return s.closeErr
}

// beginClosing holds the lock so that each connection is either open by then, or refused.
func (s *Server) beginClosing() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancel()
}

// Data returns the folder that the server keeps its files in.
func (s *Server) Data() string { return s.config.Data }

// Serve plays one connection, and returns when it has ended.
func (s *Server) Serve(conn transport.Conn, peer gate.Peer) { s.serve(newConnection(s, conn, peer)) }

// DialSolo connects the owner of the process, who is an operator, and can play any
// character without a token.
func (s *Server) DialSolo(context.Context) (transport.Conn, error) {
	if s.ctx.Err() != nil {
		return nil, world.ErrClosed
	}
	near, far := transport.Pipe()
	c := newConnection(s, far, gate.Peer{Exempt: true})
	c.solo = true
	go s.serve(c)
	return near, nil
}

// Do calls f between two ticks, where it may use the world and its regions, and
// waits for it. It must not be called from a system or from f.
func (s *Server) Do(f func(*world.World)) error {
	done := make(chan struct{})
	s.post(nil, func() {
		defer close(done)
		f(s.world)
	})
	select {
	case <-done:
		return nil
	case <-s.halted:
		return world.ErrClosed
	}
}
