package grid

import (
	"crypto/sha256"
	"encoding/binary"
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
	// named marks the space of an authored interior.
	named Space = 1 << 62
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

// MapPrefix and a map's name are how people write an authored interior.
const MapPrefix = "map:"

// Named returns the space of the authored interior with a name. It is the same in
// every save, so a client can work it out.
func Named(name string) Space {
	sum := sha256.Sum256([]byte(name))
	return named | Space(binary.BigEndian.Uint64(sum[:]))&(named-1)
}

// Authored reports whether s is one that [Named] returns.
func (s Space) Authored() bool { return s&named != 0 }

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

// ParseSpace reads the name of the exterior or of an interior.
func ParseSpace(text string) (Space, error) {
	if name, ok := strings.CutPrefix(strings.TrimSpace(text), MapPrefix); ok && name != "" {
		return Named(name), nil
	}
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
	return 0, fmt.Errorf("%q is not a space: write exterior, interior:X:Y:DOOR or map:NAME", text)
}
