package grid

// Tile is an index into the content's tile set. Zero draws nothing.
type Tile uint16

// MaxLayers is how many layers of tiles a cell can have.
const MaxLayers = 16

// Layer is one layer of a cell's tiles, row by row.
type Layer [CellTiles * CellTiles]Tile

// At returns a tile. Like every method in this file it takes coordinates in
// the space or in the cell alike.
func (l *Layer) At(x, y int) Tile { return l[inCell(y)*CellTiles+inCell(x)] }

// Set replaces a tile.
func (l *Layer) Set(x, y int, t Tile) { l[inCell(y)*CellTiles+inCell(x)] = t }

// Solids marks the tiles of a cell that block movement, a row to a word.
type Solids [CellTiles]uint32

// At reports whether a tile is solid.
func (s *Solids) At(x, y int) bool { return s[inCell(y)]>>inCell(x)&1 != 0 }

// Set makes a tile solid.
func (s *Solids) Set(x, y int) { s[inCell(y)] |= 1 << inCell(x) }

// Clear makes a tile free.
func (s *Solids) Clear(x, y int) { s[inCell(y)] &^= 1 << inCell(x) }

func inCell(tile int) uint { return uint(tile & (CellTiles - 1)) }
