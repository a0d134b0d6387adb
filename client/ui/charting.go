package ui

import (
	"image"
	"path/filepath"
	"strconv"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/ui/chart"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
)

// chartFolder returns where a character's map is kept within the folder of its
// world, or "" if it is not kept. A RefNum, unlike a name, suits any file system.
func chartFolder(world string, welcome *protocol.Welcome) string {
	if world == "" || welcome.GetGuest() {
		return ""
	}
	return filepath.Join(world, "explored", strconv.FormatUint(welcome.GetAvatar(), 16))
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
