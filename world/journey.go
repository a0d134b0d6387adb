package world

import (
	"errors"
	"math"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// ErrNowhere means that a destination does not exist, or has no free ground near.
var ErrNowhere = errors.New("there is nowhere to stand there")

// journeyTicks is how long a login or teleport waits for its ground.
const journeyTicks = 15 * tick.PerSecond

// journey is a login or teleport that waits for the ground around its end.
type journey struct {
	to       grid.Spot
	claim    streaming.Claim
	deadline tick.Tick
	arrive   func(landing grid.Spot, release func(), err error)
}

// travel loads the ground around a spot, and calls arrive with the nearest place
// to stand. The ground stays until arrive has called release.
func (w *World) travel(to grid.Spot, arrive func(landing grid.Spot, release func(), err error)) {
	space, exists := w.generator.Space(to.Space)
	finite := math.Abs(to.Pos.X) <= grid.EdgeTiles && math.Abs(to.Pos.Y) <= grid.EdgeTiles
	if !exists || !finite || !space.Bounds.Contains(to.Cell()) {
		arrive(to, func() {}, ErrNowhere)
		return
	}
	j := &journey{to, streaming.Claim{Purpose: streaming.Arrival}, w.Now() + journeyTicks, arrive}
	w.streamer.Set(&j.claim, streaming.Around(to.Cell(), int32(w.settings.Radius), space.Bounds))
	w.journeys = append(w.journeys, j)
}

func (w *World) advanceJourneys() {
	journeys := w.journeys
	w.journeys = nil
	for _, j := range journeys {
		var err error
		switch {
		case w.loaded(j.claim.Interest().Need):
			var ok bool
			if j.to.Pos, ok = motion.NearestFree(w, j.to, grid.CellTiles-1); !ok {
				err = ErrNowhere
			}
		case w.streamer.Pressure() >= streaming.NoArrivals || w.streamer.TooLarge(j.claim.Interest().Need):
			err = budgetError(streaming.NoArrivals)
		case w.Now() >= j.deadline:
			err = ErrNotLoaded
		default:
			w.journeys = append(w.journeys, j)
			continue
		}
		j.arrive(j.to, func() { w.streamer.Set(&j.claim, streaming.Interest{}) }, err)
	}
}

func (w *World) loaded(area grid.Area) bool {
	for id := range area.Cells() {
		if w.Solids(id) == nil {
			return false
		}
	}
	return true
}

// Outcome hears how a teleport has ended, in some region. Its type must be in [Rules.Messages].
type Outcome interface{ Arrived(*Region, error) }

// Teleport moves an avatar to the free ground nearest to a spot, once the cells
// around that have loaded. The avatar plays on meanwhile. Unless it logs out
// first, done then hears the outcome. Under pressure it
// can still go where nothing needs loading.
func (r *Region) Teleport(avatar *Instance, to grid.Spot, done Outcome) {
	num := avatar.ref
	r.request(func(w *World) {
		if p := w.players[num]; p != nil {
			w.teleport(p, to, done)
		}
	})
}

func (w *World) teleport(p *presence, to grid.Spot, done Outcome) {
	switch {
	case w.cluster.isGuest(p):
		w.cluster.send(homeOf(p.login), &voyage{Caller{p.avatar, p.login}, to, done})
	case p.teleporting:
		w.Send(ToAvatar(p.avatar), &departure{err: ErrBusy, done: done})
	default:
		p.teleporting = true
		w.travel(to, func(landing grid.Spot, release func(), err error) {
			p.teleporting = false
			w.Send(ToAvatar(p.avatar), &departure{p.avatar, landing, err, done})
			// The avatar's own claim takes over when it arrives: in the next tick, or
			// from another node in a few.
			until := w.Now() + 2
			if w.cluster != nil {
				until += lookoutTicks
			}
			w.arrived = append(w.arrived, hold{until, release})
		})
	}
}

// Entrance returns where a visitor to a space arrives.
func (r *Region) Entrance(space grid.Space) grid.Spot {
	described, _ := r.world.generator.Space(space)
	return grid.Spot{Space: space, Pos: described.Entrance}
}

// departure tells an avatar's region how the wait for a teleport has ended.
type departure struct {
	avatar  ref.Num
	landing grid.Spot
	err     error
	done    Outcome
}

// Deliver implements [Message].
func (m *departure) Deliver(r *Region) {
	switch inst := r.registry.get(m.avatar); {
	case m.err != nil:
		m.done.Arrived(r, m.err)
	case inst == nil:
		m.done.Arrived(r, ErrBusy)
	default:
		r.Move(inst, 0, On(m.landing), func(err error) { m.done.Arrived(r, err) })
	}
}
