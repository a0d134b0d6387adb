package motion

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
)

// All are in tiles, along each axis from the middle of the one that would be blocked.
const (
	// bodyClearance is half a tile and half a body, and a little for one that is moving.
	bodyClearance = 0.9
	// DoorClearance is also the furthest that a [Bystander] can matter.
	DoorClearance = 1.5
	// detourTiles is how far a way round a new obstacle may lead.
	detourTiles = 16
)

// These are why a tile cannot be made solid.
var (
	ErrInTheWay = errors.New("something is in the way there")
	ErrByDoor   = errors.New("that would block a door")
	ErrShutsOff = errors.New("that would shut off some ground: leave a way through")
)

// Bystander is something near a tile that is to be made solid.
type Bystander struct {
	Pos            gmath.Vec
	Door, Portable bool
}

// Obstruction returns what would be wrong with making a spot's tile solid, or nil.
// The server decides by it, and the client foretells by it.
func Obstruction(ground Ground, spot grid.Spot, near iter.Seq[Bystander]) error {
	x, y := grid.TileAt(spot.Pos)
	if !Free(ground, spot.Space, x, y) {
		return ErrInTheWay
	}
	for b := range near {
		way := b.Pos.Sub(grid.TileCentre(x, y))
		switch apart := max(math.Abs(way.X), math.Abs(way.Y)); {
		case b.Door && apart <= DoorClearance:
			return ErrByDoor
		case !b.Portable && apart < bodyClearance:
			return ErrInTheWay
		}
	}
	if divides(ground, spot.Space, x, y) {
		return ErrShutsOff
	}
	return nil
}

// divides reports whether blocking a tile would part any of its free neighbours from the
// rest. Ground that is never divided walls nobody in, not even those who are logged out.
func divides(ground Ground, space grid.Space, x, y int) bool {
	type offset struct{ x, y int }
	sides := [...]offset{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	free := func(o offset) bool {
		return max(o.x, -o.x, o.y, -o.y) <= detourTiles && Free(ground, space, x+o.x, y+o.y)
	}
	neighbours := slices.DeleteFunc(slices.Clone(sides[:]), func(o offset) bool { return !free(o) })
	if len(neighbours) < 2 {
		return false
	}
	reached, queue := map[offset]bool{{}: true, neighbours[0]: true}, []offset{neighbours[0]}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, side := range sides {
			if next := (offset{queue[0].x + side.x, queue[0].y + side.y}); !reached[next] && free(next) {
				reached[next], queue = true, append(queue, next)
			}
		}
		if !slices.ContainsFunc(neighbours, func(o offset) bool { return !reached[o] }) {
			return false
		}
	}
	return true
}
