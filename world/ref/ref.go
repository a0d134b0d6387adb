// Package ref defines the RefNum, the number that an instance keeps for life.
package ref

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/farfield-engine/farfield/world/grid"
)

// Num is a RefNum. No two instances of a world ever have the same one. Zero
// means none.
type Num uint64

// Kind says where an instance came from. It is the top two bits of a RefNum.
type Kind uint8

const (
	// Made instances were created in play, and are numbered by a counter.
	Made Kind = iota
	// Generated instances are numbered by their home cell and their order in it.
	Generated
	// Authored instances are numbered by a map and an object in it.
	Authored
)

const (
	// PerCell is how many instances a generator can put in one cell.
	PerCell = 1 << 12
	// PerObject is how many RefNums an authored object has: its own, and then those
	// for its contents.
	PerObject = 1 << itemBits
	// MaxMap is the highest number of a map.
	MaxMap = 1<<(kindShift-mapShift) - 1

	itemBits  = 12
	mapShift  = itemBits + 32
	kindShift = 62
	indexBits = 16
)

// Kind returns where the instance came from.
func (n Num) Kind() Kind { return Kind(n >> kindShift) }

// First returns the RefNum of the first instance generated in home. The
// others follow it, up to [PerCell] in all.
func First(home grid.Cell) Num {
	address, index := uint64(home.Space), uint64(home.Y*grid.InteriorCells+home.X)*PerCell
	if home.Space == grid.Exterior {
		address, index = grid.Address(home, 0), 0
	}
	return Num(uint64(Generated)<<kindShift | address<<indexBits | index)
}

// Home returns the cell that a generated instance came from.
func (n Num) Home() grid.Cell {
	outside, door := grid.SplitAddress(uint64(n) >> indexBits)
	if door == 0 {
		return outside
	}
	part := int32(n & (1<<indexBits - 1) / PerCell)
	return grid.Cell{Space: grid.Interior(outside, door), X: part % grid.InteriorCells, Y: part / grid.InteriorCells}
}

// OfObject returns the RefNum of an authored object, or of an item in it.
func OfObject(mapNumber, object uint32, item uint16) Num {
	return Num(Authored)<<kindShift | Num(mapNumber)<<mapShift | Num(object)<<itemBits | Num(item)
}

// Object returns the map and the object that an authored instance came from.
func (n Num) Object() (mapNumber, object uint32) {
	return uint32(n>>mapShift) & MaxMap, uint32(n >> itemBits)
}

// String returns n in decimal.
func (n Num) String() string { return strconv.FormatUint(uint64(n), 10) }

// Parse is the inverse of [Num.String].
func Parse(text string) (Num, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil || n == 0 {
		return 0, fmt.Errorf("%q is not a RefNum: write it as a positive whole number, as find prints it", text)
	}
	return Num(n), nil
}
