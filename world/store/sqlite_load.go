package store

import (
	"errors"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// Taking a row from SQLite column by column costs several times what finding it does.
// So a cell's rows come as one value, made of their briefs: see 004_briefs.sql.
const (
	// SQLite now and then plans a query again for the value of a bare parameter.
	inCellSQL = `i.space = +$1 AND i.cell_x = +$2 AND i.cell_y = +$3`
	lyingSQL  = `FROM lying i WHERE ` + inCellSQL
	// briefsSQL also says which further queries would find anything. Things that were
	// made together have RefNums close together, so one look often rules out contents.
	briefsSQL = `SELECT ifnull(group_concat(i.brief, ''), '') AS briefs, count(*),
		CASE WHEN EXISTS (SELECT 1 FROM instances WHERE holder BETWEEN (SELECT min(i.ref) ` + lyingSQL + `) AND (SELECT max(i.ref) ` + lyingSQL + `))
			THEN EXISTS (SELECT 1 FROM lying i CROSS JOIN instances held WHERE ` + inCellSQL + ` AND held.holder = i.ref)
			ELSE FALSE END AS held,
		EXISTS (SELECT 1 FROM instances WHERE ref BETWEEN +$4 AND +$5) AS claimed ` + lyingSQL
	longRowsSQL = rowSQL + `i.x, i.y ` + lyingSQL + ` AND i.brief IS NULL`
)

var errBrief = errors.New("the index of cells does not match the instances")

// loadBriefs adds the rows in a cell that have briefs, and has finish read what is left.
// The query is still open meanwhile, which keeps its snapshot without a transaction.
func (l *loader) loadBriefs(c grid.Cell, finish func(unread) error) error {
	first := int64(ref.First(c))
	return l.conn.each(briefsSQL, func(row scanner) error {
		var briefs string
		var lying int64
		var left unread
		err := row.Scan(&briefs, &lying, &left.held, &left.claimed)
		if lying > 0 {
			l.rows = slices.Grow(*spareRows.Get().(*[]Row), int(lying))
		}
		for briefs != "" && err == nil {
			l.rows = append(l.rows, Row{Spot: grid.Spot{Space: c.Space}})
			briefs, err = l.rows[len(l.rows)-1].readBrief(briefs)
		}
		if err != nil {
			return err
		}
		if len(l.rows) < int(lying) {
			left.rowsSQL = longRowsSQL
		}
		return finish(left)
	}, int64(c.Space), int64(c.X), int64(c.Y), first, first+ref.PerCell-1)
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
