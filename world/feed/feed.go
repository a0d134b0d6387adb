// Package feed is how a cell tells others what happens in it. A cell encodes
// each tick's changes once; clients and neighbouring regions apply them to a
// [Mirror].
package feed

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/farfield-engine/farfield/world/grid"
)

// ErrMalformed means that a feed breaks the rules of the format.
var ErrMalformed = errors.New("malformed feed")

// KeySpan is how many cells a player can watch along one axis before two of
// them would share a key.
const KeySpan = 16

const layerBytes = 2 * len(grid.Layer{})

// Key returns the number that stands for c in its feeds.
func Key(c grid.Cell) uint32 { return uint32(c.X&(KeySpan-1)*KeySpan | c.Y&(KeySpan-1)) }

// Cell returns the cell that opens.
func (o *Opening) Cell() grid.Cell { return grid.Cell{Space: grid.Space(o.Space), X: o.X, Y: o.Y} }

// PackTiles encodes layers for an [Opening].
func PackTiles(layers []grid.Layer) []byte {
	// Scratch space for the usual few layers stays off the heap.
	raw := slices.Grow(make([]byte, 0, 4*layerBytes), len(layers)*layerBytes)[:len(layers)*layerBytes]
	for i := range layers {
		out := (*[layerBytes]byte)(raw[i*layerBytes:])
		for j, tile := range &layers[i] {
			binary.LittleEndian.PutUint16(out[2*j:], uint16(tile))
		}
	}
	var scratch [5 * layerBytes]byte
	return append([]byte(nil), s2.EncodeSnappy(scratch[:0:len(scratch)], raw)...)
}

// UnpackTiles is the inverse of [PackTiles].
func UnpackTiles(packed []byte) ([]grid.Layer, error) {
	size, err := s2.DecodedLen(packed)
	if err != nil || size%layerBytes != 0 || size > grid.MaxLayers*layerBytes {
		return nil, ErrMalformed
	}
	raw, err := s2.Decode(nil, packed)
	if err != nil {
		return nil, ErrMalformed
	}
	layers := make([]grid.Layer, size/layerBytes)
	for i := range layers {
		for j := range layers[i] {
			layers[i][j] = grid.Tile(binary.LittleEndian.Uint16(raw[i*layerBytes+2*j:]))
		}
	}
	return layers, nil
}

// AppendSolids encodes solids for a [Feed].
func AppendSolids(dst []byte, solids *grid.Solids) []byte {
	for _, row := range solids {
		dst = binary.LittleEndian.AppendUint32(dst, row)
	}
	return dst
}
