package demo

import (
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// role is the part that a cell plays.
type role int

const (
	wild role = iota
	// A village is a square and the four cells beside it.
	square
	farmland
	common
	crossroads
	cave
	ruin
	// A clearing holds any other single sketch.
	clearing
)

func (r role) inVillage() bool { return r == square || r == farmland || r == common }

// layout is what is built in a cell. Working it out lays no tiles, so asking about
// an interior or a landmark is cheap.
type layout struct {
	role role
	// i and j number the nearest crossing.
	i, j  int64
	style *style
	parts [4]placement
	count int
}

func (l *layout) add(p placement) {
	if p.sketch != nil {
		l.parts[l.count] = p
		l.count++
	}
}

func (l *layout) placements() []placement { return l.parts[:l.count] }

// nearHome reports whether a crossing is the start or one of the eight around it.
func nearHome(i, j int64) bool { return max(arith.Abs(i), arith.Abs(j)) <= 1 }

func (c country) hasVillage(i, j int64) bool {
	if nearHome(i, j) {
		// The first parcel goes east, so no other village may be as near as that one.
		return i != 0 && j != 0 || j == 0 && i >= 0
	}
	return c.hash(forVillage, i, j)%100 < 70
}

func (c country) layout(cell grid.Cell) layout {
	x, y := int64(cell.X), int64(cell.Y)
	l := layout{i: arith.FloorDiv(x+roadCells/2, roadCells), j: arith.FloorDiv(y+roadCells/2, roadCells), style: &timbered}
	d, dx, dy := c.dice(forLayout, x, y), x-l.i*roadCells, y-l.j*roadCells
	switch {
	case arith.Abs(dx)+arith.Abs(dy) <= 1 && c.hasVillage(l.i, l.j):
		l.style = c.styleOf(l.i, l.j)
		l.planVillage(&d, dx, dy)
	case dx == 0 && dy == 0:
		l.role = crossroads
		l.add(centred(crossing, d.percent(50)))
	case dx != 0 && dy != 0:
		c.planWilds(&l, &d, cell)
	}
	return l
}

func (l *layout) planVillage(d *dice, dx, dy int64) {
	const west, east = 1, grid.CellTiles - lotTiles
	switch {
	case dx == 0 && dy == 0:
		plan, mirrored := d.pick(squares[:]...), d.percent(50)
		switch {
		case l.i == 0 && l.j == 0:
			plan, mirrored = market, false
		case l.i == 1 && l.j == 0:
			plan = plaza
		}
		l.role = square
		l.add(placement{sketch: plan, x: 1, mirrored: mirrored})
	case dy == 0:
		// Houses face south, so they stand north of the street and the fields lie opposite.
		l.role = farmland
		near, far := west, east
		if dx < 0 {
			near, far = far, near
		}
		lot := func(x int, south bool, from []*sketch) {
			p := placement{sketch: d.pick(from...), x: x, y: middle + 2, mirrored: d.percent(50), flipped: south}
			if p.sketch != nil && !south {
				p.y = middle - 1 - p.height
			}
			l.add(p)
		}
		lot(near, false, nearLots)
		lot(far, false, farLots)
		lot(near, true, l.style.fields)
		lot(far, true, l.style.outskirts)
	default:
		l.role = common
		y := 2
		if dy < 0 {
			y = grid.CellTiles - lotTiles - 3
		}
		l.add(placement{sketch: plot, x: west, y: y})
		l.add(placement{sketch: plot, x: east, y: y})
	}
}

// planWilds gives about one cell in six, of those away from roads, something to find.
func (c country) planWilds(l *layout, d *dice, cell grid.Cell) {
	// Every world has a cave and a ruin at the edge of its first village.
	roll, certain := d.below(100), cell.X == 1 && (cell.Y == -1 || cell.Y == 1)
	if certain {
		roll = 5 * max(int(cell.Y), 0)
	}
	role, plan := clearing, plot
	switch {
	case roll < 5:
		role, plan = cave, caveMouth
	case roll < 10:
		role, plan = ruin, d.pick(ruins[:]...)
	case roll < 13:
		plan = lodge
	case roll < 16:
		plan = d.pick(camp, camp, stoneCircle)
	case roll >= 21:
		return
	}
	if _, river := c.valley(cell); river {
		return
	}
	if at := c.climateAt(int64(cell.X)*grid.CellTiles+middle, int64(cell.Y)*grid.CellTiles+middle); certain || at.height > dryLevel {
		l.role, l.style = role, styleFor(at)
		l.add(centred(plan, d.percent(50)))
	}
}
