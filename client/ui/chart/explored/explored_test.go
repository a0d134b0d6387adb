package explored

import (
	"bytes"
	"compress/gzip"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

var red, blue = color.RGBA{200, 0, 0, 255}, color.RGBA{0, 0, 200, 255}

func cell(x, y int, c color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 32, 32).Add(image.Pt(x, y).Mul(32)))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return picture
}

// expect looks at a cell at every level, once its pages have been read.
func expect(t *testing.T, m *Map, x, y int, want color.RGBA, places ...Place) {
	t.Helper()
	for level := range Levels {
		dst := image.NewRGBA(squares(cell(x, y, want).Rect, level.PixelTiles()))
		m.Draw(dst, level)
		synctest.Wait()
		got := m.Draw(dst, level)
		if dst.RGBAAt(dst.Rect.Min.X, dst.Rect.Min.Y) != want || dst.RGBAAt(dst.Rect.Max.X-1, dst.Rect.Max.Y-1) != want || !slices.Equal(got, places) {
			t.Errorf("at level %d, cell (%d, %d) is %v with %v, want %v with %v", level, x, y, dst.Pix[:4], got, want, places)
		}
	}
}

func TestTheMapSurvivesARestartAndACrash(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := filepath.Join(t.TempDir(), "map")
		inn, plot := Place{"Đông's inn", image.Pt(-3, -5)}, Place{"A plot", image.Pt(-40, -1)}
		m := Open(folder)
		m.Paint(cell(-1, -1, red))
		m.Name(image.Rect(-64, -32, 32, 32), []Place{inn, plot})
		m.Close()

		// Painting a page before it has been read must not lose what it had.
		m = Open(folder)
		m.Paint(cell(-2, -1, blue))
		expect(t, m, -1, -1, red, inn)
		expect(t, m, -2, -1, blue, plot)
		m.Name(cell(-2, -1, blue).Rect, nil)
		synctest.Sleep(saveEvery + 1)

		afterCrash := Open(folder)
		expect(t, afterCrash, -1, -1, red, inn)
		expect(t, afterCrash, -2, -1, blue)
		expect(t, afterCrash, 0, 0, color.RGBA{})
		afterCrash.Close()
		m.Close()
	})
}

func TestADamagedPageIsExploredAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		for level := range Levels {
			if err := os.WriteFile(filepath.Join(folder, key{level: level}.file()), []byte("\x1f\x8bnonsense"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		m := Open(folder)
		expect(t, m, 0, 0, color.RGBA{})
		m.Paint(cell(0, 0, red))
		m.Close()
		m = Open(folder)
		defer m.Close()
		expect(t, m, 0, 0, red)
	})
}

func TestAPageThatWillNotOpenForAWhileIsNotReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := filepath.Join(t.TempDir(), "map")
		m := Open(folder)
		m.Paint(cell(0, 0, red))
		m.Close()
		// Nothing opens through a file that stands in the folder's place.
		if err := errors.Join(os.Rename(folder, folder+"-aside"), os.WriteFile(folder, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
		m = Open(folder)
		m.Paint(cell(1, 0, blue))
		synctest.Wait()
		if err := errors.Join(os.Remove(folder), os.Rename(folder+"-aside", folder)); err != nil {
			t.Fatal(err)
		}
		m.Close()
		m = Open(folder)
		defer m.Close()
		expect(t, m, 0, 0, red)
		expect(t, m, 1, 0, blue)
	})
}

func TestFlightHoldsFewPages(t *testing.T) {
	for name, c := range map[string]struct{ flown, most int }{"on disk": {40, 20}, "in memory": {2 * maxPages, maxPages + 1}} {
		synctest.Test(t, func(t *testing.T) {
			folder, first := "", color.RGBA{}
			if name == "on disk" {
				folder, first = t.TempDir(), red
			}
			m := Open(folder)
			defer m.Close()
			for page := range c.flown {
				m.Paint(cell(page*pagePixels/32, 0, red))
				time.Sleep(2 * time.Second)
			}
			if synctest.Wait(); len(m.pages) > c.most {
				t.Errorf("%s: %d pages are held", name, len(m.pages))
			}
			expect(t, m, (c.flown-1)*pagePixels/32, 0, red)
			expect(t, m, 0, 0, first)
		})
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`[{"Name":"a","At":{"X":1,"Y":2}}]`))
	f.Add([]byte(`{`))
	f.Fuzz(func(t *testing.T, places []byte) {
		var file bytes.Buffer
		zip := gzip.NewWriter(&file)
		_, _ = zip.Write(append(make([]byte, pageBytes), places...))
		_ = zip.Close()
		var s sheet
		if old, err := decode(&file); err == nil {
			if s.underlay(old); len(s.pixels) != pageBytes || len(s.places) > maxPlaces {
				t.Errorf("%d bytes and %d places", len(s.pixels), len(s.places))
			}
		}
	})
}
