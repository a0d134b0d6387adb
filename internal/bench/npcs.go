package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	npcsPerCell = 8
	warmUp      = 3 * time.Second
	// mostNamed is how many NPCs are given names at the end, so that they are saved.
	mostNamed, namedPerTick = 5000, 200
	// savingTime holds two saves of every position.
	savingTime = 10 * time.Second
)

// herd is the npcs scenario: creatures that walk at two tiles a second, turn about
// once a second, and collide with walls.
type herd struct {
	*subject
	size  int
	cells square
}

func measureNPCs(ctx context.Context, job Job, _ *link) (Report, error) {
	s, err := start(job, server.Config{Content: fieldContent(), Settings: fieldSettings(job.N)})
	if err != nil {
		return nil, err
	}
	defer s.stop()
	h := herd{s, job.N, square((job.N + npcsPerCell - 1) / npcsPerCell)}
	empty, err := restingRSS()
	if err != nil {
		return nil, err
	}
	if err := h.loadGround(ctx); err != nil {
		return nil, err
	}
	ground, err := restingRSS()
	if err != nil {
		return nil, err
	}
	if err := h.spawn(ctx); err != nil {
		return nil, err
	}
	w, err := h.watchFor(ctx, job.Duration)
	if err != nil {
		return nil, err
	}
	checked, err := h.check(ctx)
	if err != nil {
		return nil, err
	}
	saving, err := h.measureSaving(ctx)
	if err != nil {
		return nil, err
	}
	return w.report().with(checked, saving, Report{
		"npcs":                          job.N,
		"cpu_us_per_npc_s":              per(w.cpu.Microseconds(), float64(job.N)*w.wall.Seconds()),
		"cpu_ns_per_npc_step":           per(w.cpu, job.N*len(w.ticks)),
		"rss_bytes_per_npc":             (w.end.rss - ground) / int64(job.N),
		"rss_bytes_per_npc_with_ground": (w.end.rss - empty) / int64(job.N),
		"ok":                            checked.OK() && saving.OK(),
	}), nil
}

func (h herd) loadGround(ctx context.Context) error {
	var pinned int
	return h.until(ctx, func(w *world.World) (bool, error) {
		loaded := w.Census().Cells
		for ; pinned < min(int(h.cells), loaded+2*w.Settings().LoadsPerTick); pinned++ {
			w.Pin(h.cells.cell(pinned))
		}
		return loaded == int(h.cells), nil
	})
}

func (h herd) spawn(ctx context.Context) error {
	dice := rand.New(rand.NewPCG(1, 1))
	err := h.until(ctx, func(w *world.World) (_ bool, err error) {
		for i := 0; i < int(h.cells) && err == nil; i++ {
			err = scatter(w.Cell(h.cells.cell(i)), "npc", min(npcsPerCell, h.size-i*npcsPerCell), dice)
		}
		return true, err
	})
	if err != nil {
		return err
	}
	return sleep(ctx, warmUp)
}

// each visits every NPC. The order is fixed for as long as none has a name.
func (h herd) each(w *world.World, visit func(i int, npc *world.Instance)) {
	var i int
	for cell := range int(h.cells) {
		for npc := range w.Cell(h.cells.cell(cell)).Instances() {
			visit(i, npc)
			i++
		}
	}
}

// check follows the NPCs for two seconds. It comes after the measured time, so that it
// costs nothing there.
func (h herd) check(ctx context.Context) (Report, error) {
	const ticks = 2 * tick.PerSecond
	type trail struct {
		first, last gmath.Vec
		turnsAt     tick.Tick
	}
	trails := make([]trail, h.size)
	var began, now tick.Tick
	var alive, moved, inWalls, turns int
	var distance float64
	err := h.until(ctx, func(w *world.World) (bool, error) {
		if now = w.Now(); began == 0 {
			began = now
		}
		done := now >= began+ticks
		h.each(w, func(i int, npc *world.Instance) {
			t, pos, turnsAt := &trails[i], npc.Spot().Pos, npc.Get(components.Wander).Until
			if now == began {
				*t = trail{pos, pos, turnsAt}
			}
			distance += pos.DistanceTo(t.last)
			turns += count(turnsAt != t.turnsAt)
			t.last, t.turnsAt = pos, turnsAt
			inWalls += count(!motion.Fits(w, npc.Spot()))
			if done {
				alive++
				moved += count(pos.DistanceTo(t.first) > 0.01)
			}
		})
		return done, nil
	})
	npcSeconds := float64(h.size) * (now - began).Duration().Seconds()
	speed := per(distance, npcSeconds)
	return Report{
		"alive": alive, "moved": moved, "in_walls": inWalls, "mean_speed": speed, "turns_per_npc_s": per(turns, npcSeconds),
		// Walls take a little off the speed. Skipped ticks would take more.
		"ok": alive == h.size && per(moved, h.size) >= 0.95 && inWalls == 0 && speed > 1.5,
	}, err
}

// measureSaving names NPCs, which then cross cells and regions and are saved as they go.
func (h herd) measureSaving(ctx context.Context) (Report, error) {
	// The check has made the ticks of a large herd late.
	if err := sleep(ctx, warmUp); err != nil {
		return nil, err
	}
	var named, cell int
	name := func(w *world.World) (done bool, err error) {
		for enough := named + namedPerTick; named < enough && cell < int(h.cells); cell++ {
			c := w.Cell(h.cells.cell(cell))
			for npc := range c.Instances() {
				if npc.Name() == "" {
					err, named = errors.Join(err, c.Region().Rename(npc, "Named")), named+1
				}
			}
		}
		return named >= min(h.size, mostNamed), err
	}
	w, err := h.watch(func() error { return errors.Join(h.until(ctx, name), sleep(ctx, savingTime)) })
	if err != nil {
		return nil, err
	}
	saved, err := h.saved(ctx)
	return Report{
		"saving_npcs": saved, "saving_server_cores": per(w.cpu, w.wall), "saving_tick_max_ms": milliseconds(w.tick(1)),
		"ok": saved == named,
	}, err
}

// saved counts the NPCs in the save.
func (h herd) saved(ctx context.Context) (n int, err error) {
	var save *store.Store
	if err := h.Do(func(w *world.World) { save = w.Store() }); err != nil {
		return 0, err
	}
	for _, err := range save.Find(ctx, store.Query{Record: "npc"}) {
		if err != nil {
			return 0, err
		}
		n++
	}
	return n, nil
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
