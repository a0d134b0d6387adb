package ui

import (
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

// maxNames keeps a crowd readable, and cheap to draw.
const maxNames = 32

// showNames tags the nearest players and named creatures, and the avatar if own is set.
func showNames(s *kit.Screen, cam scene.Camera, seen *sight, own bool) {
	var named []client.Thing
	for _, t := range seen.things {
		if t.Name != "" && onScreen(cam, t.Pos, 2) && (t.Record == assets.PlayerRecord || seen.Record(t.Record).Speed > 0) {
			named = append(named, t)
		}
	}
	slices.SortFunc(named, seen.nearer)
	if own {
		named = slices.Insert(named, 0, seen.avatar)
	}
	for _, t := range slices.Backward(named[:min(len(named), maxNames)]) {
		colour, rise := kit.Ink, 1.55
		if t.Ref == seen.avatar.Ref {
			colour = kit.Gold
		} else if t.Record != assets.PlayerRecord {
			colour, rise = kit.Green, 1.15
		}
		if t.Flying {
			rise += 0.6
		}
		p := s.Tag("name "+t.Ref.String(), cam.ToScreen(t.Pos.Sub(gmath.Vec{Y: rise})), s.Width(t.Name, kit.SmallStrong)+12, 17)
		p.Round(p.Area(), 8, kit.Shade)
		p.TextCentre(p.Area(), t.Name, kit.SmallStrong, colour)
	}
}
