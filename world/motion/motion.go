// Package motion is the one movement routine. The server and a predicting
// client both call it, and its integer arithmetic gives both the same answer on
// any CPU, at any distance from the origin.
package motion

import (
	"math"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

// Speeds, in tiles a second.
const (
	WalkSpeed = 4
	RunSpeed  = 8
	// TopSpeed is the most that an attachment can give on the ground.
	TopSpeed = 16
	FlySpeed = 64
)

const (
	// UnitsPerTile is the resolution of positions. It makes a speed of one
	// pixel a second exactly one unit a tick.
	UnitsPerTile = grid.TilePixels * tick.PerSecond

	cellUnits = grid.CellTiles * UnitsPerTile
	// halfBody is half the side of the square that a body occupies.
	halfBody = UnitsPerTile * 3 / 10
	// cornerSlack is how far a body steps aside to get round a corner.
	cornerSlack = UnitsPerTile * 4 / 10
)

// Velocity is a displacement in one tick, in units.
type Velocity struct{ X, Y int32 }

// Toward returns the velocity along direction at speed tiles a second.
func Toward(direction gmath.Vec, speed float64) Velocity {
	return Along(direction.Normalized(), speed)
}

// Along is like [Toward] for a direction of length 1.
func Along(direction gmath.Vec, speed float64) Velocity {
	v := direction.Mulf(speed * grid.TilePixels)
	return Velocity{int32(v.X), int32(v.Y)}
}

// IsZero reports whether v stands still. It has no branch, which bodies that slide
// along walls would make the processor mispredict.
func (v Velocity) IsZero() bool { return v.X|v.Y == 0 }

// Over returns how far v moves in the given number of ticks, in tiles.
func (v Velocity) Over(ticks float64) gmath.Vec {
	return gmath.Vec{X: float64(v.X), Y: float64(v.Y)}.Mulf(ticks / UnitsPerTile)
}

// Intent is how a body means to move.
type Intent struct {
	Velocity
	// Fly passes over solid tiles, but not over the edge of loaded ground.
	Fly bool
}

// Speed returns the length of v in tiles a second.
func (v Velocity) Speed() float64 { return math.Hypot(float64(v.X), float64(v.Y)) / grid.TilePixels }

// Legal reports whether anyone could move so, on the ground or flying.
func (i Intent) Legal() bool { return i.Speed() <= TopSpeed || i.Fly && i.Speed() <= FlySpeed }

// Units converts a coordinate in tiles to the nearest unit.
func Units(tiles float64) int64 {
	// A sum this large has no fraction, so adding rounds, and its low bits are the
	// answer. The conversion keeps a CPU from fusing the two steps.
	const whole = 0x1.8p52
	return int64(math.Float64bits(float64(tiles*UnitsPerTile)+whole) - math.Float64bits(whole))
}

// At converts a position in units to tiles.
func At(x, y int64) gmath.Vec {
	return gmath.Vec{X: float64(x) / UnitsPerTile, Y: float64(y) / UnitsPerTile}
}

// Snap returns the position nearest to pos that a body can have.
func Snap(pos gmath.Vec) gmath.Vec { return PointAt(pos).Pos() }

// Point is a position that a body can have, in units.
type Point struct{ X, Y int64 }

// PointAt returns the point nearest to a position in tiles.
func PointAt(pos gmath.Vec) Point { return Point{Units(pos.X), Units(pos.Y)} }

// Origin returns a cell's first point.
func Origin(cell grid.Cell) Point { return Point{int64(cell.X) * cellUnits, int64(cell.Y) * cellUnits} }

// Pos returns p in tiles.
func (p Point) Pos() gmath.Vec { return At(p.X, p.Y) }

// Advance moves a body for one tick, with no collision.
func (p Point) Advance(v Velocity) Point { return Point{p.X + int64(v.X), p.Y + int64(v.Y)} }

// Step moves a body for one tick. It returns the new position and the velocity
// after collision. Only tiles that the body newly enters can block it, so a
// body that finds itself overlapping a solid can walk out.
func Step(ground Ground, from grid.Spot, intent Intent) (gmath.Vec, Velocity) {
	x, y := Units(from.Pos.X), Units(from.Pos.Y)
	b := body{ground: ground, space: from.Space, fly: intent.Fly, pos: [2]int64{x, y}}
	b.move([2]int64{int64(intent.X), int64(intent.Y)})
	return At(b.pos[0], b.pos[1]), Velocity{int32(b.pos[0] - x), int32(b.pos[1] - y)}
}

// Clear reports whether a step is through the open ground of one cell, as most are. It is
// then just [Point.Advance], in a fraction of the time of a [Step].
func Clear(cell grid.Cell, solids *grid.Solids, from Point, v Velocity) bool {
	left, right := sweep(from.X, int64(v.X))
	top, bottom := sweep(from.Y, int64(v.Y))
	// Picking the rows without regard to the cell lets both be fetched from memory at once.
	tile := func(units int64) int64 { return tileOf(units) & (grid.CellTiles - 1) }
	rows, columns := solids[tile(top)]|solids[tile(bottom)], uint32(2)<<tile(right)-1<<tile(left)
	origin := Origin(cell)
	const inside = cellUnits - 1
	margins := (left - origin.X) | (top - origin.Y) | (origin.X + inside - right) | (origin.Y + inside - bottom) | (UnitsPerTile - (bottom - top))
	return margins>>63|int64(rows&columns) == 0
}

// Leeway returns how many steps a body can take before it enters another tile. Nothing
// can block those, so each is just [Point.Advance].
func Leeway(from Point, v Velocity) uint8 {
	return uint8(min(stepsWithin(from.X, int64(v.X)), stepsWithin(from.Y, int64(v.Y)), math.MaxUint8))
}

func stepsWithin(centre, distance int64) uint32 {
	// Mirroring the axis turns a move backward into one forward.
	backward := distance >> 63
	centre, distance = (centre^backward)-backward, (distance^backward)-backward
	// The offset is whole tiles, and keeps the remainder positive.
	const offset = 2 * grid.EdgeTiles * UnitsPerTile
	room := uint64(offset-centre-halfBody) % UnitsPerTile
	still := uint32((distance - 1) >> 63)
	return uint32(room)/(uint32(distance)|still) | still
}

// sweep returns the first and last unit that a body covers along one axis of a move.
func sweep(centre, distance int64) (first, last int64) {
	// Headings are random, so a branch here would be mispredicted half of the time.
	backward := distance & (distance >> 63)
	return centre + backward - halfBody, centre + distance - backward + halfBody - 1
}

type body struct {
	ground Ground
	space  grid.Space
	fly    bool
	pos    [2]int64
}

// move goes along one axis and then the other, so that a body slides along a wall.
func (b *body) move(want [2]int64) {
	for axis, distance := range want {
		if distance == 0 {
			continue
		}
		moved := b.clearance(axis, distance)
		b.pos[axis] += moved
		if moved == 0 && want[1-axis] == 0 {
			b.roundCorner(axis, distance)
		}
	}
}

// clearance returns how much of distance the body can cover along axis.
func (b *body) clearance(axis int, distance int64) int64 {
	edge, ahead := b.pos[axis]+halfBody-1, int64(1)
	if distance < 0 {
		edge, ahead = b.pos[axis]-halfBody, -1
	}
	for line, last := tileOf(edge), tileOf(edge+distance); line != last; line += ahead {
		side := b.pos[1-axis]
		if b.blocked(axis, line+ahead, tileOf(side-halfBody)) || b.blocked(axis, line+ahead, tileOf(side+halfBody-1)) {
			if distance < 0 {
				return line*UnitsPerTile - edge
			}
			return (line+1)*UnitsPerTile - 1 - edge
		}
	}
	return distance
}

// roundCorner turns a body that has only clipped a corner toward the opening,
// so that doorways need no careful aim.
func (b *body) roundCorner(axis int, distance int64) {
	side := b.pos[1-axis]
	lo, hi := tileOf(side-halfBody), tileOf(side+halfBody-1)
	if lo == hi {
		return
	}
	seam, speed := hi*UnitsPerTile, max(distance, -distance)
	for _, aside := range [...]int64{seam - halfBody - side, seam + halfBody - side} {
		probe := *b
		probe.pos[1-axis] += aside
		if max(aside, -aside) <= cornerSlack && probe.clearance(axis, distance) != 0 {
			b.pos[1-axis] += min(max(aside, -speed), speed)
			return
		}
	}
}

func (b *body) blocked(axis int, along, across int64) bool {
	x, y := int(along), int(across)
	if axis == 1 {
		x, y = y, x
	}
	solids := b.ground.Solids(grid.CellOfTile(b.space, x, y))
	return solids == nil || !b.fly && solids.At(x, y)
}

func tileOf(units int64) int64 {
	// The bias keeps the dividend positive, so that division rounds down.
	const bias = 2 * grid.EdgeTiles
	return int64(uint64(units+bias*UnitsPerTile)/UnitsPerTile) - bias
}
