package grid

// Square is a block of tiles. It includes its maximum.
type Square struct{ MinX, MinY, MaxX, MaxY int }

// Square returns the tiles of the spot's cell that are within some of the spot's own,
// along each axis.
func (s Spot) Square(tiles int) Square {
	x, y := TileAt(s.Pos)
	west, north := TileAt(s.Cell().Origin())
	return Square{max(x-tiles, west), max(y-tiles, north), min(x+tiles, west+CellTiles-1), min(y+tiles, north+CellTiles-1)}
}

// Has reports whether a tile is in the square.
func (s Square) Has(x, y int) bool { return x >= s.MinX && x <= s.MaxX && y >= s.MinY && y <= s.MaxY }
