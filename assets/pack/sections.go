package pack

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"
	"maps"
	"slices"

	"github.com/farfield-engine/farfield/world/grid"
)

// A compiled map is a table in order of key, and then the sections. A row has a
// key, an offset, a length, the section's checksum and its own, so one cell can be
// found and trusted without reading the rest.
const rowBytes = 8 + 8 + 4 + 4 + 4

var errDamaged = errors.New("a compiled map is damaged")

// key names a section.
type key uint64

const (
	planKey key = iota
	faultsKey

	thingsKind key = 1 << 60
	groundKind key = 2 << 60
	// objectKind, with an object's id, has the key of the things that it is among.
	objectKind key = 3 << 60
)

func cellKey(kind key, cell image.Point) key {
	return kind | key(cell.Y+grid.EdgeCells)<<24 | key(cell.X+grid.EdgeCells)
}

func joinSections(sections map[key][]byte) []byte {
	order := binary.LittleEndian
	keys, end := slices.Sorted(maps.Keys(sections)), len(sections)*rowBytes
	var file []byte
	for _, k := range keys {
		data, row := sections[k], len(file)
		file = order.AppendUint64(order.AppendUint64(file, uint64(k)), uint64(end))
		file = order.AppendUint32(order.AppendUint32(file, uint32(len(data))), crc32.ChecksumIEEE(data))
		file = order.AppendUint32(file, crc32.ChecksumIEEE(file[row:]))
		end += len(data)
	}
	file = slices.Grow(file, end-len(file))
	for _, k := range keys {
		file = append(file, sections[k]...)
	}
	return file
}

// table reads a compiled map.
type table struct {
	file io.ReaderAt
	rows int
}

func (t table) row(index int) (row [rowBytes]byte, k key, err error) {
	_, err = t.file.ReadAt(row[:], int64(index)*rowBytes)
	if err != nil || crc32.ChecksumIEEE(row[:rowBytes-4]) != binary.LittleEndian.Uint32(row[rowBytes-4:]) {
		return row, 0, errDamaged
	}
	return row, key(binary.LittleEndian.Uint64(row[:])), nil
}

// first returns the first section with a key from low up to and including high.
// The data is nil if there is none.
func (t table) first(low, high key) (key, []byte, error) {
	var found [rowBytes]byte
	foundKey := high + 1
	for from, to := 0, t.rows; from < to && foundKey != low; {
		middle := (from + to) / 2
		switch row, k, err := t.row(middle); {
		case err != nil:
			return 0, nil, err
		case k < low:
			from = middle + 1
		default:
			found, foundKey, to = row, k, middle
		}
	}
	if foundKey > high {
		return 0, nil, nil
	}
	order := binary.LittleEndian
	data := make([]byte, order.Uint32(found[16:]))
	if _, err := t.file.ReadAt(data, int64(order.Uint64(found[8:]))); err != nil || crc32.ChecksumIEEE(data) != order.Uint32(found[20:]) {
		return 0, nil, errDamaged
	}
	return foundKey, data, nil
}
