package operator

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
)

func errPlace(text string) error {
	return fmt.Errorf("%.60q is neither a place nor a player who is online: write a place like 120,-40 or 16,19@interior:0:0:6", text)
}

// ParseSpot reads X,Y in tiles of the exterior, or X,Y@SPACE.
func ParseSpot(text string) (spot grid.Spot, err error) {
	pair, space, indoors := strings.Cut(text, "@")
	if indoors {
		if spot.Space, err = grid.ParseSpace(space); err != nil {
			return grid.Spot{}, err
		}
	}
	before, after, _ := strings.Cut(pair, ",")
	x, errX := strconv.ParseFloat(strings.TrimSpace(before), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(after), 64)
	if inRange := max(math.Abs(x), math.Abs(y)) <= grid.EdgeTiles; errX != nil || errY != nil || !inRange {
		return grid.Spot{}, fmt.Errorf("%.60q is not a place: write two numbers of up to %d, like 120,-40 or 2,1@interior:0:0:6", text, grid.EdgeTiles)
	}
	spot.Pos = gmath.Vec{X: x, Y: y}
	return spot, nil
}

// ParseCell is [ParseSpot] for whole numbers of cells.
func ParseCell(text string) (grid.Cell, error) {
	spot, err := ParseSpot(text)
	if err == nil && spot.Pos != spot.Pos.Rounded() {
		err = fmt.Errorf("%.60q is not a cell: write whole numbers, which are a place's tiles divided by %d and rounded down", text, grid.CellTiles)
	}
	return grid.Cell{Space: spot.Space, X: int32(spot.Pos.X), Y: int32(spot.Pos.Y)}, err
}

func (d *Desk) spotName(spot grid.Spot) string {
	x, y := grid.TileAt(spot.Pos)
	return d.placeName(x, y, spot.Space)
}

func (d *Desk) cellName(cell grid.Cell) string {
	return d.placeName(int(cell.X), int(cell.Y), cell.Space)
}

func (d *Desk) placeName(x, y int, space grid.Space) string {
	if space == grid.Exterior {
		return fmt.Sprintf("%d,%d", x, y)
	}
	return fmt.Sprintf("%d,%d@%s", x, y, d.Server().SpaceName(space))
}
