package scene

import (
	"image"
	"image/color"
	"image/draw"
	"maps"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	// maxAvatarBytes holds about 900 of the demo's avatars.
	maxAvatarBytes = 64 << 20
	// composesPerTurn spreads the arrival of a crowd over many frames.
	composesPerTurn = 10
	// A composed avatar is freed after unusedTurns, or after busyTurns if
	// another needs its room.
	unusedTurns = 600
	busyTurns   = 8
)

// avatars is the cache of composed sheets. A turn is one frame or portrait. A
// nil cache is always empty.
type avatars struct {
	library *appearance.Library
	shadow  piece

	composed map[blob.Hash]*avatar
	// shown is what each figure last looked like, which it keeps while its next
	// look waits to be composed.
	shown map[ref.Num]showing

	bytes, maxBytes int
	turn, allowance int
}

// avatar is a composed sheet, with its frames trimmed and set side by side. It
// has no pixels if its bakes were unusable.
type avatar struct {
	strip
	frames [appearance.Frames]piece
	params appearance.Params
	used   int
}

type showing struct {
	key  blob.Hash
	used int
}

func newAvatars(library *appearance.Library, maxBytes int) *avatars {
	return &avatars{
		library: library, shadow: ovalShadow(library.Layout().Shadow), maxBytes: maxBytes,
		composed: map[blob.Hash]*avatar{}, shown: map[ref.Num]showing{},
	}
}

func ovalShadow(size image.Point) piece {
	oval := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			if dx, dy := (2*x+1-size.X)*size.Y, (2*y+1-size.Y)*size.X; dx*dx+dy*dy <= size.X*size.X*size.Y*size.Y {
				oval.Set(x, y, color.NRGBA{0x1c, 0x20, 0x38, 0x47})
			}
		}
	}
	return piece{from: &strip{pixels: oval}, part: oval.Rect, at: size.Div(-2)}
}

// advance begins a turn.
func (c *avatars) advance() {
	if c == nil {
		return
	}
	c.turn, c.allowance = c.turn+1, composesPerTurn
	if c.turn%(unusedTurns/10) == 0 {
		c.free(unusedTurns)
		maps.DeleteFunc(c.shown, func(_ ref.Num, s showing) bool { return c.turn-s.used >= unusedTurns })
	}
}

// free drops the avatars that have gone unused for some turns.
func (c *avatars) free(turns int) {
	for key, a := range c.composed {
		if c.turn-a.used < turns {
			continue
		}
		if a.texture != nil {
			a.texture.Deallocate()
		}
		if a.pixels != nil {
			c.bytes -= len(a.pixels.Pix)
		}
		delete(c.composed, key)
	}
}

// of returns the avatar to draw for a figure, or nil if there is none yet.
func (c *avatars) of(f *Figure) *avatar {
	if c == nil || f.Body == nil {
		return nil
	}
	key := f.Body.Key
	a := c.find(f.Body)
	if before, ok := c.shown[f.Ref]; a == nil && ok {
		key, a = before.key, c.composed[before.key]
	}
	if a != nil {
		a.used, c.shown[f.Ref] = c.turn, showing{key, c.turn}
	}
	return a
}

// find returns a body's avatar, composing it if this turn has time and room.
func (c *avatars) find(body *Body) *avatar {
	a := c.composed[body.Key]
	if a == nil {
		if c.allowance == 0 {
			return nil
		}
		if c.bytes >= c.maxBytes {
			c.free(busyTurns)
		}
		if c.bytes >= c.maxBytes {
			c.allowance = 0
			return nil
		}
		// Unusable bakes are remembered too, or they would be tried every turn.
		a, c.allowance = &avatar{params: body.Params}, c.allowance-1
		if sheet, err := c.library.Compose(body.Bakes, body.Params); err == nil {
			a.pack(sheet, c.library.Layout())
			c.bytes += len(a.pixels.Pix)
		}
		c.composed[body.Key] = a
	}
	if a.used = c.turn; a.pixels == nil {
		return nil
	}
	return a
}

func (a *avatar) pack(sheet *image.RGBA, layout appearance.Layout) {
	var (
		parts [appearance.Frames]image.Rectangle
		size  image.Point
	)
	for f := range appearance.Frames {
		frame := f.In(layout.Size)
		part := painted(sheet, frame)
		parts[f], a.frames[f] = part, piece{from: &a.strip, part: part.Sub(part.Min).Add(image.Pt(size.X, 0)), at: part.Min.Sub(frame.Min).Sub(layout.Feet)}
		size = image.Pt(size.X+part.Dx(), max(size.Y, part.Dy()))
	}
	a.pixels = image.NewRGBA(image.Rectangle{Max: size})
	for f, part := range parts {
		draw.Draw(a.pixels, a.frames[f].part, sheet, part.Min, draw.Src)
	}
}

// painted trims a frame to its visible pixels.
func painted(sheet *image.RGBA, frame image.Rectangle) image.Rectangle {
	r := image.Rectangle{frame.Max, frame.Min}
	for y := frame.Min.Y; y < frame.Max.Y; y++ {
		row := sheet.Pix[sheet.PixOffset(0, y):]
		for x := frame.Min.X; x < frame.Max.X; x++ {
			if row[4*x+3] != 0 {
				r = image.Rectangle{image.Pt(min(r.Min.X, x), min(r.Min.Y, y)), image.Pt(max(r.Max.X, x+1), y+1)}
			}
		}
	}
	if r.Empty() {
		return image.Rectangle{}
	}
	return r
}

func (c *avatars) textures() (n int) {
	if c == nil {
		return 0
	}
	for _, a := range c.composed {
		if a.texture != nil {
			n++
		}
	}
	return n
}
