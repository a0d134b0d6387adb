package script

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"
)

// Args are the arguments of a [Function], numbered from 1. A method that finds the
// wrong thing fails the handler, and does not return.
type Args struct {
	s        *sandbox
	function string
}

// Fail stops the handler, and reports the line of the call.
func (a Args) Fail(format string, args ...any) {
	a.s.l.RaiseError("%s: %s", a.function, fmt.Sprintf(format, args...))
}

// Charge counts work that the function does against the call's steps.
func (a Args) Charge(steps int) { a.s.work(a.s.l, steps) }

// At returns an argument.
func (a Args) At(n int) Value { return Value{a, a.s.l.Get(n), n, ""} }

// Handle is short for a.At(n).Handle().
func (a Args) Handle(n int) Handle { return a.At(n).Handle() }

// Value is an argument, or a part of one.
type Value struct {
	args  Args
	value lua.LValue
	n     int
	field string
}

func (v Value) want(ok bool, format string, args ...any) {
	if !ok {
		v.args.Fail("%sargument %d must be %s", v.field, v.n, fmt.Sprintf(format, args...))
	}
}

// Given reports whether the value is not nil.
func (v Value) Given() bool { return v.value != lua.LNil }

// True reports whether the value is neither nil nor false.
func (v Value) True() bool { return lua.LVAsBool(v.value) }

// IsTable reports whether the value is a table.
func (v Value) IsTable() bool { return v.value.Type() == lua.LTTable }

// Encode returns any value that a state can hold, in up to limit bytes.
func (v Value) Encode(limit int) Encoded {
	if !v.Given() {
		return ""
	}
	e := encoder{v.args.s, "a value", limit, limit}
	return Encoded(e.value(v.value, 0))
}

// State returns a table, or nil, as a [Call] takes it.
func (v Value) State() string {
	if !v.Given() {
		return ""
	}
	v.want(v.IsTable(), "a table")
	return v.args.s.encode("state", v.value, MaxState)
}

// Handle returns a handle.
func (v Value) Handle() Handle {
	h, ok := handleOf(v.value)
	v.want(ok, "a handle")
	return h
}

// Number returns a number from lo to hi.
func (v Value) Number(lo, hi float64) float64 {
	n, ok := v.value.(lua.LNumber)
	if !ok || !(float64(n) >= lo && float64(n) <= hi) {
		v.want(false, "a number from %v to %v", lua.LNumber(lo), lua.LNumber(hi))
	}
	return float64(n)
}

// NumberOr is [Value.Number] for a value that can be left out.
func (v Value) NumberOr(absent, lo, hi float64) float64 {
	if !v.Given() {
		return absent
	}
	return v.Number(lo, hi)
}

// Whole returns a whole number from lo to hi, or absent for nil.
func (v Value) Whole(absent, lo, hi int) int {
	n := v.NumberOr(float64(absent), float64(lo), float64(hi))
	v.want(n == math.Trunc(n), "a whole number")
	return int(n)
}

// Text returns a string or a number as one line of valid UTF-8, of up to limit bytes.
func (v Value) Text(limit int) string {
	text := lua.LVAsString(v.value)
	if !lua.LVCanConvToString(v.value) || len(text) > limit {
		v.want(false, "text of up to %d bytes", limit)
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(text, "?"))
}

// TextOr is [Value.Text] for a value that can be left out.
func (v Value) TextOr(absent string, limit int) string {
	if !v.Given() {
		return absent
	}
	return v.Text(limit)
}

// Field returns a field of a table. Nil has no fields, and is no error.
func (v Value) Field(name string) Value {
	if v.Given() {
		table, ok := v.value.(*lua.LTable)
		v.want(ok, "a table")
		v.value = table.RawGetString(name)
	}
	v.field = name + " in "
	return v
}

// List returns the entries of a list of up to limit.
func (v Value) List(limit int) []Value {
	table, ok := v.value.(*lua.LTable)
	if !ok || table.Len() > limit {
		v.want(false, "a list of up to %d", limit)
	}
	list := make([]Value, table.Len())
	for i := range list {
		list[i] = Value{v.args, table.RawGetInt(i + 1), v.n, "each entry of "}
	}
	return list
}

func handleOf(value lua.LValue) (h Handle, ok bool) {
	if data, is := value.(*lua.LUserData); is {
		h, ok = data.Value.(Handle)
	}
	return h, ok
}

func (s *sandbox) toLua(value any) lua.LValue {
	switch v := value.(type) {
	case nil:
		return lua.LNil
	case bool:
		return lua.LBool(v)
	case int:
		return lua.LNumber(v)
	case float64:
		return lua.LNumber(v)
	case string:
		s.reserve(s.l, len(v))
		return s.made(v)
	case Handle:
		if s.handles[v] == nil {
			s.allocate(s.l, entryBytes)
			s.handles[v] = &lua.LUserData{Value: v, Metatable: lua.LNil}
		}
		return s.handles[v]
	case Encoded:
		return s.decodeValue(v)
	case []any:
		s.allocate(s.l, tableBytes+slotBytes*len(v))
		table := s.l.CreateTable(len(v), 0)
		for i, entry := range v {
			table.RawSetInt(i+1, s.toLua(entry))
		}
		return table
	case Fields:
		s.allocate(s.l, tableBytes+entryBytes*len(v))
		table := s.l.CreateTable(0, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			table.RawSetString(key, s.toLua(v[key]))
		}
		return table
	}
	panic(fmt.Sprintf("a script cannot be given a %T", value))
}
