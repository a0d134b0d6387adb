// Package world owns every cell, container and instance of a running world. It
// streams cells around players within a budget, keeps the registry of RefNums,
// saves what changes, and publishes each cell's feed. It has no game rules:
// those are systems that it runs in each [Region].
//
// A [World] belongs to the goroutine that calls [World.Step]. Unless a method
// says otherwise, only that goroutine may call it, between steps. It may then
// also use any Region.
package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/internal/crew"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// Config describes a world. Only Content and Data are required.
type Config struct {
	Content assets.Content
	// Data is the folder of the save.
	Data string
	// Store, if set, is the URL of a PostgreSQL database that has the save instead.
	// Data then takes only the backups.
	Store string
	// Seed must be the save's, if it is set. A new save without one takes a
	// random seed.
	Seed *int64
	// Flat replaces the content's terrain with level, empty ground.
	Flat     bool
	Settings Settings
	Rules    Rules
	// Log defaults to [slog.Default].
	Log *slog.Logger
	// BeforeCommit lets tests fail writes: see [store.Options].
	BeforeCommit func() error
	// Join, if set, makes the world one node of a cluster that shares Store.
	Join func(Joining) (Peers, error)
	// Hear is given what other nodes [World.Broadcast], and each [Loss], between steps.
	Hear func(any)
}

// Rules are a game's behaviour.
type Rules struct {
	// Traits give instances components beyond those that the world needs itself.
	Traits []Trait
	// Systems is called for each new region. It returns what that region runs in
	// every tick, in order.
	Systems func(*Region) []System
	// Prepare, if set, is called off the tick, on any goroutine, with the record of
	// each instance that is about to load. It can read what the tick will need.
	Prepare func(*assets.Record)
	// Messages has a value of each type of [Message], note, [Usher], [Deal] and [Outcome].
	// They must be plain data, so that they can go to another machine: see [Rules.CheckMessages].
	Messages []any
	// Admit, if set, may refuse what a player puts somewhere. It is called in the region
	// that has the place, in the step of the move, and must change nothing.
	Admit func(*Region, *assets.Record, Place) error
}

// System is one part of a region's tick.
type System func()

// World is a running world.
type World struct {
	content   assets.Content
	settings  Settings
	rules     Rules
	log       *slog.Logger
	generator assets.Generator
	chart     chart
	records   *assets.Records
	blobs     *blob.Cache
	store     *store.Store
	streamer  *streaming.Streamer

	// now is the tick under way or, between steps, the next one.
	now       atomic.Int64
	bytes     atomic.Int64
	instances atomic.Int64
	revision  atomic.Uint64
	counter   counter
	// unknown holds the IDs of the missing records that have been logged.
	unknown sync.Map

	regions    map[grid.Region]*Region
	regionList []*Region
	// steppers step the regions that are due, and readers update the mirrors of those
	// that are reading.
	due, reading      []*Region
	steppers, readers crew.Crew[*Region]
	mail              []envelope
	players           map[ref.Num]*presence
	leaving           map[*presence]struct{}
	behind            map[*presence]struct{} // not yet watching all that is in reach
	logins            uint64
	journeys          []*journey
	// afterCollect waits until every avatar is in a region or in the mail.
	afterCollect []func()
	arrived      []hold
	holds        map[grid.Cell]*hold
	saves        saves
	remirroring  []grid.Cell
	opener       opener
	background   background
	timers       timers
	// cluster is nil on a single machine.
	cluster *cluster
}

