package script

import (
	"math"
	"sort"

	lua "github.com/yuin/gopher-lua"
)

// maxUnpacked is how many values unpack can return.
const maxUnpacked = 200

func (s *sandbox) tableFunctions() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{"insert": s.insert, "remove": s.remove, "sort": s.sort, "concat": s.joinList}
}

// index returns the place that a key has in a table's list, or zero. gopher-lua fills
// the list up to any such key, so one store could take a gigabyte.
func (s *sandbox) index(key lua.LValue) int {
	n, ok := key.(lua.LNumber)
	if !ok || n < 1 || float64(n) != math.Trunc(float64(n)) {
		return 0
	}
	if n > MaxIndex {
		s.l.RaiseError("a whole number above %d cannot be a key: use tostring(n)", MaxIndex)
	}
	s.sawList(int(n))
	return int(n)
}

func (s *sandbox) set(table *lua.LTable, key, value lua.LValue) {
	if value == lua.LNil {
		if table.RawGet(key) == lua.LNil {
			return
		}
		s.holes++
	} else if table.RawGet(key) == lua.LNil {
		if i := s.index(key); i > 0 {
			s.allocate(s.l, slotBytes*max(i-table.Len(), 1))
		} else {
			s.allocate(s.l, entryBytes)
		}
	}
	s.l.RawSet(table, key, value)
}

func (s *sandbox) assign(l *lua.LState) int {
	table, ok := l.Get(1).(*lua.LTable)
	if !ok {
		l.RaiseError("cannot set %.40q in a %s: only a table of your own can be changed", describe(l.Get(2)), l.Get(1).Type())
	}
	s.set(table, l.Get(2), l.Get(3))
	return 0
}

func (s *sandbox) key(l *lua.LState) int {
	s.allocate(l, slotBytes*s.index(l.Get(1)))
	return 1
}

func (s *sandbox) table(l *lua.LState) int {
	length := l.CheckTable(1).Len()
	s.allocate(l, tableBytes+slotBytes*s.index(lua.LNumber(length))+entryBytes*l.CheckInt(2))
	l.Pop(1)
	return 1
}

func (s *sandbox) next(l *lua.LState) int {
	s.work(l, s.holes/4)
	key, value := l.CheckTable(1).Next(l.Get(2))
	l.Push(key)
	l.Push(value)
	return 2
}

func (s *sandbox) unpack(l *lua.LState) int {
	table := l.CheckTable(1)
	first, last := s.span(table, 2)
	if last-first >= maxUnpacked {
		l.RaiseError("unpack can return at most %d values", maxUnpacked)
	}
	for i := first; i <= last; i++ {
		l.Push(table.RawGetInt(i))
	}
	return max(last-first+1, 0)
}

// span reads the optional first and last index from argument n, and charges for them.
func (s *sandbox) span(table *lua.LTable, n int) (first, last int) {
	args := Args{s, "a list's range"}
	first, last = args.At(n).Whole(1, 1, MaxIndex+1), args.At(n+1).Whole(table.Len(), 0, MaxIndex)
	s.work(s.l, max(last-first, 0))
	return first, last
}

func (s *sandbox) insert(l *lua.LState) int {
	table, value := l.CheckTable(1), l.CheckAny(max(l.GetTop(), 2))
	end := table.Len() + 1
	at := end
	if l.GetTop() > 2 {
		at = Args{s, "table.insert"}.At(2).Whole(end, 1, end)
	}
	s.work(l, (end-at)/2)
	for i := end; i > at; i-- {
		s.set(table, lua.LNumber(i), table.RawGetInt(i-1))
	}
	s.set(table, lua.LNumber(at), value)
	return 0
}

func (s *sandbox) remove(l *lua.LState) int {
	table := l.CheckTable(1)
	end := table.Len()
	at := l.OptInt(2, end)
	if at < 1 || at > end {
		return 0
	}
	s.work(l, (end-at)/8)
	l.Push(table.Remove(at))
	return 1
}

func (s *sandbox) list(table *lua.LTable, first, last int) []lua.LValue {
	values := make([]lua.LValue, max(last-first+1, 0))
	s.allocate(s.l, slotBytes*len(values))
	for i := range values {
		values[i] = table.RawGetInt(first + i)
	}
	return values
}

func (s *sandbox) sort(l *lua.LState) int {
	table, less := l.CheckTable(1), l.OptFunction(2, nil)
	values := s.list(table, 1, table.Len())
	sort.Slice(values, func(i, j int) bool {
		s.work(l, 2*s.weight)
		if less == nil {
			return l.LessThan(values[i], values[j])
		}
		l.Push(less)
		l.Push(values[i])
		l.Push(values[j])
		l.Call(2, 1)
		defer l.Pop(1)
		return l.ToBool(-1)
	})
	for i, value := range values {
		table.RawSetInt(i+1, value)
	}
	return 0
}

func (s *sandbox) joinList(l *lua.LState) int {
	table := l.CheckTable(1)
	first, last := s.span(table, 3)
	return s.join(s.list(table, first, last), l.OptString(2, ""))
}
