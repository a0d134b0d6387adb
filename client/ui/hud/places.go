package hud

import (
	"image"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

// avatarRoom keeps the two centre points to either side of the avatar.
const avatarRoom = 64

// Places are the rectangles that HUDs take.
type Places []image.Rectangle

// add finds room at a point, or as near as those already there allow.
func (taken *Places) add(free image.Rectangle, point string, size image.Point) (image.Rectangle, bool) {
	r := kit.Centred(free, size.X, size.Y)
	at, middle := r.Min, (free.Min.X+free.Max.X)/2
	switch {
	case strings.HasSuffix(point, "-left"):
		at.X = free.Min.X
	case strings.HasSuffix(point, "-right"):
		at.X = free.Max.X - size.X
	case point == "hud-centre":
		at.X = max(middle-avatarRoom-size.X, free.Min.X)
	case point == "hud-centre-2":
		at.X = min(middle+avatarRoom, free.Max.X-size.X)
	}
	upward := strings.HasPrefix(point, "hud-bottom")
	if upward {
		at.Y = free.Max.Y - size.Y
	} else if strings.HasPrefix(point, "hud-top") {
		at.Y = free.Min.Y
	}
	for r = r.Add(at.Sub(r.Min)); r.In(free); {
		switch i := slices.IndexFunc(*taken, r.Overlaps); {
		case i < 0:
			*taken = append(*taken, r)
			return r, true
		case upward:
			r = r.Add(image.Pt(0, (*taken)[i].Min.Y-kit.Gap-r.Max.Y))
		default:
			r = r.Add(image.Pt(0, (*taken)[i].Max.Y+kit.Gap-r.Min.Y))
		}
	}
	return r, false
}

// Avoid shortens a column of the screen until it is clear of the HUDs that stand
// at its top and its bottom.
func (taken Places) Avoid(column image.Rectangle) image.Rectangle {
	for range taken {
		for _, r := range taken {
			switch {
			case !r.Overlaps(column):
			case r.Min.Y <= column.Min.Y:
				kit.CutTop(&column, r.Max.Y+kit.Gap-column.Min.Y)
			case r.Max.Y >= column.Max.Y:
				kit.CutBottom(&column, column.Max.Y+kit.Gap-r.Min.Y)
			}
		}
	}
	return column
}
