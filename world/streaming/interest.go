package streaming

import (
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// MaxRadius is the largest radius of cells that a player can need.
	MaxRadius = 4
	// lookahead is how far along its velocity a player's cells are prefetched.
	lookahead = 1.25 * tick.PerSecond
	// lingerTiles is how far a player must leave a cell behind before it is let
	// go. It exceeds a runner's lookahead, so pacing reloads nothing.
	lingerTiles = 24
)

// Interest is the cells that one player, or one arrival, has a use for.
type Interest struct {
	// Centre is the cell to load outward from.
	Centre grid.Cell
	// Need must be loaded.
	Need grid.Area
	// Reach is Need, the cells ahead, and those not yet let go.
	Reach grid.Area
}

// Around returns the interest of someone who stands still in centre.
func Around(centre grid.Cell, radius int32, bounds grid.Area) Interest {
	need := centre.Around(radius).Intersect(bounds)
	return Interest{centre, need, need}
}

// Follow returns what i becomes for a player who is now at spot.
func (i Interest) Follow(spot grid.Spot, velocity motion.Velocity, radius int32, bounds grid.Area) Interest {
	next := Around(spot.Cell(), radius, bounds)
	ahead := grid.Spot{Space: spot.Space, Pos: spot.Pos.Add(velocity.Over(lookahead))}.Cell().Around(radius)
	kept := i.Reach.Intersect(spot.Within(float64(radius*grid.CellTiles + lingerTiles)))
	next.Reach = next.Need.Union(ahead).Union(kept).Intersect(bounds)
	return next
}
