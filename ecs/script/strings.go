package script

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// stringFunctions has none that match patterns, since those can take for ever.
func (s *sandbox) stringFunctions() map[string]lua.LGFunction {
	convert := func(f func(string) string) lua.LGFunction {
		return func(l *lua.LState) int {
			s.work(l, len(l.CheckString(1))/4)
			l.Push(s.toLua(f(l.CheckString(1))))
			return 1
		}
	}
	return map[string]lua.LGFunction{
		"upper": convert(strings.ToUpper), "lower": convert(strings.ToLower),
		"rep": s.repeat, "find": s.find, "format": s.format,
	}
}

func (s *sandbox) concat(l *lua.LState) int {
	values := make([]lua.LValue, l.GetTop())
	for i := range values {
		values[i] = l.Get(i + 1)
	}
	return s.join(values, "")
}

func (s *sandbox) join(values []lua.LValue, separator string) int {
	parts, length := make([]string, len(values)), len(separator)*max(len(values)-1, 0)
	s.work(s.l, numberSteps*len(values))
	for i, value := range values {
		if !lua.LVCanConvToString(value) {
			s.l.RaiseError("cannot join a %s to text: use tostring", value.Type())
		}
		parts[i] = lua.LVAsString(value)
		length += len(parts[i])
	}
	s.reserve(s.l, length)
	s.l.Push(s.made(strings.Join(parts, separator)))
	return 1
}

func (s *sandbox) repeat(l *lua.LState) int {
	text, times := l.CheckString(1), min(max(l.CheckInt(2), 0), MaxString+1)
	s.reserve(l, len(text)*times)
	l.Push(s.made(strings.Repeat(text, times)))
	return 1
}

func (s *sandbox) find(l *lua.LState) int {
	text, wanted, from := l.CheckString(1), l.CheckString(2), l.OptInt(3, 1)
	if from < 0 {
		from += len(text) + 1
	}
	from = min(max(from, 1), len(text)+1)
	s.work(l, len(text)/16)
	at := strings.Index(text[from-1:], wanted)
	if at < 0 {
		l.Push(lua.LNil)
		return 1
	}
	l.Push(lua.LNumber(from + at))
	l.Push(lua.LNumber(from + at + len(wanted) - 1))
	return 2
}

func (s *sandbox) format(l *lua.LState) int {
	var parts []lua.LValue
	rest := l.CheckString(1)
	for n := 2; ; {
		plain, after, more := strings.Cut(rest, "%")
		if parts = append(parts, lua.LString(plain)); !more {
			return s.join(parts, "")
		}
		end := len(after) - len(strings.TrimLeft(after, "-+ 0123456789."))
		width, precision, _ := strings.Cut(strings.TrimLeft(after[:end], "-+ 0"), ".")
		if end == len(after) || len(width) > 2 || len(precision) > 2 {
			l.RaiseError("a format needs a letter after %%, and a width and a precision of at most 99")
		}
		var part string
		switch verb := "%" + after[:end+1]; after[end] {
		case '%':
			part, n = "%", n-1
		case 'd', 'x', 'X':
			part = fmt.Sprintf(verb, l.CheckInt64(n))
		case 'e', 'f', 'g':
			number := s.checkNumber(n)
			s.work(l, conversionSteps(number))
			part = fmt.Sprintf(verb, number)
		case 's':
			part = fmt.Sprintf(verb, describe(l.CheckAny(n)))
		default:
			l.RaiseError("a format can use d, x, X, e, f, g and s, but not %q", verb)
		}
		s.work(l, 16+len(part))
		parts, rest, n = append(parts, s.toLua(part)), after[end+1:], n+1
	}
}
