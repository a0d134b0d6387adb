package script

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Reading a number, printing it in full and taking a remainder all take time in
// proportion to its binary exponent. So gopher-lua is left to do none of them.
const (
	// freeExponent covers the numbers that games use, and maxExponent all.
	freeExponent, maxExponent = 64, 1074
	// numberSteps is the least that one of them costs.
	numberSteps = 4
)

func exponent(n float64) int {
	_, e := math.Frexp(n)
	return e
}

// conversionSteps is the cost of turning n into decimal digits, or those into n.
func conversionSteps(n float64) int {
	return max(exponent(n), -exponent(n), freeExponent) - freeExponent
}

// parse reads a decimal or hexadecimal number.
func (s *sandbox) parse(text string) (n float64, ok bool) {
	s.work(s.l, numberSteps+len(text))
	text = strings.ToLower(strings.TrimSpace(text))
	if digits, hex := strings.CutPrefix(text, "0x"); hex {
		whole, err := strconv.ParseUint(digits, 16, 64)
		return float64(whole), err == nil
	}
	if strings.Trim(text, "0123456789+-.e") != "" {
		return 0, false
	}
	n, err := strconv.ParseFloat(text, 64)
	if math.IsInf(n, 0) || err == nil && n == 0 && strings.ContainsAny(text, "123456789") {
		s.work(s.l, maxExponent) // It was too large or too small to keep its exponent.
	}
	s.work(s.l, conversionSteps(n))
	return n, err == nil
}

// number converts a value as arithmetic does.
func (s *sandbox) number(value lua.LValue) (float64, bool) {
	if text, ok := value.(lua.LString); ok {
		return s.parse(string(text))
	}
	n, ok := value.(lua.LNumber)
	return float64(n), ok
}

func (s *sandbox) checkNumber(n int) float64 {
	value, ok := s.number(s.l.Get(n))
	if !ok {
		s.l.TypeError(n, lua.LTNumber)
	}
	return value
}

func (s *sandbox) tonumber(l *lua.LState) int {
	n, ok := s.number(l.CheckAny(1))
	if base := l.OptInt(2, 10); base != 10 {
		whole, err := strconv.ParseInt(strings.TrimSpace(l.CheckString(1)), base, 64)
		n, ok = float64(whole), err == nil
	}
	if ok {
		l.Push(lua.LNumber(n))
	} else {
		l.Push(lua.LNil)
	}
	return 1
}

// numeric gives a library function only numbers, so that it reads no string itself.
func (s *sandbox) numeric(function lua.LGFunction) lua.LGFunction {
	return func(l *lua.LState) int {
		s.work(l, l.GetTop())
		for n := 1; n <= l.GetTop(); n++ {
			if l.Get(n).Type() == lua.LTString {
				l.Replace(n, lua.LNumber(s.checkNumber(n)))
			}
		}
		return function(l)
	}
}

// operator returns a function that does arithmetic on its two arguments.
func (s *sandbox) operator(name string, apply func(a, b float64) float64) lua.LGFunction {
	return func(l *lua.LState) int {
		a, first := s.number(l.Get(1))
		b, second := s.number(l.Get(2))
		if !first || !second {
			l.RaiseError("cannot perform %s operation between %s and %s", name, l.Get(1).Type(), l.Get(2).Type())
		}
		l.Push(lua.LNumber(apply(a, b)))
		return 1
	}
}

// stringArithmetic is the metamethods that take over arithmetic on strings.
func (s *sandbox) stringArithmetic() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"__add": s.operator("add", func(a, b float64) float64 { return a + b }),
		"__sub": s.operator("sub", func(a, b float64) float64 { return a - b }),
		"__mul": s.operator("mul", func(a, b float64) float64 { return a * b }),
		"__div": s.operator("div", func(a, b float64) float64 { return a / b }),
		"__pow": s.operator("pow", math.Pow),
		"__unm": func(l *lua.LState) int {
			l.Push(lua.LNumber(-s.checkNumber(1)))
			return 1
		},
	}
}

// remainder has the sign of a.
func (s *sandbox) remainder(a, b float64) float64 {
	s.work(s.l, max(exponent(a)-exponent(b), 0)/2)
	return math.Mod(a, b)
}

// modulo has the sign of b.
func (s *sandbox) modulo(a, b float64) float64 {
	n := s.remainder(a, b)
	if b > 0 && n < 0 || b < 0 && n > 0 {
		n += b
	}
	return n
}
