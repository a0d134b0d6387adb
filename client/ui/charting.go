package ui

import (
	"fmt"
	"image"
	"path/filepath"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/ui/chart"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
)

// explorer is whose map it is, and of what. A server may be given another world, in
// which the same RefNums are issued again.
type explorer struct {
	land   uint32
	avatar uint64
}

func explorerOf(welcome *protocol.Welcome) explorer {
	if welcome.GetGuest() {
		// A visitor has another avatar at each login.
		return explorer{land: welcome.GetLand()}
	}
	return explorer{welcome.GetLand(), welcome.GetAvatar()}
}

// chartFolder returns where a character's map is kept within the folder of its
// world, or "" if it is not kept. A RefNum, unlike a name, suits any file system.
func chartFolder(world string, welcome *protocol.Welcome) string {
	if world == "" || welcome.GetGuest() {
		return ""
	}
	e := explorerOf(welcome)
	return filepath.Join(world, "explored", fmt.Sprintf("%08x-%x", e.land, e.avatar))
}

// Survey returns a cell as a map shows it.
func (v *view) Survey(cell grid.Cell) *image.RGBA { return v.scene.Survey(cell, v.client) }

// explore tells the chart what is in sight.
func (v *view) explore(c *chart.Chart, seen *sight, now time.Duration) {
	if !v.ready || !v.clear() {
		return
	}
	in := chart.Sight{Avatar: seen.avatar.Pose, Things: seen.things, Arrivals: seen.arrivals}
	if goal := v.client.Objective().GetGoal(); goal != nil {
		in.Goal = &gmath.Vec{X: goal.X, Y: goal.Y}
	}
	if v.scene.Day > 0 {
		in.Hour = &v.sky.hour
	}
	if seen.avatar.Space != grid.Exterior {
		in.Indoors = v.status.SpaceName
	}
	c.Explore(in, now)
}
