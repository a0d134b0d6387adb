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
	Avatar ref.Num
	Name   string
	Spot   grid.Spot
	streaming.Interest
}

// Viewer returns the player who controls an avatar, if there is one.
func (w *World) Viewer(avatar ref.Num) (Viewer, bool) { return w.viewer(w.players[avatar]) }

func (w *World) viewer(p *presence) (Viewer, bool) {
	if p == nil || !p.present && !p.entered || p.player == nil || w.cluster.isGuest(p) {
		return Viewer{}, false
	}
	v := Viewer{Player: p.player, Avatar: p.avatar, Name: p.name, Interest: p.claim.Interest()}
	if r := w.regions[p.region]; r != nil && r.registry.get(p.avatar) != nil {
		v.Spot = r.registry.get(p.avatar).Spot()
		return v, true
	}
	at, ok := w.locateInMail(p.avatar)
	if v.Spot = at.Spot; !ok && p.entered {
		v.Spot, ok = w.cluster.spotOf(p), true
	}
	return v, ok
}

// Viewers yields every player in the world who is connected to this node.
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
func (w *World) TellNear(spot grid.Spot, tiles float64, note any) { w.tellNear(spot, tiles, note, 0) }

func (w *World) tellNear(spot grid.Spot, tiles float64, note any, except ref.Num) {
	if w.tellWatchers(spot, tiles, note, except); w.cluster != nil {
		w.cluster.spread(&nearby{Spot: spot, Tiles: tiles, Note: note, Except: except}, nil)
	}
}

func (w *World) tellWatchers(spot grid.Spot, tiles float64, note any, except ref.Num) {
	// Everyone that near is near enough to watch the spot's cell.
	for v := range w.Watchers(spot.Cell()) {
		if v.Avatar != except && v.Spot.Space == spot.Space && v.Spot.Pos.DistanceTo(spot.Pos) <= tiles {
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
		var watchers []*presence
		if c := w.Cell(id); c != nil {
			watchers = c.watchers
		} else if l := w.cluster.lookoutOn(id); l != nil {
			watchers = l.watchers
		}
		for _, p := range watchers {
			if v, ok := w.viewer(p); ok && !yield(v) {
				return
			}
		}
	}
}
