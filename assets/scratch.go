package assets

import (
	"slices"

	"github.com/farfield-engine/farfield/world/grid"
)

// Scratch is memory that is lent to [Generator.Land]. A server packs a cell's layers at
// once, and would otherwise make more garbage of them than of all else in the cell.
// The zero Scratch is ready, for one goroutine to use.
type Scratch struct{ layers []grid.Layer }

// Layers returns n blank layers, which last until [Scratch.Reset]. Those of a nil Scratch
// last for ever.
func (s *Scratch) Layers(n int) []grid.Layer {
	if s == nil {
		return make([]grid.Layer, n)
	}
	lent := len(s.layers)
	s.layers = slices.Grow(s.layers, n)[:lent+n]
	clear(s.layers[lent:])
	return slices.Clip(s.layers[lent:])
}

// Reset takes back all that was lent.
func (s *Scratch) Reset() { s.layers = s.layers[:0] }
