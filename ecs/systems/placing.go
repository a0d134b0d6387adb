package systems

import (
	"errors"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

var errNeedsWard = errors.New("that can stand only on ground of your own")

// onTile returns the middle of a free tile in reach.
func onTile(r *world.Region, avatar *world.Instance, x, y int) (world.Place, error) {
	spot := grid.Spot{Space: avatar.Spot().Space, Pos: grid.TileCentre(x, y)}
	switch {
	case spot.Pos.DistanceTo(avatar.Spot().Pos) > protocol.Reach+reachSlack:
		return world.Place{}, errReach
	case !motion.Free(r, spot.Space, x, y):
		return world.Place{}, motion.ErrInTheWay
	}
	return world.On(spot), nil
}

// tileAhead returns the nearest tile that an avatar faces and is well clear of.
func tileAhead(avatar *world.Instance) (x, y int) {
	return grid.TileAt(avatar.Spot().Pos.Add(facing(avatar.Get(components.Avatar)).Mulf(2)))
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
	return motion.Obstruction(r, spot, func(yield func(motion.Bystander) bool) {
		for _, seen := range r.Around(spot, motion.DoorClearance+1) {
			record, err := r.Record(seen.Record)
			if err == nil && !yield(motion.Bystander{Pos: seen.Spot.Pos, Door: record.Door, Portable: record.Portable}) {
				return
			}
		}
	})
}
