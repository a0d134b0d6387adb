// Package explored remembers the outdoors that a character has seen, on the player's
// device. It keeps the map in pages at three scales, and holds only those in use.
package explored

import (
	"bytes"
	"cmp"
	"image"
	"image/draw"
	"iter"
	"slices"
	"sync"
	"time"
)

// Level is a scale of the map. Each has four times as many tiles to the side of a
// pixel as the one before.
type Level int

// Levels is how many there are.
const Levels Level = 3

// PixelTiles returns the side of a pixel.
func (l Level) PixelTiles() int { return 1 << (2 * l) }

// Tiles converts from pixels.
func (l Level) Tiles(pixels image.Rectangle) image.Rectangle {
	return image.Rectangle{pixels.Min.Mul(l.PixelTiles()), pixels.Max.Mul(l.PixelTiles())}
}

// Place is something with a name.
type Place struct {
	Name string
	// At is its tile.
	At image.Point
}

// Map never waits for the disk, but to close. One goroutine may use it.
type Map struct {
	// folder is empty for a map that lasts only as long as the process.
	folder     string
	wake       chan struct{}
	stop, done chan struct{}

	mu      sync.Mutex
	pages   map[key]*page
	changes int
}

// Open returns the map in a folder, which it makes when there is something to save.
// With no folder it forgets what has been unused for longest, once it is full.
func Open(folder string) *Map {
	m := &Map{folder: folder, pages: map[key]*page{}, wake: make(chan struct{}, 1), stop: make(chan struct{}), done: make(chan struct{})}
	go m.keep()
	return m
}

// Close saves what is new. Nothing may use the map afterwards.
func (m *Map) Close() {
	close(m.stop)
	<-m.done
}

// Paint records a cell, from a picture with a pixel for each tile.
func (m *Map) Paint(cell *image.RGBA) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for level := range Levels {
		if level > 0 {
			cell = shrink(cell)
		}
		for k, p := range m.under(level, cell.Rect) {
			if to := p.picture(k); !holds(to, cell) {
				draw.Draw(to, cell.Rect, cell, cell.Rect.Min, draw.Src)
				m.change(p)
			}
		}
	}
}

// Name replaces the places among some tiles.
func (m *Map) Name(tiles image.Rectangle, places []Place) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for level := range Levels {
		for k, p := range m.under(level, squares(tiles, level.PixelTiles())) {
			here := tiles.Intersect(k.tiles())
			next := slices.DeleteFunc(slices.Clone(p.places), func(old Place) bool { return old.At.In(here) })
			for _, place := range places {
				if place.At.In(here) && len(next) < maxPlaces {
					next = append(next, place)
				}
			}
			slices.SortFunc(next, func(a, b Place) int { return cmp.Or(a.At.Y-b.At.Y, a.At.X-b.At.X, cmp.Compare(a.Name, b.Name)) })
			if !slices.Equal(next, p.places) {
				p.places = next
				m.change(p)
			}
		}
	}
}

// Draw paints what is known of dst's bounds over it, and returns the places there.
// The rest is read in the background.
func (m *Map) Draw(dst *image.RGBA, level Level) (places []Place) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for k, p := range m.under(level, dst.Rect) {
		if p.pixels != nil {
			draw.Draw(dst, dst.Rect, p.picture(k), dst.Rect.Min, draw.Over)
		}
		for _, place := range p.places {
			if place.At.In(level.Tiles(dst.Rect)) {
				places = append(places, place)
			}
		}
	}
	return places
}

// Changes goes up whenever Draw might give something new.
func (m *Map) Changes() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.changes
}

func (m *Map) change(p *page) {
	p.unsaved = m.folder != ""
	m.changes++
}

// under yields the pages under some pixels, and asks for the files of any that are new.
func (m *Map) under(level Level, pixels image.Rectangle) iter.Seq2[key, *page] {
	return func(yield func(key, *page) bool) {
		r, now := squares(pixels, pagePixels), time.Now()
		for i := range r.Dx() * r.Dy() {
			k := key{level, r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))}
			p := m.pages[k]
			if p == nil {
				p = &page{loaded: m.folder == ""}
				m.add(k, p)
			}
			if p.usedAt = now; !yield(k, p) {
				return
			}
		}
	}
}

// shrink averages each square of four pixels by four.
func shrink(from *image.RGBA) *image.RGBA {
	const side = 4
	to := image.NewRGBA(squares(from.Rect, side))
	for i := range to.Pix {
		corner, sum := i/to.Stride*side*from.Stride+i%to.Stride/4*side*4+i%4, 0
		for j := range side * side {
			sum += int(from.Pix[corner+j/side*from.Stride+j%side*4])
		}
		to.Pix[i] = uint8(sum / (side * side))
	}
	return to
}

// holds reports whether a picture is already part of another.
func holds(whole, part *image.RGBA) bool {
	for y := part.Rect.Min.Y; y < part.Rect.Max.Y; y++ {
		if !bytes.HasPrefix(whole.Pix[whole.PixOffset(part.Rect.Min.X, y):], part.Pix[part.PixOffset(part.Rect.Min.X, y):][:4*part.Rect.Dx()]) {
			return false
		}
	}
	return true
}
