package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// Taking a row from SQLite column by column costs several times what finding it does.
// So a cell's rows come as one value, made of their briefs: see 004_briefs.sql and 005_bundles.sql.
const (
	// noBrief and a RefNum stand for a row that has none.
	noBrief = "?"
	// longRowsSQL takes RefNums as a JSON array.
	longRowsSQL = rowSQL + `i.x, i.y FROM json_each($1) long CROSS JOIN instances i ON i.ref = long.value`
)

// briefsSQL asks about several cells, since each query has a cost of its own. It takes the
// ordinal, space, x and y of each.
func briefsSQL(cells int) string {
	return `SELECT c.column1 AS ordinal, iif(b.id IS NULL, '', ifnull(b.briefs, ` + bundleSQL + `)) AS briefs
		FROM (VALUES (?, ?, ?, ?)` + strings.Repeat(`, (?, ?, ?, ?)`, cells-1) + `) c
		LEFT JOIN bundles b ON b.space = c.column2 AND b.cell_x = c.column3 AND b.cell_y = c.column4`
}

var errBrief = errors.New("the bundle of a cell is malformed")

// eachBriefed is [eachLying] for SQLite.
func eachBriefed(conn connection, queries []CellQuery, take func([]Row) error) error {
	args := make([]any, 0, 4*len(queries))
	for i, q := range queries {
		args = append(args, int64(i), int64(q.Cell.Space), int64(q.Cell.X), int64(q.Cell.Y))
	}
	var ordinal, next int64
	var briefs string
	return conn.each(briefsSQL(len(queries)), func(row scanner) error {
		// An ORDER BY would have SQLite read them all before it gave the first.
		if err := row.Scan(&ordinal, &briefs); err != nil || ordinal != next {
			return cmp.Or(err, errBrief)
		}
		next++
		l := loader{conn: conn}
		if err := l.loadBriefed(queries[ordinal].Cell, briefs); err != nil {
			return err
		}
		return take(l.rows)
	}, args...)
}

// loadBriefed adds the rows on a cell's ground, given their briefs.
func (l *loader) loadBriefed(c grid.Cell, briefs string) (err error) {
	var long []int64
	if briefs != "" {
		l.rows = *spareRows.Get().(*[]Row)
	}
	for briefs != "" && err == nil {
		if rest, isLong := strings.CutPrefix(briefs, noBrief); isLong {
			num, rest, ok := cutNumber(rest)
			if !ok {
				return errBrief
			}
			briefs, long = rest, append(long, num)
			continue
		}
		l.rows = append(l.rows, Row{Spot: grid.Spot{Space: c.Space}})
		briefs, err = l.rows[len(l.rows)-1].readBrief(briefs)
	}
	if err != nil || len(long) == 0 {
		return err
	}
	list, _ := json.Marshal(long) // They are numbers.
	return l.loadLying(c.Space, longRowsSQL, string(list))
}

// readBrief fills in r from the first of some briefs, and returns the rest.
func (r *Row) readBrief(briefs string) (rest string, err error) {
	var numbers [8]int64
	for i := range numbers {
		var ok bool
		if numbers[i], briefs, ok = cutNumber(briefs); !ok {
			return "", errBrief
		}
	}
	var texts [3]string
	for i, length := range numbers[5:] {
		if length < 0 || length > int64(len(briefs)) {
			return "", errBrief
		}
		texts[i], briefs = briefs[:length], briefs[length:]
	}
	r.Ref, r.Count, r.PlacedAt = ref.Num(numbers[0]), int(numbers[1]), tick.Tick(numbers[2])
	r.Spot.Pos = motion.At(numbers[3], numbers[4])
	// A name stays in memory with its instance, and must not keep all the briefs there.
	r.Record, r.Name = texts[0], strings.Clone(texts[1])
	if texts[2] != "" {
		r.State = []byte(texts[2])
	}
	return briefs, nil
}

// cutNumber reads a number and the space after it, in a third of the time that
// package strconv takes.
func cutNumber(text string) (number int64, rest string, ok bool) {
	digits, negative := strings.CutPrefix(text, "-")
	end := 0
	for ; end < len(digits) && digits[end]-'0' <= 9; end++ {
		number = number*10 + int64(digits[end]-'0')
	}
	if negative {
		number = -number
	}
	rest, ok = strings.CutPrefix(digits[end:], " ")
	return number, rest, ok
}
