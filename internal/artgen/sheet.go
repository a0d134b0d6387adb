package main

import (
	"cmp"
	"image"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/world/grid"
)

const sheetWidth = 1024

// sheet collects sprites and the tiles that use them.
type sheet struct {
	sprites []drawn
	tiles   []art.TileDescription
}

// sprite is a description without a place in the sheet yet.
type sprite struct {
	name                  string
	w, h, footX, footY    int
	variants, frames, fps int
	poses                 art.Poses
	ghost, pair           bool
	worn                  string
	lights                []art.Light
	glow                  []art.Glow
	daySound, nightSound  string
}

type drawn struct {
	sprite
	pictures []*picture
}

// take says which of a sprite's pictures to draw.
type take struct{ variant, pose, frame int }

// add draws each picture of a sprite. Every picture of one variant starts with
// the same random numbers, so that nothing flickers from frame to frame.
func (s *sheet) add(d sprite, draw func(*picture, take)) {
	out := drawn{sprite: d}
	for variant := range max(d.variants, 1) {
		for pose := range d.poses.Len() {
			for frame := range max(d.frames, 1) {
				p := newPicture(d.w, d.h)
				p.seed(d.name, variant)
				draw(p, take{variant, pose, frame})
				out.pictures = append(out.pictures, p)
			}
		}
	}
	s.sprites = append(s.sprites, out)
}

func (s *sheet) flat(id grid.Tile, jitter int, d sprite, draw func(*picture, take)) {
	s.add(d, draw)
	s.tiles = append(s.tiles, art.TileDescription{ID: id, Sprite: d.name, Jitter: jitter})
}

func (s *sheet) upright(id grid.Tile, jitter int, d sprite, draw func(*picture, take)) {
	s.flat(id, jitter, d, draw)
	s.last().Upright = true
}

// square describes a sprite that exactly covers a tile.
func square(name string, variants int) sprite {
	return sprite{name: name, w: 16, h: 16, footX: 8, footY: 8, variants: variants}
}

// standing describes a sprite whose tile is at the middle of its bottom edge.
func standing(name string, w, h, variants int) sprite {
	return sprite{name: name, w: w, h: h, footX: w / 2, footY: h - 8, variants: variants}
}

func (d sprite) posed(poses art.Poses) sprite {
	d.poses = poses
	return d
}

func (d sprite) animated(frames, fps int) sprite {
	d.frames, d.fps = frames, fps
	return d
}

// wide moves the anchor to the western of the two tiles that a sprite covers.
func (d sprite) wide() sprite {
	d.footX -= 8
	return d
}

func (d drawn) columns() int { return min(len(d.pictures), sheetWidth/d.w) }

func (d drawn) height() int { return (len(d.pictures) + d.columns() - 1) / d.columns() * d.h }

// pack puts each sprite on the first shelf with room, tallest first.
func (s *sheet) pack() (*image.NRGBA, art.Description) {
	void := voidColour.nrgba()
	description := art.Description{
		Icon: "icon", Fallback: "unknown", Void: [3]uint8{void.R, void.G, void.B},
		Tiles:   slices.SortedFunc(slices.Values(s.tiles), func(a, b art.TileDescription) int { return cmp.Compare(a.ID, b.ID) }),
		Sprites: map[string]art.SpriteDescription{},
	}
	slices.SortStableFunc(s.sprites, func(a, b drawn) int { return cmp.Compare(b.height(), a.height()) })
	var shelves []image.Point
	var bottom int
	for _, d := range s.sprites {
		width := d.columns() * d.w
		i := slices.IndexFunc(shelves, func(free image.Point) bool { return free.X+width <= sheetWidth })
		if i < 0 {
			i, shelves = len(shelves), append(shelves, image.Pt(0, bottom))
			bottom += d.height()
		}
		placed := art.SpriteDescription{
			At: [2]int{shelves[i].X, shelves[i].Y}, Size: [2]int{d.w, d.h}, Anchor: [2]int{d.footX, d.footY},
			Variants: d.variants, Poses: d.poses, Frames: d.frames, FPS: d.fps, Ghost: d.ghost,
			Worn: d.worn, Pair: d.pair, Lights: d.lights, Glow: d.glow, DaySound: d.daySound, NightSound: d.nightSound,
		}
		if d.columns() < len(d.pictures) {
			placed.Columns = d.columns()
		}
		description.Sprites[d.name] = placed
		shelves[i].X += width
	}
	pixels := image.NewNRGBA(image.Rect(0, 0, sheetWidth, bottom))
	for _, d := range s.sprites {
		at := description.Sprites[d.name].At
		for i, p := range d.pictures {
			p.each(func(x, y int) {
				pixels.SetNRGBA(at[0]+i%d.columns()*d.w+x, at[1]+i/d.columns()*d.h+y, p.at(x, y).nrgba())
			})
		}
	}
	return pixels, description
}

func describe(d any) ([]byte, error) {
	text, err := toml.Marshal(d)
	return append([]byte("# Written by internal/artgen. To change it, see docs/art.md.\n"), text...), err
}
