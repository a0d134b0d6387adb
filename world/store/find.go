package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// MaxDepth is how many holders an instance may have above it.
const MaxDepth = 8

// Find streams the saved instances that match q, in no set order. An instance
// whose holders do not lead to the ground comes with an error, and the search
// can go on past it. Any other error ends the search.
//
// The loop may call the Reader. It should not dawdle, since the write-ahead log
// grows for as long as a search is open.
func (r *Reader) Find(ctx context.Context, q Query) iter.Seq2[Match, error] {
	return func(yield func(Match, error) bool) {
		if err := r.find(ctx, q, yield); err != nil {
			yield(Match{}, r.failedScan(ctx, err))
		}
	}
}

func (r *Reader) find(ctx context.Context, q Query, yield func(Match, error) bool) error {
	query, args := q.plan()
	var num, count, holder, root, space sql.NullInt64
	var record, name, ownerKey, owner sql.NullString
	var x, y sql.NullFloat64
	into := []any{&num, &record, &count, &name, &holder, &root, &space, &x, &y, &ownerKey, &owner}
	err := r.scan(ctx, r.db, query, func(rows scanner) error {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		m := Match{
			Ref: ref.Num(num.Int64), Record: record.String, Count: int(count.Int64), Name: name.String,
			Holder: ref.Num(holder.Int64), Owner: owner.String,
		}
		var fault error
		if space.Valid {
			m.Root, m.Spot = ref.Num(root.Int64), grid.Spot{Space: grid.Space(space.Int64), Pos: position(x, y)}
		} else {
			fault = fmt.Errorf("instance %v has no place in the world: run headless check", m.Ref)
		}
		matches := (q.Record == "" || q.Record == m.Record) &&
			(q.Owner == "" || q.Owner == ownerKey.String) &&
			(q.Within == nil || space.Valid && q.Within.contains(m.Spot))
		if matches && !yield(m, fault) {
			return errEnough
		}
		return nil
	}, args...)
	if errors.Is(err, errEnough) {
		return nil
	}
	return cmp.Or(ctx.Err(), err)
}

// errEnough ends a scan whose caller has left the loop.
var errEnough = errors.New("enough")

func (b *Bounds) contains(s grid.Spot) bool {
	return s.Space == b.Space &&
		s.Pos.X >= b.Rect.Min.X && s.Pos.X < b.Rect.Max.X && s.Pos.Y >= b.Rect.Min.Y && s.Pos.Y < b.Rect.Max.Y
}

// plan returns a query for the candidates that q's most selective field gives.
// The other fields are left to the caller, so that SQLite has one index to choose.
func (q Query) plan() (query string, args []any) {
	const fromTree, inTree = `tree CROSS JOIN instances h0`, `h0.ref = tree.ref`
	switch {
	case q.Ref != 0:
		return matchSQL(`instances h0`, `h0.ref = $1`), []any{int64(q.Ref)}
	case q.Owner != "":
		return treeSQL(`SELECT ref, 0 FROM characters WHERE key = $1`) + matchSQL(fromTree, inTree), []any{q.Owner}
	case q.Within != nil:
		const inCells = `SELECT ref, 0 FROM instances WHERE holder IS NULL
			AND space = $1 AND cell_x BETWEEN $2 AND $3 AND cell_y BETWEEN $4 AND $5 AND record `
		roots := inCells + `<> '` + playerRecord + `' UNION ALL ` + inCells + `= '` + playerRecord + `'`
		rect := q.Within.Rect
		return treeSQL(roots) + matchSQL(fromTree, inTree),
			[]any{int64(q.Within.Space), cellAt(rect.Min.X), cellAt(rect.Max.X), cellAt(rect.Min.Y), cellAt(rect.Max.Y)}
	case q.Record != "":
		return matchSQL(`instances h0`, `h0.record = $1`), []any{q.Record}
	}
	return matchSQL(`instances h0`, `TRUE`), nil
}

// cellAt returns the cell coordinate of a bound, which may be infinite.
func cellAt(tiles float64) int64 {
	return int64(min(max(math.Floor(tiles/grid.CellTiles), math.MinInt32), math.MaxInt32))
}

// treeSQL defines tree as some roots and all that they hold.
func treeSQL(roots string) string {
	return fmt.Sprintf(`WITH RECURSIVE tree (ref, depth) AS (%s UNION ALL
		SELECT held.ref, tree.depth + 1 FROM tree JOIN instances held ON held.holder = tree.ref WHERE tree.depth < %d) `,
		roots, MaxDepth)
}

// matchSQL selects the columns of a [Match] for each live row h0.
func matchSQL(from, where string) string {
	outermost := "h0.ref"
	for depth := 1; depth <= MaxDepth; depth++ {
		outermost = fmt.Sprintf("h%d.ref, %s", depth, outermost)
	}
	return `SELECT h0.ref, h0.record, h0.count, h0.name, h0.holder, root.ref, root.space, root.x, root.y, c.key, c.name
		FROM ` + from + holdersSQL() + `
		LEFT JOIN instances root ON root.ref = coalesce(` + outermost + `)
		LEFT JOIN characters c ON c.ref = root.ref AND h0.holder IS NOT NULL
		WHERE h0.record IS NOT NULL AND ` + where
}

// holdersSQL joins a row h0 to its holder h1, that one's holder h2, and so on.
// Unlike recursion, a fixed chain needs no temporary table and ends on a cycle.
func holdersSQL() string {
	var joins strings.Builder
	for depth := 1; depth <= MaxDepth; depth++ {
		fmt.Fprintf(&joins, " LEFT JOIN instances h%d ON h%[1]d.ref = h%d.holder", depth, depth-1)
	}
	return joins.String()
}
