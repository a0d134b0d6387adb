package scene

import (
	"image"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/art"
)

// piece is one picture of those that make up a figure.
type piece struct {
	// from is nil for the art's sheet.
	from *strip
	part image.Rectangle
	// at is where its corner goes, in art pixels from the feet.
	at image.Point
	// glow is the piece's own pixels that shine, to be drawn over it, or empty.
	glow image.Rectangle
}

func sheetPiece(p *art.Picture, part image.Rectangle, at image.Point) piece {
	return piece{part: part, at: part.Min.Sub(p.Anchor).Add(at)}
}

// bodyPiece is a picture without its shadow, aglow if that is due.
func (s *Scene) bodyPiece(f *Figure, p *art.Picture, at image.Point) piece {
	body := sheetPiece(p, p.Body, at)
	if !p.Glow.Empty() && s.backdrop.Ambient.Kindled(f.variety()) > 0 {
		body.glow = p.Glow
	}
	return body
}

func (p piece) bounds() image.Rectangle { return p.part.Sub(p.part.Min).Add(p.at) }

// assembly is a figure ready to draw.
type assembly struct {
	// shadow may have the body's pixels among its own.
	shadow piece
	// pieces go from back to front, and last until the next assembly.
	pieces []piece
	// behind is how many of them precede the body.
	behind int
	ghost  bool
}

// assemble finds a figure's pictures. a is its avatar, if it has one.
func (s *Scene) assemble(f *Figure, a *avatar, now time.Duration) assembly {
	var (
		out   assembly
		body  piece
		frame appearance.Frame
	)
	params := appearance.DefaultParams()
	if s.avatars != nil {
		frame = f.frame(s.avatars.library.Layout().FPS, now)
	}
	if a != nil {
		body, params, out.ghost = a.frames[frame], a.params, true
		if !f.Sitting {
			out.shadow = s.avatars.shadow
		}
	} else {
		sprite := s.art.Sprite(f.Sprite)
		pose, clock := f.pose(sprite.Poses, now)
		p := sprite.Picture(f.variety(), pose, clock)
		body, out.shadow, out.ghost = s.bodyPiece(f, p, image.Point{}), sheetPiece(p, p.Shadow, image.Point{}), sprite.Ghost
	}
	s.pieces = s.pieces[:0]
	s.attach(f, frame, params, true, now)
	out.behind, s.pieces = len(s.pieces), append(s.pieces, body)
	s.attach(f, frame, params, false, now)
	out.pieces = s.pieces
	return out
}

// attach adds the attachments that are either behind an avatar or in front of it.
func (s *Scene) attach(f *Figure, frame appearance.Frame, params appearance.Params, behind bool, now time.Duration) {
	if s.avatars == nil {
		return
	}
	for _, a := range f.Attached {
		sprite, points := s.art.Sprite(a.Sprite), [2]string{a.Point}
		if sprite.Pair {
			points[1] = opposite(a.Point)
		}
		worn := sprite.Worn != ""
		sprite = s.wornSprite(a)
		for _, point := range points {
			anchor, ok := s.avatars.library.Anchor(point, frame, params)
			if !ok || anchor.Behind != behind {
				continue
			}
			p := sprite.Picture(0, stillPose(sprite.Poses, a.Look, frame.Direction()), now)
			thing := s.bodyPiece(f, p, anchor.At)
			if !worn {
				// Its own anchor is for standing on the ground.
				thing.at = anchor.At.Sub(p.Body.Size().Div(2))
			}
			s.pieces = append(s.pieces, thing)
		}
	}
}

func (s *Scene) wornSprite(a Attachment) *art.Sprite {
	sprite := s.art.Sprite(a.Sprite)
	if sprite.Worn != "" {
		return s.art.Sprite(sprite.Worn)
	}
	return sprite
}

// opposite returns the same point on the other side of the body, if there is one.
func opposite(point string) string {
	if part, ok := strings.CutPrefix(point, "left-"); ok {
		return "right-" + part
	}
	if part, ok := strings.CutPrefix(point, "right-"); ok {
		return "left-" + part
	}
	return ""
}
