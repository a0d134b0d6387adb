//go:build linux

package autoplay

import (
	"image"
	"math"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/readout"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// runBeyond is how far off a goal must be to run to it, in tiles.
	runBeyond  = 8
	longestLeg = 4 * tick.PerSecond
	// squeeze is the extra cost of a tile beside a solid one. Gaps are hard to hit when
	// frames are slow.
	squeeze = 1
)

// leg is some keys, and how long to hold them.
type leg struct {
	keys  []string
	ticks tick.Tick
}

// headings has the four straight ones first.
var headings = [...]struct {
	step image.Point
	keys []string
}{
	{image.Pt(1, 0), []string{"d"}}, {image.Pt(-1, 0), []string{"a"}}, {image.Pt(0, 1), []string{"s"}}, {image.Pt(0, -1), []string{"w"}},
	{image.Pt(1, 1), []string{"d", "s"}}, {image.Pt(1, -1), []string{"d", "w"}}, {image.Pt(-1, 1), []string{"a", "s"}}, {image.Pt(-1, -1), []string{"a", "w"}},
}

// plan tries each heading with the game's own movement, and returns the leg that leaves
// the least way to go.
func plan(r readout.Client, goal gmath.Vec) leg {
	ground := survey(r)
	costs := ground.costsTo(goal)
	speed, gait := float64(motion.WalkSpeed), []string(nil)
	if r.Pos().DistanceTo(goal) > runBeyond {
		speed, gait = motion.RunSpeed, []string{RunKey}
	}
	best, least := leg{headings[0].keys, 1}, math.Inf(1)
	for _, h := range headings {
		at := grid.Spot{Pos: r.Pos()}
		intent := motion.Intent{Velocity: motion.Toward(gmath.Vec{X: float64(h.step.X), Y: float64(h.step.Y)}, speed)}
		for ticks := tick.Tick(1); ticks <= longestLeg; ticks++ {
			at.Pos, _ = motion.Step(ground, at, intent)
			x, y := grid.TileAt(at.Pos)
			cost, leadsThere := costs[image.Pt(x, y)]
			// Of legs that end on one tile, the short and the well centred are better.
			cost += at.Pos.DistanceTo(grid.TileCentre(x, y))/2 + speed*ticks.Duration().Seconds()/4
			if leadsThere && cost < least {
				best, least = leg{append(gait, h.keys...), ticks}, cost
			}
		}
	}
	return best
}

// terrain is the ground of a reading. It implements [motion.Ground].
type terrain struct {
	bounds image.Rectangle
	cells  map[grid.Cell]*grid.Solids
}

func survey(r readout.Client) terrain {
	middle := image.Pt(grid.TileAt(r.Pos()))
	t := terrain{tileAt(middle).Inset(-readout.Radius), map[grid.Cell]*grid.Solids{}}
	for y, row := range r.Play.Ground {
		for x, tile := range row {
			t.set(t.bounds.Min.Add(image.Pt(x, y)), tile == readout.Solid)
		}
	}
	// Walking up to a door goes through it.
	for _, thing := range r.Play.Things {
		if thing.Record == wayIn {
			t.set(image.Pt(grid.TileAt(gmath.Vec(thing.Place))).Add(image.Pt(0, 1)), true)
		}
	}
	return t
}

func tileAt(p image.Point) image.Rectangle {
	return image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))}
}

func (t terrain) set(p image.Point, solid bool) {
	cell := grid.CellOfTile(grid.Exterior, p.X, p.Y)
	if t.cells[cell] == nil {
		t.cells[cell] = new(grid.Solids)
	}
	if solid {
		t.cells[cell].Set(p.X, p.Y)
	}
}

func (t terrain) Solids(cell grid.Cell) *grid.Solids { return t.cells[cell] }

func (t terrain) free(p image.Point) bool {
	return p.In(t.bounds) && motion.Free(t, grid.Exterior, p.X, p.Y)
}

// costsTo returns how far each tile is from a goal, leaving out those that are cut off.
// What lies out of sight is taken for open ground.
func (t terrain) costsTo(goal gmath.Vec) map[image.Point]float64 {
	end := image.Pt(grid.TileAt(goal))
	costs := map[image.Point]float64{end: 0}
	queue := []image.Point{end}
	if !end.In(t.bounds) {
		queue = nil
		for y := t.bounds.Min.Y; y < t.bounds.Max.Y; y++ {
			for x := t.bounds.Min.X; x < t.bounds.Max.X; x++ {
				if p, to := image.Pt(x, y), end.Sub(image.Pt(x, y)); !p.In(t.bounds.Inset(1)) && t.free(p) {
					costs[p], queue = 2*float64(max(to.X, -to.X)+max(to.Y, -to.Y)), append(queue, p)
				}
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		cost := costs[from] + 1
		for _, h := range headings[:4] {
			if p := from.Add(h.step); p.In(t.bounds) && !t.free(p) {
				cost = costs[from] + 1 + squeeze
			}
		}
		for _, h := range headings[:4] {
			p := from.Add(h.step)
			if known, seen := costs[p]; t.free(p) && (!seen || cost < known) {
				costs[p], queue = cost, append(queue, p)
			}
		}
	}
	return costs
}
