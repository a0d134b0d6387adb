package systems

import (
	"errors"
	"math"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

// All are in tiles, along each axis from the middle of the one that would be blocked.
const (
	// bodyClearance is half a tile and half a body, and a little for one that is moving.
	bodyClearance = 0.9
	doorClearance = 1.5
	// detourTiles is how far a way round a new obstacle may lead.
	detourTiles = 16
)

var (
	errTileTaken = errors.New("something is in the way there")
	errNeedsWard = errors.New("that can stand only on ground of your own")
	errByDoor    = errors.New("that would block a door")
	errShutsOff  = errors.New("that would shut off some ground: leave a way through")
)

// onTile returns the middle of a free tile in reach.
func onTile(r *world.Region, avatar *world.Instance, x, y int) (world.Place, error) {
	spot := grid.Spot{Space: avatar.Spot().Space, Pos: grid.TileCentre(x, y)}
	switch {
	case spot.Pos.DistanceTo(avatar.Spot().Pos) > protocol.Reach+reachSlack:
		return world.Place{}, errReach
	case !motion.Free(r, spot.Space, x, y):
		return world.Place{}, errTileTaken
	}
	return world.On(spot), nil
}

// tileAhead returns the nearest tile that an avatar faces and is well clear of.
func tileAhead(avatar *world.Instance) (x, y int) {
	return grid.TileAt(avatar.Spot().Pos.Add(facing(world.Get(avatar, components.Avatar)).Mulf(2)))
}

// admit is the last word on whatever a player puts anywhere. It runs in the region that
// has the place, in the step of the move, so no border lets anything past it.
func admit(r *world.Region, record *assets.Record, to world.Place) error {
	if to.Holder != 0 {
		if holder := r.Instance(to.Holder); holder != nil && !holder.Root().Record().IsPlayer() {
			return welcome(r, to.By, holder.Spot())
		}
		return nil
	}
	switch err := welcome(r, to.By, to.Spot); {
	case err != nil || !record.Solid:
		return err
	case record.NeedsWard() && len(keepersOf(r, to.Spot)) == 0:
		return errNeedsWard
	}
	return obstructs(r, to.Spot)
}

// obstructs returns what would be wrong with making a spot's tile solid, or nil.
func obstructs(r *world.Region, spot grid.Spot) error {
	x, y := grid.TileAt(spot.Pos)
	if !motion.Free(r, spot.Space, x, y) {
		return errTileTaken
	}
	for _, seen := range r.Around(spot, doorClearance+1) {
		way := seen.Spot.Pos.Sub(grid.TileCentre(x, y))
		apart := max(math.Abs(way.X), math.Abs(way.Y))
		if apart > doorClearance {
			continue
		}
		switch record, err := r.Record(seen.Record); {
		case err != nil:
		case record.Door:
			return errByDoor
		case !record.Portable && apart < bodyClearance:
			return errTileTaken
		}
	}
	if divides(r, spot.Space, x, y) {
		return errShutsOff
	}
	return nil
}

// divides reports whether blocking a tile would part any of its free neighbours from the
// rest. Ground that is never divided walls nobody in, not even those who are logged out.
func divides(ground motion.Ground, space grid.Space, x, y int) bool {
	type offset struct{ x, y int }
	sides := [...]offset{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	free := func(o offset) bool {
		return max(o.x, -o.x, o.y, -o.y) <= detourTiles && motion.Free(ground, space, x+o.x, y+o.y)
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
