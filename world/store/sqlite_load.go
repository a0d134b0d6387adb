package store

import (
	"errors"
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
	lyingSQL    = `FROM lying i WHERE i.space = +$1 AND i.cell_x = +$2 AND i.cell_y = +$3`
	briefsSQL   = `SELECT ifnull(group_concat(ifnull(i.brief, '` + noBrief + `'), ''), '') AS briefs ` + lyingSQL
	longRowsSQL = rowSQL + `i.x, i.y ` + lyingSQL + ` AND i.brief IS NULL`
	// noBrief stands for a row that has none.
	noBrief = "?"
)

var errBrief = errors.New("the index of cells does not match the instances")

// loadBriefs adds the rows in a cell that have briefs, and reports whether there are others.
func (l *loader) loadBriefs(c grid.Cell) (others bool, err error) {
	var briefs string
	err = l.conn.each(briefsSQL, func(row scanner) error { return row.Scan(&briefs) }, int64(c.Space), int64(c.X), int64(c.Y))
	if briefs != "" {
		l.rows = *spareRows.Get().(*[]Row)
	}
	for briefs != "" && err == nil {
		if rest, long := strings.CutPrefix(briefs, noBrief); long {
			briefs, others = rest, true
			continue
		}
		l.rows = append(l.rows, Row{Spot: grid.Spot{Space: c.Space}})
		briefs, err = l.rows[len(l.rows)-1].readBrief(briefs)
	}
	return others, err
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
