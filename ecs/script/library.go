package script

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// library returns the globals that every script has. It takes from gopher-lua only
// functions that do a fixed amount of work, and names each.
func (s *sandbox) library() *lua.LTable {
	l := s.l
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenMath, lua.OpenString} {
		l.Push(l.NewFunction(open))
		l.Call(0, 0)
	}
	pick := func(from lua.LValue, names string, own map[string]lua.LGFunction) *lua.LTable {
		table := l.SetFuncs(l.NewTable(), own)
		for name := range strings.FieldsSeq(names) {
			table.RawSetString(name, l.GetField(from, name))
		}
		return table
	}
	next := l.NewFunction(s.next)
	globals := pick(l.G.Global, "assert ipairs select type", map[string]lua.LGFunction{
		checkedConcat: s.concat, checkedSet: s.assign, checkedKey: s.key, checkedTable: s.table, checkedClosure: s.closure,
		checkedModulo: s.operator("mod", s.modulo), "tonumber": s.tonumber,
		"error": raise, "tostring": s.tostring, "unpack": s.unpack, "next": s.next,
		"pairs": func(l *lua.LState) int {
			table := l.CheckTable(1)
			l.Push(next)
			l.Push(table)
			return 2
		},
	})
	text := pick(l.GetGlobal("string"), "len sub", s.stringFunctions())
	l.SetMetatable(lua.LString(""), l.SetFuncs(s.indexing(text), s.stringArithmetic()))
	numeric := map[string]lua.LGFunction{"fmod": s.operator("fmod", s.remainder)}
	for name := range strings.FieldsSeq("abs acos asin atan atan2 ceil cos deg exp floor log max min modf pow rad sin sqrt tan") {
		numeric[name] = s.numeric(l.GetField(l.GetGlobal("math"), name).(*lua.LFunction).GFunction)
	}
	for name, functions := range map[string]*lua.LTable{
		"string": text,
		"table":  pick(nil, "", s.tableFunctions()),
		"math":   pick(l.GetGlobal("math"), "huge pi", numeric),
	} {
		// Unlike a table, userdata cannot be written to.
		globals.RawSetString(name, &lua.LUserData{Metatable: s.indexing(functions)})
	}
	return globals
}

// indexing returns a metatable that looks up what is missing in a table.
func (s *sandbox) indexing(table *lua.LTable) *lua.LTable {
	meta := s.l.CreateTable(0, 1)
	meta.RawSetString("__index", table)
	return meta
}

func (s *sandbox) closure(l *lua.LState) int {
	s.allocate(l, closureBytes)
	return l.GetTop()
}

func raise(l *lua.LState) int {
	l.RaiseError("%s", describe(l.Get(1)))
	return 0
}

func (s *sandbox) tostring(l *lua.LState) int {
	l.Push(s.toLua(describe(l.CheckAny(1))))
	return 1
}

// describe is tostring without the addresses.
func describe(value lua.LValue) string {
	if h, ok := handleOf(value); ok {
		return "@" + strconv.FormatUint(uint64(h), 10)
	}
	switch value.Type() {
	case lua.LTNil, lua.LTBool, lua.LTNumber, lua.LTString:
		return value.String()
	default:
		return value.Type().String()
	}
}
