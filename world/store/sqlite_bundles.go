package store

import (
	"time"

	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// bundleSQL works out the briefs of the bundle s: see 005_bundles.sql.
	bundleSQL = `(SELECT ifnull(group_concat(ifnull(i.brief, '` + noBrief + `'), ''), '') FROM lying i
		WHERE i.space = s.space AND i.cell_x = s.cell_x AND i.cell_y = s.cell_y)`
	rebundleSQL = `UPDATE bundles AS s SET briefs = ` + bundleSQL + `
		WHERE id IN (SELECT id FROM bundles WHERE briefs IS NULL AND id > $1 ORDER BY id LIMIT $2) RETURNING id`

	// passRest keeps a cell that never stops changing from being bundled in every commit.
	passRest = 20 * time.Second
	// bundlesPerCommit bounds how much a confirmation is delayed.
	bundlesPerCommit = 16
)

// bundler fills in stale bundles, in passes over all of them. A cell loads correctly
// without its bundle, but several times slower.
type bundler struct {
	// last is the ID that the pass under way has reached, and restUntil when the next may begin.
	last      int64
	restUntil time.Time
}

// advance fills in up to so many, or all if that is negative.
func (s *bundler) advance(conn connection, limit int) error {
	if time.Now().Before(s.restUntil) {
		return nil
	}
	var filled int
	err := conn.each(rebundleSQL, func(row scanner) error {
		var id int64
		err := row.Scan(&id)
		filled, s.last = filled+1, max(s.last, id)
		return err
	}, s.last, limit)
	if err != nil || filled != limit {
		*s = bundler{restUntil: time.Now().Add(passRest)}
	}
	return err
}

// bundles finds the cells that would load as other than their rows.
func (c *checker) bundles() error {
	return c.each(`
		SELECT space, cell_x, cell_y FROM bundles s WHERE briefs IS NOT NULL AND briefs <> `+bundleSQL+`
		UNION ALL SELECT * FROM (
			SELECT DISTINCT space, cell_x, cell_y FROM lying WHERE space + cell_x + cell_y IS NOT NULL
			EXCEPT SELECT space, cell_x, cell_y FROM bundles)`,
		func(row scanner) error {
			var space, x, y int64
			err := row.Scan(&space, &x, &y)
			c.fault("the bundle of cell %v does not match its instances", grid.Cell{Space: grid.Space(space), X: int32(x), Y: int32(y)})
			return err
		})
}
