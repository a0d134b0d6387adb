// Package bots plays on a server as many real clients, to load it and to check it.
package bots

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world/ref"
)

// MaxCount is the most bots in one run.
const MaxCount = 20_000

// GCPercent suits a process of bots, which often shares a machine with the server
// that it is measuring.
const GCPercent = 400

// joining is how many bots log in and go to their places at once.
const joining = 100

// Config describes a run.
type Config struct {
	Dial       func(context.Context) (transport.Conn, error)
	DialNode   func(ctx context.Context, address string) (transport.Conn, error)
	Invitation string
	// Content must be the server's.
	Content assets.Content
	Count   int
	Pattern string
	// Duration counts from when every bot is in place, and has played for WarmUp.
	Duration, WarmUp time.Duration
	// Watch, if set, is called as the duration starts, with the clients in the order
	// of their names. They play on until it has returned.
	Watch func([]*client.Client)
	// Prefix and a number name each bot.
	Prefix string
	// Ledger, if set, gets a line for each confirmed pick-up of the gather pattern.
	Ledger io.Writer
	// Took, if set, is told what each of those was. Any bot's goroutine may call it.
	Took func(ref.Num)
	Log  *slog.Logger
}

// pattern is a way to behave. play runs until its context ends.
type pattern struct {
	place func(context.Context, *bot) error
	play  func(context.Context, *bot)
	// check, if set, runs when every bot has stopped playing.
	check func(context.Context, *bot)
	// bakes says that the bots bake, and fetch how others look, as the game does.
	bakes bool
}

func patterns() map[string]pattern {
	return map[string]pattern{
		"walk":   {place: placeApart, play: walk},
		"groups": {place: placeInGroup(GroupSize), play: mill},
		"crowd":  {place: placeInGroup(MaxCount), play: mill},
		"tour":   {place: placeForTour, play: tour},
		"gather": {place: placeOnFreshBorder, play: gather},
		"trade":  {place: placeAtMarket, play: trade},
		"dress":  {place: placeDressed, play: dress, check: compareOutfits, bakes: true},
		"travel": {place: placeTravelling, play: travel, bakes: true},
	}
}

// Patterns lists the names of the patterns.
func Patterns() []string { return slices.Sorted(maps.Keys(patterns())) }

// run is what the bots share.
type run struct {
	Config
	records  *assets.Records
	wardrobe *appearance.Library
	// bots may be read once allPlaced is closed.
	bots      []*bot
	allPlaced chan struct{}
	lines     []line
	// outages rises whenever the server may have crashed.
	outages   atomic.Int64
	tally     tally
	terrain   sync.Once
	generator assets.Generator
	itinerary itinerary
	ledger    sync.Mutex
}

// Run plays until the duration is over or ctx ends, and reports what happened.
func Run(ctx context.Context, config Config) (Summary, error) {
	behaviour, ok := patterns()[config.Pattern]
	if !ok {
		return Summary{}, fmt.Errorf("there is no pattern %q: choose from %s", config.Pattern, strings.Join(Patterns(), ", "))
	}
	if config.Count < 1 || config.Count > MaxCount || config.Duration <= 0 {
		return Summary{}, fmt.Errorf("the count must be from 1 to %d, and the duration above zero", MaxCount)
	}
	if _, _, err := protocol.CleanName(config.Prefix + strconv.Itoa(config.Count)); err != nil {
		return Summary{}, fmt.Errorf("the prefix %q will not do: %w", config.Prefix, err)
	}
	r := &run{Config: config, records: assets.NewRecords(config.Content.FS, func() time.Duration { return 0 })}
	r.allPlaced, r.lines = make(chan struct{}), make([]line, config.Count)
	if behaviour.bakes {
		var err error
		if r.wardrobe, err = appearance.Load(config.Content.FS); err != nil {
			return Summary{}, err
		}
	}
	playing, stop := context.WithCancel(ctx)
	defer stop()

	began := time.Now()
	var placed, finished sync.WaitGroup
	bots := make([]*bot, config.Count)
	turns := make(chan struct{}, joining)
	for i := range bots {
		turns <- struct{}{}
		if r.tally.connected.Load() == 0 && r.tally.errors.Load() > 0 {
			break // The rest would only fail in the same way.
		}
		b := r.newBot(ctx, i)
		bots[i] = b
		placed.Add(1)
		finished.Go(func() {
			ok := b.join(playing, behaviour.place)
			<-turns
			if placed.Done(); ok {
				behaviour.play(playing, b)
			}
		})
	}
	placed.Wait()
	bots = slices.DeleteFunc(bots, func(b *bot) bool { return b == nil })
	joined := time.Since(began)
	r.bots = bots
	close(r.allPlaced)

	var summary Summary
	if r.tally.connected.Load() > 0 {
		config.Log.Info("bots are in place", "connected", r.tally.connected.Load(), "after", joined.Round(time.Millisecond))
		summary = r.observe(ctx)
	}
	stop()
	finished.Wait()
	for _, b := range bots {
		if b.placed && behaviour.check != nil {
			finished.Go(func() { behaviour.check(context.WithoutCancel(ctx), b) })
		}
	}
	finished.Wait()
	for _, b := range bots {
		r.tally.retire(b)
		finished.Go(b.Close)
	}
	finished.Wait()
	summary.JoinSeconds = joined.Seconds()
	return summary, r.tally.fill(&summary)
}

func (r *run) newBot(ctx context.Context, index int) *bot {
	name := r.Prefix + strconv.Itoa(index+1)
	// The name gives the token, so that any later run has the same characters.
	token := sha256.Sum256([]byte("farfield bot " + strings.ToLower(name)))
	return &bot{
		run: r, index: index, name: name, dice: rand.New(rand.NewChaCha8(token)),
		// The clients outlive ctx, so that an interrupted run can still read them.
		Client: client.Connect(context.WithoutCancel(ctx), client.Config{
			Dial: func(ctx context.Context) (transport.Conn, error) { return r.dial(ctx, &r.lines[index], "") },
			DialNode: func(ctx context.Context, node string) (transport.Conn, error) {
				return r.dial(ctx, &r.lines[index], node)
			},
			Name: name, Token: token[:], Invitation: r.Invitation, Wardrobe: r.wardrobe, OnEffect: r.tally.effect,
		}),
	}
}
