package main

import (
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

const roomByDay, roomByNight colour = 0xfff4e4, 0xb09484

// addRooms draws floors and walls, and what is fixed to them.
func addRooms(s *sheet) {
	s.flat(tiles.Boards, 0, square("boards", 8), boards)
	s.floor("step-wood", roomByDay, roomByNight)
	s.flat(tiles.Flagstones, 0, square("flagstones", 8), func(p *picture, _ take) {
		p.rect(0, 0, 16, 16, paving[1])
		for row := range 2 {
			cut := p.roll(6, 10)
			for _, span := range [...][2]int{{0, cut}, {cut, 16 - cut}} {
				c := paving[2].toward(dirt[p.roll(1, 3)], p.roll(0, 25))
				p.rect(span[0], row*8, span[1]-1, 7, c)
				p.rect(span[0], row*8, span[1]-2, 1, c.toward(paving[4], 50))
			}
		}
	})
	s.floor("step-stone", roomByDay, roomByNight)
	s.flat(tiles.WallTop, 0, square("wall-top", 0).posed(art.Sides), wallTop(wood))
	wall := func(id grid.Tile, name string, surface func(*picture, take)) {
		s.flat(id, 0, wallFace(name, 3), func(p *picture, t take) {
			surface(p, t)
			p.rect(0, 30, 16, 2, wood[0])
			p.darken(0, 0, 16, 3, 25)
			p.rect(0, 32, 16, 3, faint)
		})
	}
	wall(tiles.Wall, "wall", func(p *picture, t take) {
		eachIn(0, 0, 16, 20, func(x, y int) { p.dot(x, y, plaster[2+speckle(x/3, y/2, t.variant)/85]) })
		p.wainscot()
	})
	wall(tiles.PaperedWall, "papered-wall", func(p *picture, _ take) {
		p.rect(0, 0, 16, 20, teal[3].toward(plaster[1], 45))
		for i := range 4 {
			p.stamp(1+i%2*8, 4+i/2*8+i%2*3, legend{'x': plaster[2], 'o': teal[2]}, ".x. xox .x.")
			p.rect(6+i%2*8, 0, 1, 20, teal[3])
		}
		p.wainscot()
	})
	wall(tiles.StoneWall, "stone-wall", func(p *picture, t take) { p.ashlar(0, 0, 16, 32, stone, t.variant) })
	wall(tiles.LogWall, "log-wall", func(p *picture, _ take) {
		p.logs(0, 0, 16, 32)
		p.darken(0, 0, 16, 32, 22)
	})
	wall(tiles.VaultWall, "vault-wall", func(p *picture, t take) { p.ashlar(0, 0, 16, 32, caveWall, t.variant) })
	s.flat(tiles.HangingHerbs, 0, wallFace("hanging-herbs", 2), func(p *picture, t take) {
		p.slab(1, 5, 14, 2, wood, 2)
		for i := range 3 {
			p.stamp(1+i*5, 7+i%2, twoTones([...]ramp{oakLeaf, straw, violet, red}[i+t.variant], wood), ".b.. .b.. .32. 3322 3221 3.21 2..1")
		}
	})
	s.flat(tiles.Torch, 0, wallFace("torch", 0).animated(4, 7).burning(0, 4, 3.5), func(p *picture, t take) {
		p.stamp(5, 12, twoTones(iron, wood), "433321 .3221. ..cb.. ..cb.. .3221. ..21..")
		p.flames(8, 11, 4, 6, t.frame)
	})
	face := wallFace("", 0)
	face.name, face.h, face.variants = "window", 52, 2
	s.flat(tiles.Window, 0, face, func(p *picture, t take) {
		const sunlight colour = 0xd0fff4b0
		p.rect(2, 4, 12, 13, wood[1])
		p.rect(3, 5, 10, 11, 0xbfe6f0)
		p.rect(3, 13, 10, 3, grass[3])
		p.rect(8, 5, 1, 11, wood[2])
		p.rect(3, 10, 10, 1, wood[2])
		p.rect(1, 17, 14, 1, wood[3])
		p.stamp(1, 4, tones([...]ramp{red, teal}[t.variant]), "3232......2321 3232......2321 323........321 32..........21 32..........21 3............1 32..........21 32..........21")
		for y := range 11 {
			p.rect(1+y/3, 36+y, 11, 1, sunlight)
		}
	})
	face.name, face.h = "picture", 32
	s.flat(tiles.Picture, 0, face, func(p *picture, t take) {
		p.slab(2, 5, 12, 10, straw, 2)
		p.rect(3, 6, 10, 8, [...]colour{blue[4], flame[2]}[t.variant])
		p.stamp(3, 7, legend{'s': flame[4]}.with("01234", oakLeaf), ".......ss. .......ss. ..33...... .3333..22. 3333322222 3332222222 2222222111")
	})
	s.flat(tiles.RedRug, 0, square("red-rug", 0).posed(art.Sides), rug(red))
	s.flat(tiles.BlueRug, 0, square("blue-rug", 0).posed(art.Sides), rug(blue))
	s.add(square("doorway", 0).lighting(0, -4, 3, white), func(p *picture, _ take) {
		for y := range 16 {
			p.rect(0, y, 16, 1, wood[3].toward(flame[4], y*6))
		}
		p.rect(0, 0, 2, 16, wood[1])
		p.rect(14, 0, 2, 16, wood[1])
		p.stamp(5, 7, tones(wood), "222222 .2222. ..22..")
	})
}

func boards(p *picture, _ take) {
	for y := 0; y < 16; y += 4 {
		c := wood[3].toward(wood[2], 15+y/4%2*20)
		p.rect(0, y, 16, 3, c)
		p.rect(0, y+3, 16, 1, wood[2].toward(wood[1], 25))
		p.rect(p.roll(0, 11), y+p.roll(0, 2), p.roll(2, 5), 1, c.toward(wood[4], 40))
		if p.roll(0, 2) == 0 {
			p.rect(p.roll(0, 15), y, 1, 3, wood[2])
		}
	}
}

// border draws a band along each side of a tile that joins no neighbour.
func (p *picture) border(joined, inset, width int, c colour) {
	far := 16 - inset - width
	for side, band := range map[int][4]int{
		art.North: {0, inset, 16, width}, art.South: {0, far, 16, width},
		art.West: {inset, 0, width, 16}, art.East: {far, 0, width, 16},
	} {
		if joined&side == 0 {
			p.rect(band[0], band[1], band[2], band[3], c)
		}
	}
}

func rug(r ramp) func(*picture, take) {
	return func(p *picture, t take) {
		p.each(func(x, y int) {
			p.dot(x, y, r[[8]int{4, 3, 2, 2, 1, 2, 2, 2}[(arith.Abs(2*x-15)+arith.Abs(2*y-15))/2%8]].toward(r[2], 35))
		})
		p.border(t.pose, 0, 5, r[1])
		p.border(t.pose, 0, 4, straw[3])
		p.border(t.pose, 0, 3, r[2])
		p.border(t.pose, 0, 1, r[0])
	}
}

// wallFace describes a sprite that covers its tile and the one above.
func wallFace(name string, variants int) sprite {
	return sprite{name: name, w: 16, h: 36, footX: 8, footY: 24, variants: variants}
}

func (p *picture) wainscot() {
	for x := 0; x < 16; x += 4 {
		p.slab(x, 21, 4, 9, wood, 2)
	}
	p.rect(0, 19, 16, 1, wood[4])
	p.rect(0, 20, 16, 2, wood[1])
}

func wallTop(r ramp) func(*picture, take) {
	return func(p *picture, t take) {
		p.rect(0, 0, 16, 16, r[0])
		p.border(t.pose, 2, 1, r[1])
		p.border(t.pose, 0, 2, r[2])
		p.border(t.pose, 0, 1, ink)
	}
}
