package mural

import (
	"image"

	"github.com/farfield-engine/farfield/world/grid"
)

// Loaded reports whether a cell's scenery has been prepared, and can be painted whole.
func (m *Mural) Loaded(id grid.Cell) bool { return m.cells[id] != nil && m.load(m.cells[id]) }

// Sketch paints some tiles of a space onto dst, at a pixel for each. It ends the
// last [Layout].
func (m *Mural) Sketch(dst *image.RGBA, space grid.Space, tiles image.Rectangle) {
	layout := m.Lay(View{Space: space, Screen: tiles, Tile: 1}, 0)
	for _, g := range layout.Grounds {
		g.Paint(dst)
	}
	for _, marks := range [...][]Mark{layout.Below, layout.Among, layout.Above} {
		m.Paint(dst, marks...)
	}
}
