package ui

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	// aimTiles is how far buttons can move the ghost from the avatar, along each axis.
	aimTiles = 2
	// ghostPixels is the side of the ghost's picture, whose feet are in the middle.
	ghostPixels = 8 * grid.TilePixels
)

// furnisher lets the player choose the tile that a piece of furniture goes on.
type furnisher struct {
	client  *client.Client
	errands *errands
	sight   *sight
	scene   *scene.Scene

	item   ref.Num
	record *assets.Record
	// offset is from the avatar's tile to the chosen one, unless the mouse chooses.
	offset, tile image.Point
	byMouse      bool
	cursor       image.Point
	wards        []client.Ward
	// fault says why it cannot go on tile, if it cannot.
	fault string
	ghost *ebiten.Image
	// drawn is the record that ghost shows.
	drawn *assets.Record
}

// SetOut lets the player choose a tile for a piece of furniture.
func (f *furnisher) SetOut(item ref.Num, record *assets.Record) {
	f.item, f.record, f.byMouse = item, record, false
	f.offset, f.tile = ahead(f.sight.avatar.Facing), image.Pt(grid.TileAt(f.sight.avatar.Pos))
	f.cursor = image.Pt(ebiten.CursorPosition())
}

func (f *furnisher) busy() bool { return f.item != 0 }
func (f *furnisher) stop()      { f.item = 0 }

// ahead returns the step to the neighbouring tile that lies most nearly one way.
func ahead(way gmath.Vec) image.Point {
	if math.Abs(way.X) > math.Abs(way.Y) {
		return image.Pt(int(math.Copysign(1, way.X)), 0)
	}
	return image.Pt(0, int(math.Copysign(1, way.Y)))
}

// show cuts the room that it takes from the bottom of free.
func (f *furnisher) show(s *kit.Screen, free *image.Rectangle, cam scene.Camera) {
	const height = 2*kit.Gap + 2 + 2*kit.Control
	if !f.busy() || !slices.ContainsFunc(f.client.Inventory(), func(i *protocol.Item) bool { return ref.Num(i.Ref) == f.item }) {
		f.stop()
		return
	}
	// A window has the arrows and Escape, but it would keep a gamepad from walking.
	open, hints := s.Window, []kit.Hint{{Key: "Arrows", Does: "move"}, s.HintFor(input.Accept, "put down"), s.HintFor(input.Back, "cancel")}
	if s.Controls.Device == input.Gamepad {
		open, hints[0].Key = s.Card, "R stick"
	} else if f.byMouse {
		hints = []kit.Hint{{Key: "Click", Does: "put down"}, {Key: "Right-click", Does: "cancel"}}
	}
	f.aim(s, cam)
	f.wards = f.client.Wards(f.wards[:0], f.sight.things)
	f.fault = f.faultAt(f.tile)

	p, area := open("setting out", kit.Centred(kit.CutBottom(free, height), 380, height))
	p.Slot(kit.Centred(kit.CutLeft(&area, kit.SlotSize), kit.SlotSize, kit.SlotSize), f.scene.Icon(f.record.Sprite), kit.Night)
	if top := kit.CutTop(&area, kit.Control); f.fault == "" {
		p.TextCentre(top, f.record.Name+" can go here", kit.Strong, kit.Green)
	} else {
		p.TextCentre(top, f.fault, kit.Strong, kit.Red)
	}
	p.Hints(area, hints...)

	switch put := s.Pressed(input.Accept, input.Use) || s.Input.Click && s.PointsAtWorld(); {
	case s.Pressed(input.Back) || s.Input.RightClick:
		f.stop()
	case put && f.fault != "":
		s.Cue(kit.Refused)
	case put:
		// It stays in hand until the whole stack is out.
		f.errands.Await(f.client.SetOut(f.item, f.tile.X, f.tile.Y), nil)
	}
}

