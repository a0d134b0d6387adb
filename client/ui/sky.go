package ui

import (
	"slices"
	"time"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/world/daytime"
	"github.com/farfield-engine/farfield/world/grid"
)

// adjustTime is how long the light takes to change from one floor's to another's.
const adjustTime = 600 * time.Millisecond

// sky is the hour, and the light that it gives where the avatar is.
type sky struct {
	// fixed, if set, is shown instead of the world's hour.
	fixed *daytime.Hour

	hour    daytime.Hour
	ambient lighting.Ambient
	// floor is the last that gave the light in this space, and since says for how long.
	floor *art.Tile
	since time.Duration
	// before is the light when floor last changed.
	before lighting.Ambient
}

// update starts afresh while the world is unseen, as it is on arriving.
func (s *sky) update(c *client.Client, shown *scene.Scene, avatar grid.Spot, elapsed time.Duration, unseen bool) {
	if s.hour = daytime.At(c.WorldAge(), shown.Day); s.fixed != nil {
		s.hour = *s.fixed
	}
	floor := topTile(c, shown.Art(), avatar, func(t *art.Tile) bool { return t.Indoors != nil })
	switch s.since += elapsed; {
	case unseen:
		s.floor, s.since = floor, adjustTime
	case floor != nil && floor != s.floor:
		s.floor, s.since, s.before = floor, 0, s.ambient
	}
	goal := lighting.Day
	switch {
	case avatar.Space == grid.Exterior:
		goal = lighting.Outdoors(s.hour)
	case slices.Contains(shown.Dark, avatar.Space):
		goal = lighting.Cave
	case s.floor != nil:
		goal = lighting.Indoors(s.floor, s.hour)
	}
	s.ambient = s.before.Toward(goal, float64(s.since)/float64(adjustTime))
}

// topTile returns the highest tile at a spot that is wanted, or nil.
func topTile(ground scene.Ground, a *art.Art, at grid.Spot, wanted func(*art.Tile) bool) *art.Tile {
	x, y := grid.TileAt(at.Pos)
	layers := ground.Layers(at.Cell())
	for i := len(layers) - 1; i >= 0; i-- {
		if t := a.Tile(layers[i].At(x, y)); t != nil && wanted(t) {
			return t
		}
	}
	return nil
}