// Open opens or creates a save, and returns its world with no cell loaded.
func Open(config Config) (*World, error) {
	if err := config.Settings.Validate(); err != nil {
		return nil, err
	}
	if len(config.Content.Generators) == 0 {
		return nil, errors.New("the content has no terrain generator")
	}
	w := &World{
		content: config.Content, settings: config.Settings.WithDefaults(), rules: config.Rules,
		log:     cmp.Or(config.Log, slog.Default()),
		regions: map[grid.Region]*Region{}, players: map[ref.Num]*presence{}, holds: map[grid.Cell]*hold{},
		leaving: map[*presence]struct{}{}, behind: map[*presence]struct{}{},
	}
	w.rules.Traits = append(builtInTraits(), config.Rules.Traits...)
	if err := validateTraits(w.rules.Traits); err != nil {
		return nil, err
	}
	w.records = assets.NewRecords(config.Content.FS, func() time.Duration { return w.Now().Duration() })
	if _, err := w.records.Get(assets.PlayerRecord); err != nil {
		return nil, err
	}
	var err error
	w.store, err = store.Open(cmp.Or(config.Store, config.Data), store.Options{
		Seed: config.Seed, Flat: config.Flat, Generators: len(config.Content.Generators),
		Shared: config.Join != nil, BeforeCommit: config.BeforeCommit, Log: w.log,
	})
	if err != nil {
		return nil, err
	}
	meta := w.store.Meta()
	w.now.Store(int64(meta.Tick) + 1)
	if w.generator, err = generatorOf(config.Content, meta); err == nil && config.Join == nil {
		err = w.counter.open(w.store)
	}
	if err != nil {
		w.store.Abandon()
		return nil, err
	}
	w.background.start(w.log)
	w.streamer = streaming.New((*host)(w), streaming.Config{
		Budget: w.settings.Budget, IdleLife: tick.In(w.settings.IdleLife), Sweep: tick.In(w.settings.CellSweep),
		LoadsPerTick: w.settings.LoadsPerTick, Log: w.log,
	})
	w.blobs = blob.NewCache(w.blobLimit())
	if config.Join != nil {
		err = w.join(config)
	}
	if err == nil {
		// A node that is refused may have other maps, and must not number them.
		err = w.openChart(config.Data)
	}
	if err != nil {
		w.Abandon()
		return nil, err
	}
	return w, nil
}

func generatorOf(content assets.Content, meta store.Meta) (assets.Generator, error) {
	switch {
	case meta.Flat:
		return assets.Flat{}, nil
	case meta.Generator < 1 || meta.Generator > len(content.Generators):
		return nil, fmt.Errorf("the save uses terrain generator %d, which this program lacks: use a newer one", meta.Generator)
	}
	return content.Generators[meta.Generator-1](meta.Seed), nil
}

// ErrClosed is why players are dropped when the world closes.
var ErrClosed = errors.New("the server is stopping")

// closingTicks bounds the steps that Close takes. What is in transit needs three.
const closingTicks = 20

// Close logs every player out, saves everything and releases the save.
func (w *World) Close() error {
	for _, p := range w.players {
		w.drop(p, ErrClosed)
	}
	for range closingTicks {
		if len(w.players) == 0 && len(w.mail) == 0 {
			break
		}
		w.Step()
	}
	for _, r := range w.regionList {
		r.saveDrifted(len(r.drifters.queue))
		r.flush()
		w.saves.rows = append(w.saves.rows, r.rows...)
	}
	w.store.Submit(store.Batch{Tick: w.Now(), Rows: w.saves.rows})
	w.stop()
	if w.cluster != nil {
		// The others take over only once this node has left, so it saves first.
		_ = w.store.Wait(context.Background(), w.store.Submitted()) // Closing reports the failure.
		w.cluster.peers.Leave()
	}
	return w.store.Close()
}

// Abandon stops the world as a crash would, losing whatever is not committed.
func (w *World) Abandon() {
	w.stop()
	if w.cluster != nil {
		w.cluster.peers.Leave()
	}
	w.store.Abandon()
}

func (w *World) stop() {
	w.background.stop()
	w.streamer.Close()
}

// Now returns the tick under way or, between steps, the next one. Any goroutine
// may call it.
func (w *World) Now() tick.Tick { return tick.Tick(w.now.Load()) }

// Settings returns the settings that the world was opened with, defaults filled
// in. Any goroutine may call it.
func (w *World) Settings() Settings { return w.settings }

// Generator returns the world's terrain. Any goroutine may call it.
func (w *World) Generator() assets.Generator { return w.generator }

// Records returns the record cache. Any goroutine may call it.
func (w *World) Records() *assets.Records { return w.records }

// Store returns the save, for accounts and backups. Instances must be written
// through the world. Any goroutine may call it.
func (w *World) Store() *store.Store { return w.store }

// Streamer returns the streamer, to be inspected.
func (w *World) Streamer() *streaming.Streamer { return w.streamer }

// SetBudget changes the budget of a running world.
func (w *World) SetBudget(bytes int64) error {
	settings := w.settings
	settings.Budget = max(bytes, 1)
	if err := settings.Validate(); err != nil {
		return err
	}
	w.streamer.SetBudget(bytes)
	return nil
}

// Census counts what is in memory.
type Census struct {
	Players, Regions, Cells, Instances int
}

// Census returns the present counts.
func (w *World) Census() Census {
	s := w.streamer
	cells := s.Count(streaming.Active) + s.Count(streaming.Idle) + s.Count(streaming.Saving)
	players := len(w.players)
	if w.cluster != nil {
		players -= w.cluster.guests
	}
	return Census{players, len(w.regions), cells, int(w.instances.Load())}
}
