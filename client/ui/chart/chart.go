// Package chart shows the outdoors that the player has seen: a minimap with a clock,
// and a window with all of it.
package chart

import (
	"image"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/chart/explored"
	"github.com/farfield-engine/farfield/world/daytime"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// visitTiles is how near the player must come for a place to be named. It is well
	// within what the client is always sent.
	visitTiles = 16
	nameEvery  = 200 * time.Millisecond
)

// Host is the game that is charted.
type Host interface {
	// Record never returns nil.
	Record(id string) *assets.Record
	// Survey returns a pixel for each tile of a cell, or nil if that is not at hand.
	Survey(grid.Cell) *image.RGBA
}

// Sight is what the player can see in one frame.
type Sight struct {
	Avatar client.Pose
	Things []client.Thing
	// Arrivals counts logins, doors and teleports. The land may be new after one.
	Arrivals int
	// Goal is where outdoors the player has been asked to go, or nil.
	Goal *gmath.Vec
	// Hour is nil in a world without night.
	Hour *daytime.Hour
	// Indoors is the name of the interior that the avatar is in.
	Indoors string
}

// Chart is one character's map of one world. Only the goroutine that draws may use it.
type Chart struct {
	host     Host
	explored *explored.Map

	seen Sight
	// here is where the avatar is or last was outdoors, if that is known.
	here  gmath.Vec
	known bool
	// surveyed has the cells around the avatar that have been painted since it came near.
	surveyed map[grid.Cell]bool
	namedAt  time.Duration

	mini   pane
	window window
}

// New returns the chart that is kept in a folder, or with none in memory.
func New(folder string, host Host) *Chart {
	c := &Chart{host: host, explored: explored.Open(folder), surveyed: map[grid.Cell]bool{}}
	c.mini, c.window = pane{id: "minimap"}, window{id: "map", zoom: usualZoom}
	return c
}

// Release saves the chart. Nothing may use it afterwards.
func (c *Chart) Release() {
	c.explored.Close()
	c.mini.release()
	c.window.release()
}

// Explore takes in a frame in which the world is in view.
func (c *Chart) Explore(seen Sight, now time.Duration) {
	if seen.Arrivals != c.seen.Arrivals {
		clear(c.surveyed)
	}
	c.seen = seen
	if outside, _, ok := seen.Avatar.Space.Door(); ok && !c.known {
		c.here, c.known = outside.Origin().Add(gmath.Vec{X: grid.CellTiles / 2, Y: grid.CellTiles / 2}), true
	}
	if seen.Avatar.Space != grid.Exterior {
		return
	}
	c.here, c.known = seen.Avatar.Pos, true
	c.survey(seen.Avatar.Cell().Around(1))
	if now-c.namedAt >= nameEvery {
		c.namedAt = now
		c.namePlaces()
	}
}

// survey paints one cell at most, which is still enough to keep up with flight.
func (c *Chart) survey(near grid.Area) {
	for cell := range c.surveyed {
		if !near.Contains(cell) {
			delete(c.surveyed, cell)
		}
	}
	for cell := range near.Cells() {
		if c.surveyed[cell] {
			continue
		}
		if picture := c.host.Survey(cell); picture != nil {
			c.explored.Paint(picture)
			c.surveyed[cell] = true
			return
		}
	}
}

func (c *Chart) namePlaces() {
	var places []explored.Place
	for _, t := range c.seen.Things {
		if t.Name != "" && c.host.Record(t.Record).Marked {
			places = append(places, explored.Place{Name: t.Name, At: image.Pt(grid.TileAt(t.Pos))})
		}
	}
	at := image.Pt(grid.TileAt(c.here))
	c.explored.Name(image.Rectangle{at, at}.Inset(-visitTiles), places)
}
