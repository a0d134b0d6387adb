package client

import (
	"iter"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

// SetOut puts one of an item in the middle of a tile in reach.
func (c *Client) SetOut(item ref.Num, x, y int) Pending {
	move := &protocol.Move{Item: uint64(item), Count: 1, Tile: &protocol.Tile{X: int32(x), Y: int32(y)}}
	return c.Act(&protocol.Action{Kind: &protocol.Action_Move{Move: move}})
}

// Ward is a square of ground that only some players may change.
type Ward struct {
	grid.Square
	// Keeper is the thing whose script guards it.
	Keeper ref.Num
	// Welcome says that the player is one of those.
	Welcome bool
}

// Wards appends the wards of things, which came from [Client.Things], to dst.
func (c *Client) Wards(dst []Ward, things []Thing) []Ward {
	self := c.Status().Welcome.GetAvatar()
	for _, t := range things {
		if t.Guise != nil && t.Guise.Ward != nil {
			dst = append(dst, Ward{t.Square(int(min(t.Guise.Ward.Tiles, grid.CellTiles))), t.Ref, slices.Contains(t.Guise.Ward.Players, self)})
		}
	}
	return dst
}

// MaySetOut foretells whether [Client.SetOut] would put a record's instance on a tile.
// What is solid must also cause no [Client.Obstruction].
func (c *Client) MaySetOut(record *assets.Record, x, y int, wards []Ward) bool {
	if grid.TileCentre(x, y).DistanceTo(c.Avatar().Pos) > protocol.Reach || !c.Free(x, y) {
		return false
	}
	warded := false
	for _, w := range wards {
		if w.Has(x, y) && !w.Welcome {
			return false
		}
		warded = warded || w.Has(x, y)
	}
	return warded || !record.NeedsWard()
}

// Obstruction is [motion.Obstruction] on the ground that the client has. near must not
// call the client.
func (c *Client) Obstruction(x, y int, near iter.Seq[motion.Bystander]) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return motion.Obstruction(&c.view, grid.Spot{Space: c.self.spot.Space, Pos: grid.TileCentre(x, y)}, near)
}
