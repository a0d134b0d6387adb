package script

import (
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A state is saved as text in this form, with each table's entries sorted:
//
//	{"lit"=true,"mark"=@1234,"route"={1="Ash",2=0.5,},}

// Encoded is one value in that form, for a later call to be given. Empty is nil.
type Encoded string

// Quote encodes a string.
func Quote(text string) Encoded { return Encoded(strconv.Quote(text)) }

// encoder writes one state.
type encoder struct {
	*sandbox
	what string
	// room is how many more bytes it can take.
	room, limit int
}

func (s *sandbox) encode(what string, state lua.LValue, limit int) string {
	if state.Type() != lua.LTTable {
		s.l.RaiseError("%s must stay a table", what)
	}
	e := encoder{s, what, limit, limit}
	if text := e.value(state, 0); text != "{}" {
		return text
	}
	return ""
}

func (e *encoder) spend(text string) string {
	if e.room -= len(text); e.room < 0 {
		e.l.RaiseError("%s can be at most %d bytes: keep less in it", e.what, e.limit)
	}
	return text
}

func (e *encoder) value(value lua.LValue, depth int) string {
	e.work(e.l, 4)
	switch v := value.(type) {
	case lua.LBool:
		return e.spend(v.String())
	case lua.LString:
		return e.spend(strconv.Quote(string(v)))
	case lua.LNumber:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			e.l.RaiseError("%s cannot hold a number that is not finite", e.what)
		}
		e.work(e.l, conversionSteps(float64(v))) // What is too costly to read must not be written.
		return e.spend(strconv.FormatFloat(float64(v), 'g', -1, 64))
	case *lua.LTable:
		return e.table(v, depth+1)
	}
	h, ok := handleOf(value)
	if !ok {
		e.l.RaiseError("%s cannot hold a %s: only booleans, numbers, strings, handles and tables", e.what, value.Type())
	}
	return e.spend("@" + strconv.FormatUint(uint64(h), 10))
}

func (e *encoder) table(table *lua.LTable, depth int) string {
	if depth > MaxNesting {
		e.l.RaiseError("%s can nest tables only %d deep, and none inside itself", e.what, MaxNesting)
	}
	e.work(e.l, e.weight*8)
	var entries []string
	table.ForEach(func(key, value lua.LValue) {
		if key.Type() == lua.LTTable {
			e.l.RaiseError("%s cannot have a table as a key", e.what)
		}
		entries = append(entries, e.value(key, depth)+e.spend("=")+e.value(value, depth)+e.spend(","))
	})
	slices.Sort(entries)
	return e.spend("{") + strings.Join(entries, "") + e.spend("}")
}

// decoder reads one state. Its text is what is left.
type decoder struct {
	*sandbox
	text string
}

func (s *sandbox) decode(text string) *lua.LTable {
	if text == "" {
		return s.l.CreateTable(0, 1)
	}
	d := decoder{s, text}
	d.need(len(text) <= MaxState && d.skip("{"))
	table := d.table(1)
	d.need(d.text == "")
	return table
}

func (s *sandbox) decodeValue(text Encoded) lua.LValue {
	if text == "" {
		return lua.LNil
	}
	return (&decoder{s, string(text) + ","}).value(0)
}

func (d *decoder) need(ok bool) {
	if !ok {
		d.l.RaiseError("the saved state is damaged: restore the save from a backup, or replace this instance")
	}
}

func (d *decoder) skip(prefix string) (found bool) {
	d.text, found = strings.CutPrefix(d.text, prefix)
	return found
}

func (d *decoder) table(depth int) *lua.LTable {
	d.need(depth <= MaxNesting)
	d.allocate(d.l, entryBytes)
	table := d.l.CreateTable(0, 1)
	for !d.skip("}") {
		key := d.value(depth)
		d.need(key.Type() != lua.LTTable && d.skip("="))
		d.set(table, key, d.value(depth))
		d.need(d.skip(","))
	}
	return table
}

func (d *decoder) value(depth int) lua.LValue {
	switch {
	case d.skip("{"):
		return d.table(depth + 1)
	case d.skip("true"):
		return lua.LTrue
	case d.skip("false"):
		return lua.LFalse
	case d.skip("@"):
		h, err := strconv.ParseUint(d.word(), 10, 64)
		d.need(err == nil)
		return d.toLua(Handle(h))
	case strings.HasPrefix(d.text, `"`):
		quoted, _ := strconv.QuotedPrefix(d.text)
		text, err := strconv.Unquote(quoted)
		d.need(err == nil && d.skip(quoted))
		return d.toLua(text)
	}
	n, err := strconv.ParseFloat(d.word(), 64)
	d.need(err == nil && !math.IsNaN(n) && !math.IsInf(n, 0))
	d.work(d.l, conversionSteps(n))
	return lua.LNumber(n)
}

func (d *decoder) word() (word string) {
	end := strings.IndexAny(d.text, "=,")
	d.need(end > 0)
	word, d.text = d.text[:end], d.text[end:]
	return word
}
