package world_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var at = testworld.At

// Spots on either side of a region border, and one far from both.
var west, east, far = at(-2, 5), at(2, 5), at(5000, 5000)

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// rig is a world that a test steps by hand, inside a synctest bubble.
type rig struct {
	*world.World
	t      failer
	config world.Config
	disk   testworld.Disk
	errors bytes.Buffer
}

type setup struct {
	terrain  testworld.Terrain
	settings world.Settings
	traits   []world.Trait
	// system, if set, runs after the engine's own in every region.
	system func(*world.Region) world.System
	// loud allows errors in the log.
	loud bool
}

func play(t *testing.T, s setup, test func(*testing.T, *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, s)
		defer r.discard()
		test(t, r)
		if !s.loud && r.errors.Len() > 0 {
			t.Errorf("errors were logged:\n%s", &r.errors)
		}
	})
}

func newRig(t failer, s setup) *rig {
	dir, err := os.MkdirTemp("", "farfield")
	if err != nil {
		t.Fatalf("%v", err)
	}
	if s.settings.IdleLife == 0 {
		s.settings.IdleLife = 200 * time.Millisecond
	}
	rules, err := systems.Rules(s.terrain.Content(), systems.Settings{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	rules.Traits = append(rules.Traits, s.traits...)
	if engine := rules.Systems; s.system != nil {
		rules.Systems = func(r *world.Region) []world.System { return append(engine(r), s.system(r)) }
	}
	r := &rig{t: t}
	r.config = world.Config{
		Content: s.terrain.Content(), Data: dir, Settings: s.settings, Rules: rules, BeforeCommit: r.disk.BeforeCommit,
		Log: slog.New(slog.NewTextHandler(&r.errors, &slog.HandlerOptions{Level: slog.LevelError})),
	}
	r.open()
	return r
}

func (r *rig) discard() {
	r.Abandon()
	_ = os.RemoveAll(r.config.Data)
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("unexpected error: %v", err)
	}
}

func (r *rig) refuses(err, want error) {
	r.t.Helper()
	if !errors.Is(err, want) {
		r.t.Fatalf("got %v, want %v", err, want)
	}
}

func equal[T comparable](r *rig, what string, got, want T) {
	r.t.Helper()
	if got != want {
		r.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (r *rig) open() {
	w, err := world.Open(r.config)
	r.ok(err)
	r.World = w
}

func (r *rig) restart() {
	r.ok(r.Close())
	r.open()
}

func (r *rig) crash() {
	r.Abandon()
	r.disk.Full.Store(false)
	r.open()
}

// step runs ticks, and lets all background work finish after each.
func (r *rig) step(ticks tick.Tick) {
	for range ticks {
		r.Step()
		synctest.Sleep(tick.Length)
	}
}

func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	for range 400 {
		if done() {
			return
		}
		r.step(1)
	}
	r.t.Fatalf("never came true: %s", what)
}

// load pins the cells of some spots until the returned function unloads them.
func (r *rig) load(spots ...grid.Spot) (unload func()) {
	r.t.Helper()
	var releases []func()
	for _, spot := range spots {
		releases = append(releases, r.Pin(spot.Cell()))
		r.until("the cell loads", func() bool { return r.Cell(spot.Cell()) != nil })
	}
	return func() {
		r.t.Helper()
		for i, spot := range spots {
			releases[i]()
			r.until("the cell unloads", func() bool { return r.Cell(spot.Cell()) == nil })
		}
	}
}

func (r *rig) region(spot grid.Spot) *world.Region { return r.Region(spot.Cell().Region()) }

func (r *rig) record(id string) *assets.Record {
	record, err := r.Records().Get(id)
	r.ok(err)
	return record
}

func (r *rig) add(id string, count int, spot grid.Spot) *world.Instance {
	r.t.Helper()
	inst, err := r.region(spot).Add(r.record(id), count, world.On(spot))
	r.ok(err)
	return inst
}

func (r *rig) addTo(holder *world.Instance, id string, count int) *world.Instance {
	r.t.Helper()
	inst, err := r.region(holder.Spot()).Add(r.record(id), count, world.In(holder))
	r.ok(err)
	return inst
}

// move moves an instance and waits for the outcome.
func (r *rig) move(inst *world.Instance, count int, to world.Place) error {
	r.t.Helper()
	var outcome error
	var done bool
	r.region(inst.Spot()).Move(inst, count, to, func(err error) { outcome, done = err, true })
	r.until("the move ends", func() bool { return done })
	return outcome
}

// all returns every instance of a record in a spot's cell, at any depth.
func (r *rig) all(id string, spot grid.Spot) (found []*world.Instance) {
	for root := range r.Cell(spot.Cell()).Instances() {
		for inst := range root.Tree() {
			if inst.Record().ID == id {
				found = append(found, inst)
			}
		}
	}
	return found
}

func (r *rig) one(id string, spot grid.Spot) *world.Instance {
	r.t.Helper()
	found := r.all(id, spot)
	equal(r, "number of "+id, len(found), 1)
	return found[0]
}

func (r *rig) find(q store.Query) (found []store.Match) {
	r.t.Helper()
	for m, err := range r.Find(context.Background(), q) {
		r.ok(err)
		found = append(found, m)
	}
	return found
}

func (r *rig) locate(num ref.Num) (found world.Location) {
	r.t.Helper()
	r.Locate(num, func(l world.Location, err error) {
		r.ok(err)
		found = l
	})
	r.until("it is located", func() bool { return found.Standing != world.Away })
	return found
}

// check verifies the save, and returns what it holds.
func (r *rig) check() store.Summary {
	r.t.Helper()
	summary, faults, err := r.Store().Check(context.Background())
	r.ok(err)
	equal(r, "faults", strings.Join(faults, "\n"), "")
	return summary
}

// player is a [world.Player] with no client.
type player struct {
	avatar  ref.Num
	entered bool
	dropped error
}

func (p *player) Entered()          { p.entered = true }
func (p *player) Feed([]byte)       {}
func (p *player) Tell(any)          {}
func (p *player) Dropped(why error) { p.dropped = why }

func (r *rig) character(name string) ref.Num {
	c := store.Character{Key: name, Name: name}
	r.ok(r.NewCharacter(context.Background(), &c, nil))
	return c.Ref
}

func (r *rig) enter(avatar ref.Num) *player {
	p := &player{avatar: avatar}
	r.Enter(avatar, p)
	r.until("the login ends", func() bool { return p.entered || p.dropped != nil })
	return p
}

func (r *rig) avatar(p *player) *world.Instance {
	r.t.Helper()
	var inst *world.Instance
	r.until("the avatar is in a region", func() bool {
		if v, ok := r.Viewer(p.avatar); ok && r.region(v.Spot) != nil {
			inst = r.region(v.Spot).Instance(p.avatar)
		}
		return inst != nil
	})
	return inst
}

func (r *rig) teleport(p *player, to grid.Spot) error {
	r.t.Helper()
	var outcome error
	var done bool
	inst := r.avatar(p)
	r.region(inst.Spot()).Teleport(inst, to, arrival(func(err error) { outcome, done = err, true }))
	r.until("the teleport ends", func() bool { return done })
	return outcome
}

func spawn(id string, count int, spot grid.Spot, contents ...assets.Spawn) assets.Spawn {
	return assets.Spawn{Record: id, Count: count, Pos: spot.Pos, Contents: contents}
}

func outside(spawns ...assets.Spawn) setup { return setup{terrain: testworld.Terrain{Outside: spawns}} }

func without(content assets.Content, record string) assets.Content {
	delete(content.FS.(fstest.MapFS), "records/"+record+".toml")
	return content
}

type arrival func(error)

func (a arrival) Arrived(_ *world.Region, err error) { a(err) }
