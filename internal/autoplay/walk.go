//go:build linux

package autoplay

import (
	"fmt"
	"slices"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/readout"
)

const (
	// mostLegs ends a walk that is getting nowhere.
	mostLegs = 200
	// replyTime is how long to wait for a thing to answer before trying it again.
	replyTime = 5 * time.Second
)

// WalkTo goes to within some tiles of a place outdoors.
func (g *Game) WalkTo(goal readout.Place, tiles float64) {
	g.walk(fmt.Sprint(goal), func(r readout.Client) (readout.Place, bool) {
		return goal, r.Pos().DistanceTo(gmath.Vec(goal)) <= tiles
	})
}

// Use goes to the nearest thing of a record, and uses it until it asks a question or
// opens a window.
func (g *Game) Use(record string) readout.Thing {
	wanted := g.AwaitPlay("sight of a "+record, func(p *readout.Play) bool { return p.Nearest(record).Ref != 0 }).Play.Nearest(record)
	g.walk("a "+record, func(r readout.Client) (readout.Place, bool) {
		if at := slices.IndexFunc(r.Play.Things, func(t readout.Thing) bool { return t.Ref == wanted.Ref }); at >= 0 {
			wanted = r.Play.Things[at]
		}
		if r.Target != wanted.Ref {
			return wanted.Place, false
		}
		// A passer-by can step in between, or the server still have the avatar further off.
		g.Press("e")
		until := time.Now().Add(replyTime)
		r = g.Await("a reply", func(r readout.Client) bool { return r.Play != nil && (r.Top != "world" || time.Now().After(until)) })
		return wanted.Place, r.Top != "world" && (r.Play.Asker == wanted.Ref || r.Play.Asker == 0)
	})
	return wanted
}

// walk goes a leg at a time, and looks again after each, until aim says that it is done.
// A leg can end a frame's travel from where it was meant to.
func (g *Game) walk(what string, aim func(readout.Client) (goal readout.Place, done bool)) {
	for range mostLegs {
		r := g.closeWindows()
		var goal readout.Place
		var done bool
		if !r.Play.Indoors {
			goal, done = aim(r)
		} else if door := r.Play.Nearest(wayOut); r.Target == door.Ref {
			// It has overshot into a house.
			g.Press("e")
			continue
		} else {
			goal = door.Place
		}
		if done {
			return
		}
		g.stride(plan(r, gmath.Vec(goal)))
	}
	g.failf("cannot get to %s", what)
}

// stride leaves the timing to one xdotool, since a busy machine is slow to start another.
func (g *Game) stride(l leg) {
	g.display.xdotool(slices.Concat(
		[]string{"keydown", "--delay", "0"}, l.keys,
		[]string{"sleep", fmt.Sprintf("%.2f", l.ticks.Duration().Seconds())},
		[]string{"keyup", "--delay", "0"}, l.keys)...)
	g.rest()
}
