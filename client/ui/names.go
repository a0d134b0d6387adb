package ui

import (
	"cmp"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	// maxNames and maxStacked keep a crowd readable, and cheap to draw.
	maxNames   = 32
	maxStacked = 4
	nameHeight = 18
)

// showNames tags the nearest players and named creatures, and the avatar if own is set.
func showNames(s *kit.Screen, cam scene.Camera, seen *sight, own bool) {
	var named []client.Thing
	for _, t := range seen.things {
		if t.Name != "" && onScreen(cam, t.Pos, 2) && (t.Record == assets.PlayerRecord || seen.Record(t.Record).Speed > 0) {
			named = append(named, t)
		}
	}
	slices.SortFunc(named, seen.nearer)
	named = named[:min(len(named), maxNames)]
	if own {
		named = append(named, seen.avatar)
	}
	// A lasting order keeps stacked tags from trading places.
	slices.SortFunc(named, func(a, b client.Thing) int { return cmp.Compare(a.Ref, b.Ref) })
	var placed []gmath.Rect
	for _, t := range named {
		colour, rise := kit.Ink, max(headroom(t), 1.55)
		if t.Ref == seen.avatar.Ref {
			colour = kit.Gold
		} else if t.Record != assets.PlayerRecord {
			colour, rise = kit.Green, 1.15
		}
		if t.Flying {
			rise += 0.6
		}
		at, width := cam.ToScreen(t.Pos.Sub(gmath.Vec{Y: rise})), s.Width(t.Name, kit.SmallStrong)+12
		corner := gmath.Vec{X: float64(width) / 2, Y: nameHeight / 2}.Mulf(s.Scale)
		place, ok := stack(gmath.Rect{Min: at.Sub(corner), Max: at.Add(corner)}, placed)
		if !ok {
			continue
		}
		placed = append(placed, place)
		p := s.Tag("name "+t.Ref.String(), place.Center(), width, nameHeight)
		p.Round(p.Area(), 8, kit.Shade)
		p.TextCentre(p.Area(), t.Name, kit.SmallStrong, colour)
	}
}

// tagAt returns the pixels that a tag covers.
func tagAt(s *kit.Screen, foot gmath.Vec, width, height int) gmath.Rect {
	half := float64(width) / 2 * s.Scale
	return gmath.Rect{Min: foot.Sub(gmath.Vec{X: half, Y: float64(height) * s.Scale}), Max: foot.Add(gmath.Vec{X: half})}
}

// stack raises a tag until it is clear of those placed, or gives up.
func stack(tag gmath.Rect, placed []gmath.Rect) (gmath.Rect, bool) {
	for range maxStacked {
		i := slices.IndexFunc(placed, tag.Intersects)
		if i < 0 {
			return tag, true
		}
		tag = tag.Add(gmath.Vec{Y: placed[i].Min.Y - tag.Max.Y - 1})
	}
	return tag, false
}
