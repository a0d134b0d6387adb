package backdrop

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/world/grid"
)

const cellPixels = grid.CellTiles * tile

func demoWorld(t testing.TB) (*art.Art, func(grid.Cell) []grid.Layer) {
	t.Helper()
	content := demo.Content()
	a, err := art.Load(content.FS)
	if err != nil {
		t.Fatal(err)
	}
	g, cells := content.Generators[0](1), map[grid.Cell][]grid.Layer{}
	return a, func(c grid.Cell) []grid.Layer {
		if cells[c] == nil {
			cells[c] = g.Land(c, nil).Layers
		}
		return cells[c]
	}
}

func viewAt(x, y int) image.Rectangle { return image.Rect(x, y, x+428, y+242) }

func TestBackdrop(t *testing.T) {
	a, layers := demoWorld(t)
	paint := func(view image.Rectangle, layers func(grid.Cell) []grid.Layer) *Backdrop {
		b := New(a)
		b.Paint(grid.Exterior, view, layers, time.Second)
		return b
	}

	// This fails if anything pops in at the edge of the screen, or is seamed.
	t.Run("a place looks the same from every view", func(t *testing.T) {
		const far = (grid.EdgeCells - 3) * cellPixels
		for _, view := range []image.Rectangle{viewAt(-100, 30), viewAt(1100, 330), viewAt(1800, 100), viewAt(far, -far), viewAt(-far, far)} {
			first, second := paint(view, layers), paint(view.Add(image.Pt(131, -77)), layers)
			both := first.Canvas.Rect.Intersect(second.Canvas.Rect)
			for y := both.Min.Y; y < both.Max.Y; y++ {
				for x := both.Min.X; x < both.Max.X; x++ {
					if p, q := first.Canvas.RGBAAt(x, y), second.Canvas.RGBAAt(x, y); p != q || p == a.Void || p.A != 0xff {
						t.Fatalf("(%d, %d) is %v from one view and %v from another", x, y, p, q)
					}
				}
			}
		}
	})

	t.Run("a missing cell is void until it arrives", func(t *testing.T) {
		grass := make([]grid.Layer, 1)
		for i := range grass[0] {
			grass[0][i] = 1
		}
		view := viewAt(-200, 100)
		b := paint(view, func(c grid.Cell) []grid.Layer {
			if c.X < 0 {
				return nil
			}
			return grass
		})
		for x := view.Min.X; x < view.Max.X; x++ {
			if void := b.Canvas.RGBAAt(x, 200) == a.Void; void != (x < 0) {
				t.Fatalf("void at x = %d is %v", x, void)
			}
		}
		b.Paint(grid.Exterior, view, layers, time.Second)
		if !slices.Equal(b.Canvas.Pix, paint(view, layers).Canvas.Pix) {
			t.Error("the earlier frame left a trace")
		}
	})

	t.Run("uprights run from back to front", func(t *testing.T) {
		uprights := paint(viewAt(1100, 330), layers).Uprights
		if len(uprights) < 10 || !slices.IsSortedFunc(uprights, func(p, q Upright) int { return p.At.Y - q.At.Y }) {
			t.Errorf("a wood has uprights %v", uprights)
		}
	})

	t.Run("enlarging repeats each pixel", func(t *testing.T) {
		b := paint(image.Rect(150, 150, 190, 180), layers)
		for scale := 1; scale <= 4; scale++ {
			dst := image.NewRGBA(image.Rect(0, 0, 37*scale+1, 28*scale).Add(image.Pt(scale-1, scale)))
			b.Enlarge(dst, scale)
			for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
				for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
					if dst.RGBAAt(x, y) != b.Canvas.RGBAAt(150+x/scale, 150+y/scale) {
						t.Fatalf("at scale %d, (%d, %d) is wrong", scale, x, y)
					}
				}
			}
		}
	})
}

func BenchmarkPaintWood(b *testing.B) {
	a, layers := demoWorld(b)
	backdrop := New(a)
	b.ReportAllocs()
	for b.Loop() {
		backdrop.Paint(grid.Exterior, viewAt(1100, 330), layers, 0)
	}
}
