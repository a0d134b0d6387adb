package main

import (
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// ground is one kind of blending tile.
type ground struct {
	id, patch grid.Tile
	name      string
	ramp      ramp
	texture   func(*picture, ramp, take)
	edge      edgeStyle
}

func addGround(s *sheet) {
	// The order is the rank: each laps over those before it.
	for rank, g := range []ground{
		{tiles.DeepWater, 0, "deep-water", deep, ripples, melting},
		{tiles.Water, 0, "water", water, ripples, melting},
		{tiles.Sand, 0, "sand", sand, grains, shore},
		{tiles.Scree, tiles.Turf, "scree", scree, rubble, lipped},
		{tiles.Turf, 0, "turf", turf, blades, melting},
		{tiles.Soil, 0, "soil", soil, furrows, lipped},
		{tiles.Road, tiles.Ruts, "road", dirt, grains, melting},
		{tiles.Ruts, 0, "ruts", worn, gravel, melting},
		{tiles.Cobbles, 0, "cobbles", paving, cobbles, paved},
		{tiles.Heath, tiles.Heather, "heath", heath, blades, lipped},
		{tiles.Heather, 0, "heather", heather, sprigs, melting},
		{tiles.Grass, tiles.Clover, "grass", grass, blades, lipped},
		{tiles.Clover, 0, "clover", clover, daisies, melting},
		{tiles.Woodland, tiles.Moss, "woodland", woodland, blades, lipped},
		{tiles.Moss, 0, "moss", moss, leafMould, melting},
	} {
		fill, edge := square(g.name, 32), square(g.name+"-edge", 4).posed(art.Corners)
		if g.id == tiles.Water || g.id == tiles.DeepWater {
			fill = square(g.name, 16).animated(8, 4)
		}
		if g.edge == shore {
			edge = square(edge.name, 2).posed(art.Corners).animated(len(tide), 4)
		}
		s.add(fill, g.fill)
		s.add(edge, g.drawEdge)
		s.tiles = append(s.tiles, art.TileDescription{ID: g.id, Sprite: fill.name, Edge: edge.name, Rank: rank + 1, Patch: g.patch})
	}
}

func (g ground) fill(p *picture, t take) {
	p.rect(0, 0, p.w, p.h, g.ramp[2])
	g.texture(p, g.ramp, t)
}

func tones(r ramp) legend { return legend{}.with("01234", r) }

// Textures keep most variants nearly bare, so that the eye finds no grid.

func blades(p *picture, r ramp, t take) {
	tufts := [...]string{"1.1 .1.", "3.3 .3.", "..3.. 3.3.3 1.1.1 .111.", "3 1", ".3 31 1.", "1..1 .11."}
	for range t.variant % 4 {
		p.stamp(p.roll(0, 11), p.roll(0, 12), tones(r), tufts[p.roll(0, len(tufts)-1)])
	}
	p.dot(p.roll(0, 15), p.roll(0, 15), r[3])
	if t.variant == 30 {
		p.stamp(p.roll(1, 9), p.roll(1, 9), tones(r), "..4..3 3.3.3. .3131. .1101.")
	}
}

func daisies(p *picture, r ramp, t take) {
	blades(p, r, t)
	l := tones(r)
	l['p'], l['y'] = petals()[[]int{0, 0, 1, 0, 2, 3}[t.variant%6]], flame[2]
	switch {
	case t.variant >= 26:
		p.stamp(p.roll(0, 12), p.roll(0, 11), l, ".p. pyp .p. .1.")
	case t.variant >= 16:
		for range 2 {
			p.stamp(p.roll(0, 15), p.roll(0, 14), l, "p 1")
		}
	}
}

func sprigs(p *picture, r ramp, t take) {
	l := tones(r).with("abcde", violet)
	for range 1 + t.variant%3 {
		p.stamp(p.roll(0, 10), p.roll(0, 11), l, []string{"..e... .ded.e dcdcdd .cbcc. .1001.", ".e. dcd .c. .0.", "e..d dedc cdc. .00."}[p.roll(0, 2)])
	}
}

func leafMould(p *picture, r ramp, t take) {
	blades(p, r, t)
	if t.variant%3 == 0 {
		p.stamp(p.roll(0, 13), p.roll(0, 13), legend{'a': r[2].toward(amberLeaf[3], 60), 'b': r[1].toward(amberLeaf[1], 50)}, ".aa ab.")
	}
}

func grains(p *picture, r ramp, t take) {
	for range 2 + t.variant%3 {
		p.rect(p.roll(0, 13), p.roll(0, 15), p.roll(1, 3), 1, r[1+2*p.roll(0, 1)])
	}
	if t.variant%8 == 7 {
		p.stamp(p.roll(0, 12), p.roll(0, 12), tones(r), []string{"44. 331 .11", "4. 11", ".44. 4331 .001"}[p.roll(0, 2)])
	}
}

func gravel(p *picture, r ramp, t take) {
	grains(p, r, t)
	for range t.variant % 3 {
		p.stamp(p.roll(0, 12), p.roll(0, 13), tones(r), []string{"43 11", ".43. 3331 .11.", "4 1"}[p.roll(0, 2)])
	}
}

func rubble(p *picture, r ramp, t take) {
	grains(p, r, t)
	switch x, y := p.roll(0, 8), p.roll(0, 10); t.variant % 8 {
	case 4:
		p.stamp(x, y, tones(r), "11..... 3311... ..3311. ...1331 ..1....")
	case 5:
		p.stamp(x, y, tones(r), ".4443.. 4333331 3333311 .00001.")
	case 6:
		p.stamp(x, y, tones(r), "43.... 00..43 ....00")
	}
}

func furrows(p *picture, r ramp, _ take) {
	p.each(func(x, y int) {
		if tone := [8]int{1, 1, 2, 3, 2, 2, 2, 2}[y%8]; p.roll(0, 9) > 1 {
			p.dot(x, y, r[tone])
		}
	})
}

func cobbles(p *picture, r ramp, t take) {
	p.rect(0, 0, 16, 16, r[1])
	for row := range 4 {
		for _, span := range [2][][2]int{{{0, 5}, {5, 6}, {11, 5}}, {{-3, 6}, {3, 5}, {8, 5}, {13, 6}}}[row%2] {
			// A stone on the border is shared with any other variant.
			x, w, c := span[0], span[1], r[2]
			if x >= 0 && x+w <= 16 {
				c = [...]colour{r[2], r[2], r[3], r[3], r[2].toward(dirt[2], 35), r[2].toward(stone[2], 40)}[speckle(x, row, t.variant)%6]
			}
			p.rect(x, row*4, w-1, 3, c)
			p.rect(x+1, row*4, w-3, 1, c.toward(r[4], 55))
			p.dot(x+w-2, row*4+2, c.toward(r[1], 60))
			p.dot(x, row*4, c.toward(r[1], 60))
		}
	}
}

func ripples(p *picture, r ramp, t take) {
	if t.variant%4 == 0 {
		return
	}
	// A wavelet swells, breaks and fades.
	wave := [8]string{"", "..33...", ".3333.. ..11...", "..443.. 33..33. .1111..", "..344.. .33..33 ..1111.", "...333. .3....3 ...11..", "....33.", ""}
	p.stamp(p.roll(0, 9), p.roll(0, 13), tones(r), wave[t.frame])
	p.rect(p.roll(0, 10)+[8]int{0, 0, 1, 1, 2, 2, 1, 1}[t.frame], p.roll(0, 15), 3, 1, r[1])
}
