package grid

import (
	"fmt"
	"strconv"
	"strings"
)

// Space names the exterior or one interior. Its value is stored in saves.
type Space uint64

const (
	// Exterior is the endless outdoors.
	Exterior Space = 0
	// MaxDoors is how many generated interiors one exterior cell can lead to.
	MaxDoors = 1<<doorBits - 1
	// InteriorCells is the longest side of a generated interior, whose cells
	// count from (0, 0).
	InteriorCells = 4
	// AddressBits is the width of an [Address].
	AddressBits = 2*axisBits + doorBits

	axisBits = 20
	doorBits = 6
)

// Address packs an exterior cell and one of its doors, or 0 for the outdoors.
func Address(outside Cell, door int) uint64 {
	return uint64(outside.X+EdgeCells)<<(axisBits+doorBits) | uint64(outside.Y+EdgeCells)<<doorBits | uint64(door)
}

// SplitAddress is the inverse of [Address].
func SplitAddress(address uint64) (outside Cell, door int) {
	const axis = 1<<axisBits - 1
	x, y := int32(address>>(axisBits+doorBits)&axis), int32(address>>doorBits&axis)
	return Cell{Exterior, x - EdgeCells, y - EdgeCells}, int(address & MaxDoors)
}

// Interior names the generated interior behind a door, numbered from 1 to
// [MaxDoors], of an exterior cell.
func Interior(outside Cell, door int) Space { return Space(Address(outside, door)) }

// Door is the inverse of [Interior]. It reports false for any other space.
func (s Space) Door() (outside Cell, door int, ok bool) {
	outside, door = SplitAddress(uint64(s))
	return outside, door, door != 0 && s>>AddressBits == 0
}

// String returns "exterior", or "interior:X:Y:DOOR" for a generated interior.
func (s Space) String() string {
	if s == Exterior {
		return "exterior"
	}
	if outside, door, ok := s.Door(); ok {
		return fmt.Sprintf("interior:%d:%d:%d", outside.X, outside.Y, door)
	}
	return "space:" + strconv.FormatUint(uint64(s), 10)
}

// ParseSpace reads the name of the exterior or of a generated interior.
func ParseSpace(text string) (Space, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	if name == Exterior.String() {
		return Exterior, nil
	}
	var outside Cell
	var door int
	if _, err := fmt.Sscanf(name, "interior:%d:%d:%d", &outside.X, &outside.Y, &door); err == nil {
		// Printing it again catches trailing text and numbers out of range.
		if s := Interior(outside, door); s.String() == name {
			return s, nil
		}
	}
	return 0, fmt.Errorf("%q is not a space: write exterior or interior:X:Y:DOOR", text)
}
