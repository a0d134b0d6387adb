package main

// edgeStyle is how a kind of ground ends.
type edgeStyle int

const (
	// lipped ground ends in a ragged rim that casts a shadow.
	lipped edgeStyle = iota
	// melting ground breaks up into flecks.
	melting
	// paved ground ends on whole stones.
	paved
	// shore is washed by waves.
	shore
	// rimmed ground is lit at its brink, and falls away into the dark.
	rimmed
)

// brink is the cover at which ground ends.
const brink = 500

// tide is how far out the foam lies in each frame, in units of cover.
var tide = [...]int{0, 25, 70, 110, 90, 40}

// cover returns how firmly a pixel lies in the ground that an edge belongs to,
// from 0 to 1000. At the picture's borders it is the same for every variant, so
// any two pictures join.
func cover(t take, x, y int) int {
	weight := func(n int) int {
		u := min(max(2*n+1, 0), 32)
		return (u*32*32 + u*u*(96-2*u)) / 64 // half linear and half eased, of 1024
	}
	u, v, sum := weight(x), weight(y), 0
	// The shares are in the order of the bits of [art.Corners].
	for bit, share := range [...]int{(1024 - u) * (1024 - v), u * (1024 - v), (1024 - u) * v, u * v} {
		if t.pose>>bit&1 != 0 {
			sum += share
		}
	}
	c := sum / 1024 * 1000 / 1024
	inward := u * (1024 - u) / 1024 * (v * (1024 - v) / 1024) / 256 // 256 in the middle
	bulge := [4]int{190, -170, 70, -60}[t.variant%4] * inward / 256
	return c + bulge*c*(1000-c)/250_000
}

// ragged roughens cover with clumps of the given strength.
func ragged(t take, x, y, strength int) int {
	c := cover(t, x, y)
	rough := 2*speckle(x>>1, y>>1, t.variant) + speckle(x, (y+1)>>1, 7) - 148
	return c + rough*strength/100*c*(1000-c)/250_000
}

func (g ground) drawEdge(p *picture, t take) {
	fill := newPicture(p.w, p.h)
	fill.seed(g.name, t.variant*16+t.pose)
	g.fill(fill, take{variant: t.variant})
	p.each(func(x, y int) {
		c := fill.at(x, y)
		switch g.edge {
		case lipped:
			c = g.lip(t, x, y, c)
		case melting:
			if ragged(t, x, y, 170) < brink {
				c = none
			}
		case paved:
			if row := y / 4; cover(t, (x+row%2*3)*3/16*16/3+2-row%2*3, row*4+1) < brink {
				c = none
			}
		case rimmed:
			if inward := ragged(t, x, y, 70) - brink; inward < 0 {
				c = none
			} else {
				c = g.ramp[[...]int{4, 3, 1, 2}[min((inward+40)/150, 3)]]
			}
		case shore:
			c = g.wash(t, x, y, c)
		}
		p.dot(x, y, c)
	})
}

func (g ground) lip(t take, x, y int, fill colour) colour {
	in := func(dx, dy int) bool { return ragged(t, x+dx, y+dy, 95) >= brink }
	switch {
	case !in(0, 0) && (in(0, -1) || in(-1, 0)):
		return faint
	case !in(0, 0):
		return none
	case !in(0, 1) || !in(1, 0):
		return g.ramp[1]
	case !in(0, -1):
		return g.ramp[3]
	}
	return fill
}

func (g ground) wash(t take, x, y int, fill colour) colour {
	const shallows colour = 0x90b8ecdc
	c, foam := cover(t, x, y), brink-60-tide[t.frame]
	switch {
	case c >= brink+90:
		return fill
	case c >= foam+40:
		return g.ramp[1]
	case c >= foam-50:
		return water[4]
	case c >= 200-tide[t.frame]/2:
		return shallows
	}
	return none
}
