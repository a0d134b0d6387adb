package systems

import (
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// maxWelcome is how many players one ward can admit.
const maxWelcome = 32

var errWarded = errors.New("this ground, and all that is on it, is somebody else's")

func (c *call) ward(args script.Args) (any, error) {
	if record := c.inst.Record(); record.Portable || record.Ride || record.Speed > 0 {
		args.Fail("only what stays in its place can keep a ward: %s can be carried, ridden or wander", record.ID)
	}
	ward := components.Ward{Tiles: args.At(1).Whole(0, 1, grid.CellTiles)}
	if ward.Tiles > 0 {
		for _, player := range args.At(2).List(maxWelcome) {
			ward.Players = append(ward.Players, ref.Num(player.Handle()))
		}
		slices.Sort(ward.Players)
	}
	if err := c.mayChange(); err != nil {
		return nil, err
	}
	c.next.Ward = ward
	return true, nil
}

// wardOf returns the ward that an instance on the ground keeps, or nil. It is saved data,
// and so holds whether or not the script is running.
func wardOf(inst *world.Instance) *components.Ward {
	if inst.Record().Script == "" {
		return nil
	}
	if ward := &inst.Get(components.Script).Ward; ward.Tiles > 0 {
		return ward
	}
	return nil
}

func wardNote(inst *world.Instance) *protocol.Ward {
	ward := wardOf(inst)
	if ward == nil {
		return nil
	}
	note := &protocol.Ward{Tiles: uint32(ward.Tiles)}
	for _, player := range ward.Players {
		note.Players = append(note.Players, uint64(player))
	}
	return note
}

// guards reports whether an instance keeps a ward that reaches a spot.
func guards(keeper *world.Instance, spot grid.Spot) bool {
	ward := wardOf(keeper)
	return ward != nil && keeper.Spot().Square(ward.Tiles).Has(grid.TileAt(spot.Pos))
}

// keepersOf lists the instances whose wards cover a spot of this region. A ward ends at its
// keeper's cell, so it is loaded whenever its ground is, and no border divides it.
func keepersOf(r *world.Region, spot grid.Spot) (keepers []*world.Instance) {
	if cell := r.Cell(spot.Cell()); cell != nil {
		for inst := range cell.Instances() {
			if guards(inst, spot) {
				keepers = append(keepers, inst)
			}
		}
	}
	return keepers
}

// Warded returns a test of whether a spot of a cell is under a ward. It holds until a
// ward changes.
func Warded(cell *world.Cell) func(grid.Spot) bool {
	var keepers []*world.Instance
	for inst := range cell.Instances() {
		if wardOf(inst) != nil {
			keepers = append(keepers, inst)
		}
	}
	return func(spot grid.Spot) bool {
		return slices.ContainsFunc(keepers, func(keeper *world.Instance) bool { return guards(keeper, spot) })
	}
}

// welcome returns why a player may not change the ground at a spot of this region, or nil.
func welcome(r *world.Region, player ref.Num, spot grid.Spot) error {
	for _, keeper := range keepersOf(r, spot) {
		if !slices.Contains(wardOf(keeper).Players, player) {
			return errWarded
		}
	}
	return nil
}

// mayHandle returns why a player may not act on an instance, or on anything in it, or nil.
// People and creatures are nobody's.
func mayHandle(r *world.Region, player ref.Num, inst *world.Instance) error {
	root := inst.Root()
	if record := root.Record(); record.IsPlayer() || record.Speed > 0 {
		return nil
	}
	return welcome(r, player, root.Spot())
}

// agent returns the player for whom a handler acts: its carrier, or else whoever caused it.
func (c *call) agent() ref.Num {
	if root := c.inst.Root(); root.Record().IsPlayer() {
		return root.Ref()
	}
	return c.Player
}

// welcome is like the function for a handler. One that stands on warded ground is part of
// what the ward keeps, and has the run of it.
func (c *call) welcome(spot grid.Spot) error {
	root := c.inst.Root()
	for _, keeper := range keepersOf(c.r, spot) {
		ward := wardOf(keeper)
		resident := !root.Record().IsPlayer() && root.Record().Speed == 0 && guards(keeper, root.Spot())
		if !resident && !slices.Contains(ward.Players, c.agent()) {
			return errWarded
		}
	}
	return nil
}
