package systems

import (
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world/daytime"
	"github.com/farfield-engine/farfield/world/grid"
)

// outside returns the position in the exterior that stands for a spot. A map can have any
// number of doors, or none, so an authored interior has no such position.
func outside(spot grid.Spot) (pos gmath.Vec, ok bool) {
	if cell, _, inside := spot.Space.Door(); inside {
		return cell.Origin().Add(gmath.Vec{X: grid.CellTiles / 2, Y: grid.CellTiles / 2}), !spot.Space.Authored()
	}
	return spot.Pos, !spot.Space.Authored()
}

func (c *call) landmarks(args script.Args) (any, error) {
	kind, tiles := args.At(1).TextOr("", maxNameBytes), args.At(2).Number(0, assets.MaxLandmarkTiles)
	near, ok := outside(c.inst.Spot())
	if args.At(3).Given() {
		near, ok = position(args, 3), true
	}
	found := []any{}
	if !ok {
		return found, nil
	}
	args.Charge(effectSteps + int(tiles*tiles/128)) // The generator's work grows with the area.
	for _, l := range c.r.Landmarks(kind, near, tiles) {
		found = append(found, script.Fields{"kind": l.Kind, "name": l.Name, "x": l.Pos.X, "y": l.Pos.Y, "distance": l.Pos.DistanceTo(near)})
	}
	return found, nil
}

func (c *call) hour(script.Args) (any, error) {
	return float64(daytime.At(c.r.Now().Duration(), localOf(c.r).content.Day)), nil
}

func (c *call) sandbox(script.Args) (any, error) { return localOf(c.r).Sandbox, nil }
