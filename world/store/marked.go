package store

import (
	"context"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// The RefNums of a column of cells are consecutive, with those of its interiors between them.
const markedSQL = `
	SELECT DISTINCT cell_x, cell_y, 0::BIGINT FROM instances
	WHERE space = 0 AND cell_x = ANY ($1) AND cell_y >= $2 AND cell_y < $3 AND holder IS NULL AND record <> '` + playerRecord + `'
	UNION ALL
	SELECT 0, 0, cell FROM unnest($4::BIGINT[]) first, LATERAL (
		SELECT DISTINCT ref - ref % $6 AS cell FROM instances WHERE ref >= first AND ref < first + $5) generated`

// Marked returns the cells of an area of the exterior for which [Reader.Cells] would find
// anything but authored objects, some perhaps twice. It needs PostgreSQL, where it saves a
// round trip for each of the others.
func (r *Reader) Marked(ctx context.Context, area grid.Area) (cells []grid.Cell, err error) {
	var columns, firsts []int64
	for x := area.MinX; x < area.MaxX; x++ {
		columns, firsts = append(columns, int64(x)), append(firsts, int64(ref.First(grid.Cell{X: x, Y: area.MinY})))
	}
	span := int64(ref.First(grid.Cell{X: area.MinX, Y: area.MaxY - 1})) + ref.PerCell - firsts[0]
	err = r.read(ctx, func(conn connection) error {
		return conn.each(markedSQL, func(row scanner) error {
			var cell grid.Cell
			var generated int64
			err := row.Scan(&cell.X, &cell.Y, &generated)
			if generated != 0 {
				cell = ref.Num(generated).Home()
			}
			if area.Contains(cell) {
				cells = append(cells, cell)
			}
			return err
		}, columns, int64(area.MinY), int64(area.MaxY), firsts, span, int64(ref.PerCell))
	})
	return cells, err
}
