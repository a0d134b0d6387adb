package main

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// building is the shape of a house, in pixels.
type building struct {
	width, wall, roof int
	// windows are the distances of each pair from the door.
	windows []int
}

// fabric is what a house is made of.
type fabric struct {
	roof, shutters ramp
	walls          func(p *picture, x, y, w, h int)
}

// margin is the room beside a house for its eaves and its shadow.
const margin = 10

func addBuildings(s *sheet) {
	fabrics := []fabric{
		{red, teal, (*picture).timberFrame},
		{straw, blue, (*picture).timberFrame},
		{blue, red, (*picture).masonry},
		{teal, red, (*picture).timberFrame},
		{straw, teal, (*picture).masonry},
		{red, blue, (*picture).clapboard},
	}
	snowy := []fabric{{snow, red, (*picture).logs}, {snow, teal, (*picture).masonry}, {snow, blue, (*picture).logs}}
	hut, cottage, inn := building{48, 26, 28, []int{16}}, building{80, 28, 36, []int{24}}, building{112, 30, 38, []int{23, 43}}
	for _, kind := range []struct {
		id   grid.Tile
		name string
		building
		fabrics []fabric
		// front adds what sets the kind apart, given the middle of its eaves.
		front func(p *picture, x, y int, f fabric, variant int)
	}{
		{tiles.Hut, "hut", hut, fabrics, nil},
		{tiles.Cottage, "cottage", cottage, fabrics, cottageFront},
		{tiles.Townhouse, "townhouse", building{80, 48, 30, []int{24}}, fabrics, dormerFront},
		{tiles.Inn, "inn", inn, fabrics, innFront},
		{tiles.Shop, "shop", cottage, fabrics[:4], shopFront},
		{tiles.PostOffice, "post-office", cottage, fabrics[2:3], postFront},
		{tiles.Barn, "barn", building{80, 30, 34, nil}, []fabric{{stone, red, (*picture).barnBoards}, {straw, red, (*picture).barnBoards}}, barnFront},
		{tiles.SnowHut, "snow-hut", hut, snowy, nil},
		{tiles.SnowCottage, "snow-cottage", cottage, snowy, cottageFront},
		{tiles.SnowInn, "snow-inn", inn, snowy[:1], innFront},
	} {
		s.upright(kind.id, 0, kind.sprite(kind.name, len(kind.fabrics)), func(p *picture, t take) {
			f := kind.fabrics[t.variant]
			kind.draw(p, f, t.variant)
			if kind.front != nil {
				kind.front(p, p.w/2, p.h-4-kind.wall, f, t.variant)
			}
			kind.finish(p)
		})
		s.last().Map = new(red[2].described())
	}
	s.add(standing("door", 16, 22, 3), func(p *picture, t take) {
		r := [...]ramp{wood, teal, red}[t.variant]
		p.rect(2, 4, 12, 18, r[2])
		p.rect(4, 3, 8, 1, r[2])
		for x := 4; x < 13; x += 3 {
			p.rect(x, 4, 1, 18, r[1])
		}
		p.rect(2, 8, 5, 1, iron[1])
		p.rect(2, 18, 5, 1, iron[1])
		p.stamp(11, 13, tones(straw), "43 21")
		p.darken(2, 3, 12, 2, 30)
	})
}

// sprite describes a building whose windows light the ground before it.
func (b building) sprite(name string, variants int) sprite {
	d := standing(name, b.width+2*margin, b.wall+b.roof+12, variants)
	d.footY -= 4
	if len(b.windows) == 0 {
		return d
	}
	out := b.windows[len(b.windows)-1]
	return d.glazed().lighting(-out, 10, 2.5, lamplight).lighting(out, 10, 2.5, lamplight)
}

func (b building) draw(p *picture, f fabric, variant int) {
	centre, foot := p.w/2, p.h-4
	eaves := foot - b.wall
	f.walls(p, margin, eaves, b.width, b.wall)
	for x := margin; x < margin+b.width; x += 8 {
		p.slab(x, foot-4, 8, 4, stone, 2)
	}
	for _, out := range b.windows {
		for _, x := range [...]int{centre - out, centre + out} {
			p.window(x, foot-20, f.shutters, b.width > 48, variant)
			if b.wall > 40 {
				p.window(x, eaves+7, f.shutters, true, variant+1)
			}
		}
	}
	if b.wall > 40 {
		p.slab(margin-1, foot-26, b.width+2, 3, wood, 2)
		p.window(centre, eaves+7, f.shutters, false, 0)
	}
	p.doorway(centre, foot)
	p.darken(margin, eaves, b.width, 4, 30)
	p.pitch(margin-4, eaves-b.roof, b.width+8, b.roof+1, f.roof)
	p.chimney(centre+(variant%2*2-1)*(b.width/2-15)-4, eaves-b.roof-5)
}

// finish outlines a building, and casts its shadow to the south-east.
func (b building) finish(p *picture) {
	foot := p.h - 4
	eaves := foot - b.wall
	p.outline()
	eachIn(margin+2, eaves-b.roof/2, b.width+7, b.wall+b.roof/2+3, func(x, y int) {
		if x-margin-b.width < y-eaves+b.roof/2 && x-margin-b.width-3 < foot+3-y {
			p.behind(x, y, shadow)
		}
	})
}

func (p *picture) doorway(centre, foot int) {
	p.rect(centre-8, foot-20, 16, 20, wood[1])
	p.rect(centre-6, foot-21, 12, 1, wood[1])
	p.rect(centre-7, foot-19, 14, 19, wood[0])
	p.slab(centre-8, foot, 16, 3, stone, 3)
}

func (p *picture) window(centre, top int, shutters ramp, dressed bool, bloom int) {
	p.stamp(centre-4, top, legend{'f': wood[0], 'w': plaster[4]}.with("01234", glass), `
		fffffffff f111w111f f243w232f f432w322f fwwwwwwwf f232w243f f322w432f fffffffff`)
	if !dressed {
		p.rect(centre-5, top+8, 11, 1, wood[3])
		return
	}
	p.slab(centre-7, top, 3, 8, shutters, 2)
	p.slab(centre+5, top, 3, 8, shutters, 2)
	p.slab(centre-5, top+9, 11, 3, wood, 2)
	p.stamp(centre-5, top+7, legend{'p': petals()[[]int{4, 2, 1}[bloom%3]]}.with("01234", oakLeaf), ".p3.p.3p.p. 3p2p33p23p3 2..2...2..2")
}
