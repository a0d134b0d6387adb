package world

import (
	"iter"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// Start returns where a new character appears.
func (r *Region) Start() grid.Spot { return r.world.generator.Start() }

// Exists reports whether a spot is within a space that the content has.
func (r *Region) Exists(spot grid.Spot) bool {
	space, exists := r.world.generator.Space(spot.Space)
	return exists && space.Bounds.Contains(spot.Cell())
}

// Landmarks is [assets.Gazetteer.Landmarks], for terrain that has any.
func (r *Region) Landmarks(kind string, near gmath.Vec, tiles float64) []assets.Landmark {
	if gazetteer, ok := r.world.generator.(assets.Gazetteer); ok {
		return gazetteer.Landmarks(kind, near, tiles)
	}
	return nil
}

// Online yields the avatar and name of each player in the world, in no order. The list
// changes only between steps, so any region may read it.
func (r *Region) Online() iter.Seq2[ref.Num, string] {
	return func(yield func(ref.Num, string) bool) {
		for avatar, p := range r.world.players {
			if p.playing() && !yield(avatar, p.name) {
				return
			}
		}
		r.world.Distant(func(d Distant) bool { return r.world.players[d.Avatar].playing() || yield(d.Avatar, d.Name) })
	}
}

// IsOnline reports whether [Region.Online] would yield an avatar.
func (r *Region) IsOnline(avatar ref.Num) bool {
	_, distant := r.world.DistantPlayer(avatar)
	return distant || r.world.players[avatar].playing()
}

func (p *presence) playing() bool { return p != nil && (p.present || p.entered) && p.player != nil }
