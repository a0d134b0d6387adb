package world

import (
	"iter"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/streaming"
)

// Viewer is a player in the world, and the cells that are loaded for them.
type Viewer struct {
	Player Player
	Name   string
	Spot   grid.Spot
	streaming.Interest
}

// Viewer returns the player who controls an avatar, if there is one.
func (w *World) Viewer(avatar ref.Num) (Viewer, bool) { return w.viewer(w.players[avatar]) }

func (w *World) viewer(p *presence) (Viewer, bool) {
	if p == nil || !p.present || p.player == nil {
		return Viewer{}, false
	}
	v := Viewer{Player: p.player, Name: p.name, Interest: p.claim.Interest()}
	if r := w.regions[p.region]; r != nil && r.registry[p.avatar] != nil {
		v.Spot = r.registry[p.avatar].Spot()
		return v, true
	}
	at, ok := w.locateInMail(p.avatar)
	v.Spot = at.Spot
	return v, ok
}

// Viewers yields every player in the world.
func (w *World) Viewers() iter.Seq[Viewer] {
	return func(yield func(Viewer) bool) {
		for _, p := range w.players {
			if v, ok := w.viewer(p); ok && !yield(v) {
				return
			}
		}
	}
}

// TellNear sends a note to every player within some tiles of a spot, up to a cell's
// width.
func (w *World) TellNear(spot grid.Spot, tiles float64, note any) { w.tellNear(spot, tiles, note, nil) }

func (w *World) tellNear(spot grid.Spot, tiles float64, note any, except Player) {
	// Everyone that near is near enough to watch the spot's cell.
	for v := range w.Watchers(spot.Cell()) {
		if v.Player != except && v.Spot.Space == spot.Space && v.Spot.Pos.DistanceTo(spot.Pos) <= tiles {
			v.Player.Tell(note)
		}
	}
}

// TellNear does [World.TellNear] at the end of this tick.
func (r *Region) TellNear(spot grid.Spot, tiles float64, note any) {
	r.request(func(w *World) { w.afterCollect = append(w.afterCollect, func() { w.TellNear(spot, tiles, note) }) })
}

// Watchers yields the players who get the feeds of a cell.
func (w *World) Watchers(id grid.Cell) iter.Seq[Viewer] {
	return func(yield func(Viewer) bool) {
		if c := w.Cell(id); c != nil {
			for _, p := range c.watchers {
				if v, ok := w.viewer(p); ok && !yield(v) {
					return
				}
			}
		}
	}
}
