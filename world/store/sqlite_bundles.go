package store

import (
	"time"

	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// bundleSQL works out the briefs of the bundle b: see 005_bundles.sql.
	bundleSQL = `(SELECT ifnull(group_concat(ifnull(i.brief, '` + noBrief + `' || i.ref || ' '), ''), '') FROM lying i
		WHERE i.space = b.space AND i.cell_x = b.cell_x AND i.cell_y = b.cell_y)`
	rebundleSQL = `UPDATE bundles AS b SET briefs = ` + bundleSQL + `
		WHERE id IN (SELECT id FROM bundles WHERE briefs IS NULL AND id > $1 ORDER BY id LIMIT $2) RETURNING id`

	// passRest keeps a cell that never stops changing from being bundled in every commit.
	passRest = 20 * time.Second
	// bundlesPerCommit bounds how much a confirmation is delayed.
	bundlesPerCommit = 16
	// bundlesPerStep keeps the write-ahead log small while a save opens.
	bundlesPerStep = 256
)

// bundler fills in stale bundles, in passes over all of them. A cell loads correctly
// without its bundle, but several times slower.
type bundler struct {
	// last is the ID that the pass under way has reached, and restUntil when the next may begin.
	last      int64
	restUntil time.Time
}

func (b *bundler) resting() bool { return time.Now().Before(b.restUntil) }

// finish runs a pass to its end, or to its first failure.
func (b *bundler) finish(conn connection) (err error) {
	for !b.resting() {
		err = b.advance(conn, bundlesPerStep)
	}
	return err
}

// advance fills in up to so many.
func (b *bundler) advance(conn connection, limit int) error {
	if b.resting() {
		return nil
	}
	var filled int
	err := conn.each(rebundleSQL, func(row scanner) error {
		var id int64
		err := row.Scan(&id)
		filled, b.last = filled+1, max(b.last, id)
		return err
	}, b.last, limit)
	if err != nil || filled != limit {
		*b = bundler{restUntil: time.Now().Add(passRest)}
	}
	return err
}

// bundles finds the cells that would load as other than their rows.
func (c *checker) bundles() error {
	return c.each(`
		SELECT space, cell_x, cell_y FROM bundles b WHERE briefs IS NOT NULL AND briefs <> `+bundleSQL+`
		UNION ALL SELECT * FROM (SELECT DISTINCT space, cell_x, cell_y FROM lying) c
		WHERE space + cell_x + cell_y IS NOT NULL
			AND NOT EXISTS (SELECT 1 FROM bundles b WHERE (b.space, b.cell_x, b.cell_y) = (c.space, c.cell_x, c.cell_y))`,
		func(row scanner) error {
			var space, x, y int64
			err := row.Scan(&space, &x, &y)
			c.fault("the bundle of cell %v does not match its instances: headless copy makes a save with new bundles",
				grid.Cell{Space: grid.Space(space), X: int32(x), Y: int32(y)})
			return err
		})
}
