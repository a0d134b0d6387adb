package chart

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/grid"
)

// zooms run from near to far.
var zooms = [...]zoom{{0, 6}, {0, 3}, {0, 2}, {0, 1}, {1, 2}, {1, 1}, {2, 2}, {2, 1}}

const (
	usualZoom = 1
	// panPoints is how far a key or a stick moves the map in a second.
	panPoints = 600
	// maxWidth and maxHeight bound the window, and so the pages that it needs.
	maxWidth, maxHeight = 1100, 760
)

// window is the whole map.
type window struct {
	pane
	open   bool
	zoom   int
	centre gmath.Vec
	// fresh says that it has been opened in this frame, by the button that closes it.
	fresh bool
	// cursor and now are as of the last frame.
	cursor image.Point
	now    time.Duration
}

// Toggle opens the map where the avatar is, or closes it. It reports false if there
// is nothing to show, as the avatar has not been outdoors.
func (c *Chart) Toggle() bool {
	w := &c.window
	w.release()
	w.open, w.fresh, w.centre = c.known && !w.open, true, c.here
	return c.known
}

// IsOpen reports whether the map covers the screen.
func (c *Chart) IsOpen() bool { return c.window.open }

// Show shows the map, if it is open.
func (c *Chart) Show(s *kit.Screen) {
	w := &c.window
	if !w.open {
		return
	}
	room := s.Bounds.Inset(2 * kit.Gap)
	place := kit.Centred(room, min(room.Dx(), maxWidth), min(room.Dy(), maxHeight))
	p, area := s.Menu("map", place)
	top, foot := kit.CutTop(&area, kit.Control+4), kit.CutBottom(&area, kit.Control)
	kit.CutBottom(&area, 4)
	if p.Closer(&top) || !w.fresh && uses(s, s.Controls.Struck, input.Map) {
		c.Toggle()
		return
	}
	view := func() projection { return project(area.Add(place.Min), s.Scale, zooms[w.zoom], w.centre) }
	if !w.fresh {
		w.steer(p, area, view)
	}
	if !w.fresh && s.Pressed(input.Accept) {
		w.centre = c.here
	}
	w.fresh, w.cursor, w.now = false, s.Input.Cursor, s.Input.Now
	w.show(p, area, c.explored, view())

	p.Text(top, cmp.Or(c.seen.Indoors, "Map"), kit.Heading, kit.Ink)
	kit.CutRight(&top, kit.Gap)
	showScale(p, top, w.perTile()/s.Scale)
	zoomCap := s.Controls.Cap(input.PreviousTab) + " " + s.Controls.Cap(input.NextTab)
	if s.Controls.Device == input.Keyboard {
		zoomCap = "+ −"
	}
	p.Hints(foot, kit.Hint{Key: s.WalkCap(), Does: "move"}, kit.Hint{Key: zoomCap, Does: "zoom"},
		s.HintFor(input.Accept, "where I am"), s.HintFor(input.Back, "close"))
	c.showPins(s, &w.pane, true)
}

// steer pans and zooms. view returns the projection as it then is.
func (w *window) steer(p *kit.Panel, area image.Rectangle, view func() projection) {
	s := p.Screen
	axis := func(less, walkLess, more, walkMore input.Action) (along float64) {
		if uses(s, s.Controls.Held, less, walkLess) {
			along--
		}
		if uses(s, s.Controls.Held, more, walkMore) {
			along++
		}
		return along
	}
	way := cmp.Or(input.Tilt(s.Input.Stick), gmath.Vec{
		X: axis(input.Left, input.WalkLeft, input.Right, input.WalkRight), Y: axis(input.Up, input.WalkUp, input.Down, input.WalkDown),
	}.Normalized())
	pixels := way.Mulf(panPoints * s.Scale * min(s.Input.Now-w.now, time.Second/10).Seconds())
	if p.Dragged(area) && !s.Input.Click {
		pixels = gmath.VecFromStd(w.cursor.Sub(s.Input.Cursor))
	}
	before := view()
	w.centre = w.centre.Add(pixels.Divf(before.perTile()))

	struck := func(a input.Action, keys ...ebiten.Key) bool {
		return s.Pressed(a) || slices.ContainsFunc(keys, func(k ebiten.Key) bool { return s.Controls.Struck(input.Key(k)) })
	}
	if struck(input.NextTab, ebiten.KeyEqual, ebiten.KeyNumpadAdd) || slices.Contains(s.Input.Chars, '+') {
		w.zoom--
	} else if struck(input.PreviousTab, ebiten.KeyMinus, ebiten.KeyNumpadSubtract) || slices.Contains(s.Input.Chars, '-') {
		w.zoom++
	}
	if w.zoom = min(max(w.zoom-s.Notches(), 0), len(zooms)-1); s.Notches() != 0 && p.Pointed(area) {
		// What is under the mouse stays there.
		offset := gmath.VecFromStd(s.Input.Cursor.Sub(before.screen.Min.Add(before.screen.Max).Div(2)))
		w.centre = w.centre.Add(offset.Mulf(1/before.perTile() - 1/view().perTile()))
	}
	w.centre = gmath.Vec{X: gmath.Clamp(w.centre.X, -grid.EdgeTiles, grid.EdgeTiles), Y: gmath.Clamp(w.centre.Y, -grid.EdgeTiles, grid.EdgeTiles)}
}

// uses tests the buttons of some actions, even those of play, which a menu shuts out.
func uses(s *kit.Screen, test func(input.Button) bool, actions ...input.Action) bool {
	return slices.ContainsFunc(actions, func(a input.Action) bool {
		bound := s.Controls.Bindings.Of(a)
		return slices.ContainsFunc(bound[:], test)
	})
}

// showScale shows a bar of a round length at the right of r.
func showScale(p *kit.Panel, r image.Rectangle, tilePoints float64) {
	const longest = 120
	metres := math.Pow(10, math.Floor(math.Log10(longest/tilePoints)))
	for _, times := range [...]float64{5, 2} {
		if times*metres*tilePoints <= longest {
			metres *= times
			break
		}
	}
	bar := kit.CutRight(&r, int(metres*tilePoints))
	p.Fill(kit.Centred(bar, bar.Dx(), 2), kit.Muted)
	kit.CutRight(&r, 6)
	p.TextRight(r, fmt.Sprintf("%.0f m", metres), kit.Small, kit.Muted)
}
