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
	// step, day and night name its sounds.
	step, day, night string
}

// caveLight is enough to find the way without a lantern.
const caveLight colour = 0x605c88

func addGround(s *sheet) {
	// The order is the rank: each laps over those before it.
	for rank, g := range []ground{
		{tiles.DeepWater, 0, "deep-water", deep, ripples, melting, "water", "water", "water"},
		{tiles.Water, 0, "water", water, ripples, melting, "water", "water", "water"},
		{tiles.Stream, 0, "stream", water, current, melting, "water", "water", "water"},
		{tiles.Bog, 0, "bog", bog, ripples, melting, "water", "frogs", "frogs"},
		{tiles.Ice, 0, "ice", ice, cracks, shore, "stone", "", ""},
		{tiles.Sand, 0, "sand", sand, grains, shore, "sand", "", ""},
		{tiles.Mud, 0, "mud", mud, grains, lipped, "dirt", "", ""},
		{tiles.Scree, tiles.Turf, "scree", scree, rubble, lipped, "stone", "wind", "wind"},
		{tiles.Turf, 0, "turf", turf, blades, melting, "", "", ""},
		{tiles.Soil, 0, "soil", soil, furrows, lipped, "dirt", "", ""},
		{tiles.Road, 0, "road", dirt, gravel, melting, "dirt", "", ""},
		{tiles.Cobbles, 0, "cobbles", paving, cobbles, paved, "stone", "", ""},
		{tiles.OldPaving, 0, "old-paving", oldPaving, slabs, melting, "stone", "", ""},
		{tiles.Dunes, tiles.Ripples, "dunes", dunes, grains, lipped, "sand", "wind", "wind"},
		{tiles.Ripples, 0, "ripples", rippled, windrows, melting, "", "", ""},
		{tiles.Marsh, tiles.Rushes, "marsh", marsh, blades, lipped, "grass", "", "frogs"},
		{tiles.Rushes, 0, "rushes", rushes, blades, melting, "", "", ""},
		{tiles.Heath, tiles.Heather, "heath", heath, blades, lipped, "grass", "wind", "wind"},
		{tiles.Heather, 0, "heather", heather, sprigs, melting, "", "", ""},
		{tiles.Grass, tiles.Clover, "grass", grass, blades, lipped, "grass", "", "crickets"},
		{tiles.Clover, 0, "clover", clover, daisies, melting, "", "", ""},
		{tiles.Leaves, tiles.RedLeaves, "leaves", leaves, fallenLeaves, lipped, "leaves", "", "crickets"},
		{tiles.RedLeaves, 0, "red-leaves", redLeaves, fallenLeaves, melting, "", "", ""},
		{tiles.Woodland, tiles.Moss, "woodland", woodland, blades, lipped, "leaves", "", "crickets"},
		{tiles.Moss, 0, "moss", moss, leafMould, melting, "", "", ""},
		{tiles.Needles, tiles.Bilberry, "needles", needles, blades, lipped, "leaves", "", "wind"},
		{tiles.Bilberry, 0, "bilberry", bilberry, fallenNeedles, melting, "", "", ""},
		{tiles.Snow, tiles.Drifts, "snow", snow, sparkle, lipped, "snow", "wind", "wind"},
		{tiles.Drifts, 0, "drifts", drift, windrows, melting, "", "", ""},
		{tiles.CaveFloor, tiles.Grit, "cave-floor", caveFloor, rubble, melting, "stone", "drips", "drips"},
		{tiles.Grit, 0, "grit", grit, gravel, melting, "", "", ""},
		{tiles.CaveWall, 0, "cave-wall", caveWall, strata, lipped, "", "", ""},
		{tiles.Bedrock, 0, "bedrock", bedrock, func(*picture, ramp, take) {}, rimmed, "", "", ""},
	} {
		fill, edge := square(g.name, 32), square(g.name+"-edge", 4).posed(art.Corners)
		if g.step == "water" {
			fill = square(g.name, 16).animated(8, 4)
		}
		if g.id == tiles.Stream {
			fill.fps = 8
		}
		if g.edge == shore {
			edge = square(edge.name, 2).posed(art.Corners).animated(len(tide), 4)
		}
		s.add(fill.sounding(g.day, g.night), g.fill)
		s.add(edge, g.drawEdge)
		s.tiles = append(s.tiles, art.TileDescription{ID: g.id, Sprite: fill.name, Edge: edge.name, Rank: rank + 1, Patch: g.patch})
		switch {
		case g.id == tiles.CaveFloor:
			s.floor("step-"+g.step, caveLight, caveLight)
		case g.step != "":
			s.last().Step = "step-" + g.step
		}
	}
}

func (g ground) fill(p *picture, t take) {
	p.rect(0, 0, p.w, p.h, g.ramp[2])
	g.texture(p, g.ramp, t)
}

func tones(r ramp) legend { return legend{}.with("01234", r) }
