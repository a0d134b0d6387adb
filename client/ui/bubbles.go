package ui

import (
	"image"
	"math"
	"slices"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	bubbleLife  = 5 * time.Second
	bubbleWidth = 220
	bubbleLines = 4
	bubbleTail  = 8
	maxBubbles  = 8
)

// fresh returns the last thing that each speaker has lately said, newest first.
func fresh(speeches []client.Speech, now time.Time) (latest []client.Speech) {
	for _, said := range slices.Backward(speeches) {
		if now.Sub(said.Heard) >= bubbleLife || len(latest) == maxBubbles {
			break
		}
		if !slices.ContainsFunc(latest, func(later client.Speech) bool { return later.Ref == said.Ref }) {
			latest = append(latest, said)
		}
	}
	return latest
}

// showBubbles puts what scripts say over the things that say it.
func showBubbles(s *kit.Screen, cam scene.Camera, seen *sight, speeches []client.Speech) {
	// A bubble rises clear of the avatar and its name, as it does of other bubbles.
	feet := seen.avatar.Pos
	placed := []gmath.Rect{{
		Min: cam.ToScreen(feet.Sub(gmath.Vec{X: 0.4, Y: headroom(seen.avatar)})), Max: cam.ToScreen(feet.Add(gmath.Vec{X: 0.4})),
	}}
	placed[0].Min.Y -= nameHeight * s.Scale
	for _, said := range fresh(speeches, time.Now()) {
		t, ok := seen.find(ref.Num(said.Ref))
		if !ok || !onScreen(cam, t.Pos, 1) {
			continue
		}
		lines, width := s.Wrap(said.Text, kit.Body, bubbleWidth), 0
		if len(lines) > bubbleLines {
			lines = append(lines[:bubbleLines-1], lines[bubbleLines-1]+"…")
		}
		for _, line := range lines {
			width = max(width, s.Width(line, kit.Body))
		}
		size := image.Pt(width+2*kit.Gap, len(lines)*kit.Line+kit.Gap+bubbleTail)
		// It leaves room for a name or a prompt.
		foot := cam.ToScreen(t.Pos.Sub(gmath.Vec{Y: headroom(t)})).Sub(gmath.Vec{Y: nameHeight * s.Scale})
		// Lifted over the avatar, it would seem to be the player who spoke.
		under := t.Ref != seen.avatar.Ref && t.Pos.Y > feet.Y && tagAt(s, foot, size.X, size.Y).Intersects(placed[0])
		if under {
			foot.Y = cam.ToScreen(t.Pos.Add(gmath.Vec{Y: 0.5})).Y + float64(size.Y)*s.Scale
		}
		place, ok := stack(tagAt(s, foot, size.X, size.Y), placed)
		if !ok {
			continue
		}
		placed = append(placed, place)
		p := s.Tag("bubble "+t.Ref.String(), gmath.Vec{X: foot.X, Y: place.Max.Y}, size.X, size.Y)
		p.Opacity = fading(bubbleLife - time.Since(said.Heard))
		area := p.Area()
		if under {
			p.Arrow(kit.Rect(size.X/2-12, 0, 24, 24), -math.Pi/2, kit.Ink)
			kit.CutTop(&area, bubbleTail)
		} else {
			p.Arrow(kit.Rect(size.X/2-12, size.Y-24, 24, 24), math.Pi/2, kit.Ink)
			kit.CutBottom(&area, bubbleTail)
		}
		p.Round(area, 8, kit.Ink)
		kit.CutTop(&area, kit.Gap/2)
		for _, line := range lines {
			p.TextCentre(kit.CutTop(&area, kit.Line), line, kit.Body, kit.Night)
		}
	}
}
