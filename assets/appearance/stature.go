package appearance

import (
	"image"
	"slices"
)

// Pixel art cannot be scaled by a little, so height and build repeat or remove
// whole rows and columns, where the art says that it will not show.

// seams are the rows or columns of the art that a slider changes.
type seams struct {
	at [maxSteps]int
	n  int
	// by is 1 to repeat them, or -1 to remove them.
	by int
	// origin is the row or column that stays where it is.
	origin int
}

func (s *seams) add(at int) {
	if s.by > 0 || !slices.Contains(s.at[:s.n], at) {
		s.at[s.n] = at
		s.n++
	}
}

// place returns where a row or column of the art begins, counted from the origin.
// It ends where the next begins.
func (s *seams) place(i int) int {
	to := i - s.origin
	for _, at := range s.at[:s.n] {
		if at >= i && at < s.origin {
			to -= s.by
		} else if at >= s.origin && at < i {
			to += s.by
		}
	}
	return to
}

// steps returns those that a slider has passed on its way from the middle, and
// whether they add or remove.
func steps[T any](slider uint8, below, above []T) (passed []T, by int) {
	passed, by = above, 1
	if slider < 128 {
		passed, by = below, -1
	}
	distance := (int(slider) - 128) * by
	return passed[:min((distance*(2*len(passed)+1)+128)/256, len(passed))], by
}

func (l *Library) rows(f Frame, height uint8) seams {
	offsets, by := steps(height, l.short, l.tall)
	s, waist := seams{by: by, origin: l.feet.Y}, l.anchors["waist"][f].At.Y
	sitting := f == FrameOf(f.Direction(), Sit, 0)
	for _, offset := range offsets {
		// Long legs must not lift anyone off a seat.
		if row := waist + offset; row < l.feet.Y && (offset < 0 || !sitting) {
			s.add(row)
		}
	}
	return s
}

func (l *Library) columns(f Frame, build uint8) seams {
	d := &l.directions[f.Direction()]
	groups, by := steps(build, d.Slim, d.Broad)
	s := seams{by: by, origin: l.feet.X}
	for _, offsets := range groups {
		for _, offset := range offsets {
			s.add(l.feet.X + offset)
		}
	}
	return s
}

// roomyLayout has room for the tallest and broadest avatar, and its outline.
func (l *Library) roomyLayout(shadow image.Point, fps int) Layout {
	var left, right int
	for d := range Directions {
		s := l.columns(FrameOf(d, Idle, 0), 0xff)
		left, right = max(left, -s.place(0), l.feet.X), max(right, s.place(l.size.X), l.size.X-l.feet.X)
	}
	feet := image.Pt(left+1, l.feet.Y+len(l.tall)+1)
	return Layout{Size: feet.Add(image.Pt(right+1, l.size.Y-l.feet.Y+1)), Feet: feet, Shadow: shadow, FPS: fps}
}

// Anchor returns where a point is in a frame, for an avatar's height and build. It
// reports false for a HUD point or an unknown one.
func (l *Library) Anchor(point string, f Frame, p Params) (Anchor, bool) {
	anchors := l.anchors[point]
	if anchors == nil {
		return Anchor{}, false
	}
	a, rows, columns := anchors[f], l.rows(f, p.Height), l.columns(f, p.Build)
	if a.At.Y < l.anchors["neck"][f].At.Y {
		columns.n = 0
	}
	a.At = image.Pt(columns.place(a.At.X), rows.place(a.At.Y))
	return a, true
}
