package grid

import (
	"iter"

	"github.com/quasilyte/gmath"
)

// Area is a rectangle of cells. It includes its minimum and excludes its
// maximum, so the zero Area is empty.
type Area struct {
	Space                  Space
	MinX, MinY, MaxX, MaxY int32
}

// ExteriorBounds returns every cell of the exterior.
func ExteriorBounds() Area { return Area{Exterior, -EdgeCells, -EdgeCells, EdgeCells, EdgeCells} }

// Within returns the cells that come within the given number of tiles of s,
// along both axes.
func (s Spot) Within(tiles float64) Area {
	corner := gmath.Vec{X: tiles, Y: tiles}
	lo, hi := Spot{s.Space, s.Pos.Sub(corner)}.Cell(), Spot{s.Space, s.Pos.Add(corner)}.Cell()
	return Area{s.Space, lo.X, lo.Y, hi.X + 1, hi.Y + 1}
}

// Empty reports whether a has no cells.
func (a Area) Empty() bool { return a.MinX >= a.MaxX || a.MinY >= a.MaxY }

// Len returns the number of cells in a.
func (a Area) Len() int64 {
	if a.Empty() {
		return 0
	}
	return (int64(a.MaxX) - int64(a.MinX)) * (int64(a.MaxY) - int64(a.MinY))
}

// Contains reports whether c is in a.
func (a Area) Contains(c Cell) bool {
	return c.Space == a.Space && a.MinX <= c.X && c.X < a.MaxX && a.MinY <= c.Y && c.Y < a.MaxY
}

// Intersect returns the cells that are in both areas.
func (a Area) Intersect(b Area) Area {
	both := Area{a.Space, max(a.MinX, b.MinX), max(a.MinY, b.MinY), min(a.MaxX, b.MaxX), min(a.MaxY, b.MaxY)}
	if a.Space != b.Space || both.Empty() {
		return Area{}
	}
	return both
}

// Union returns the smallest area that covers two areas of one space.
func (a Area) Union(b Area) Area {
	switch {
	case a.Empty():
		return b
	case b.Empty():
		return a
	}
	return Area{a.Space, min(a.MinX, b.MinX), min(a.MinY, b.MinY), max(a.MaxX, b.MaxX), max(a.MaxY, b.MaxY)}
}

// Cells yields the cells of a, row by row.
func (a Area) Cells() iter.Seq[Cell] { return a.Without(Area{}) }

// Without yields the cells of a that are not in b.
func (a Area) Without(b Area) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for y := a.MinY; y < a.MaxY; y++ {
			for x := a.MinX; x < a.MaxX; x++ {
				if c := (Cell{a.Space, x, y}); !b.Contains(c) && !yield(c) {
					return
				}
			}
		}
	}
}