func (f *furnisher) aim(s *kit.Screen, cam scene.Camera) {
	feet := image.Pt(grid.TileAt(f.sight.avatar.Pos))
	if s.Input.Cursor != f.cursor || s.Input.Click {
		f.cursor, f.byMouse = s.Input.Cursor, true
	}
	if f.byMouse {
		f.offset = image.Pt(grid.TileAt(cam.ToWorld(gmath.Vec{X: float64(f.cursor.X), Y: float64(f.cursor.Y)}))).Sub(feet)
	} else if way := s.Walk(); !way.IsZero() {
		f.offset = ahead(way)
	}
	if look := input.Tilt(s.Input.Look).Mulf(aimTiles); !look.IsZero() {
		f.offset, f.byMouse = image.Pt(int(math.Round(look.X)), int(math.Round(look.Y))), false
	}
	for i, step := range [...]image.Point{{Y: -1}, {Y: 1}, {X: -1}, {X: 1}} {
		if s.Controls.Device != input.Gamepad && s.Pressed(input.Up+input.Action(i)) {
			to := f.offset.Add(step)
			f.offset, f.byMouse = image.Pt(min(max(to.X, -aimTiles), aimTiles), min(max(to.Y, -aimTiles), aimTiles)), false
		}
	}
	f.tile = feet.Add(f.offset)
}

var obstructions = map[error]string{
	motion.ErrInTheWay: "Something is in the way",
	motion.ErrByDoor:   "That would block a door",
	motion.ErrShutsOff: "That would shut off some ground",
}

func (f *furnisher) faultAt(tile image.Point) string {
	at := slices.IndexFunc(f.wards, func(w client.Ward) bool { return w.Has(tile.X, tile.Y) })
	switch may := f.client.MaySetOut(f.record, tile.X, tile.Y, f.wards); {
	case may && f.record.Solid:
		return obstructions[f.client.Obstruction(tile.X, tile.Y, f.sight.bystanders)]
	case may:
		return ""
	case at >= 0 && !f.wards[at].Welcome:
		return "This ground is somebody else's"
	case at < 0 && f.record.NeedsWard():
		return "It must stand on a plot of your own"
	case !f.client.Free(tile.X, tile.Y):
		return obstructions[motion.ErrInTheWay]
	}
	return "That is out of reach"
}

func (f *furnisher) draw(dst *ebiten.Image, cam scene.Camera) {
	if !f.busy() {
		return
	}
	if f.ghost == nil {
		f.ghost = ebiten.NewImageWithOptions(image.Rect(0, 0, ghostPixels, ghostPixels), &ebiten.NewImageOptions{Unmanaged: true})
	}
	if f.drawn != f.record {
		f.drawn = f.record
		f.ghost.Clear()
		f.scene.Portrait(f.ghost, scene.Figure{Ref: f.item, Sprite: f.record.Sprite}, gmath.Vec{X: ghostPixels / 2, Y: ghostPixels / 2}, 1, 0)
	}
	verdict := map[bool]kit.Colour{true: kit.Green, false: kit.Red}
	for _, w := range f.wards {
		markBounds(dst, cam, w.Square, verdict[w.Welcome].Mix(kit.Ink, 0.5))
	}
	centre, half, colour := grid.TileCentre(f.tile.X, f.tile.Y), gmath.Vec{X: 0.5, Y: 0.5}, verdict[f.fault == ""]
	fillGround(dst, cam, centre.Sub(half), centre.Add(half), colour.Fade(0.45))
	bracket(dst, cam, centre, half.Mulf(1+2*artPixel), colour.Mix(kit.Ink, 0.3))

	var op ebiten.DrawImageOptions
	feet := cam.ToScreen(centre)
	op.GeoM.Translate(-ghostPixels/2, -ghostPixels/2)
	op.GeoM.Scale(cam.Scale, cam.Scale)
	op.GeoM.Translate(math.Round(feet.X), math.Round(feet.Y))
	if op.ColorScale.ScaleAlpha(0.75); f.fault != "" {
		op.ColorScale.ScaleWithColor(kit.Red)
	}
	dst.DrawImage(f.ghost, &op)
}
