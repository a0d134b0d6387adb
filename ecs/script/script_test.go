package script_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/farfield-engine/farfield/ecs/script"
)

// host records what a script reports.
type host struct{ said []string }

func newEngine() *script.Engine[*host] {
	return script.NewEngine([]string{"use", "load"}, map[string]script.Function[*host]{
		"say": func(h *host, args script.Args) (any, error) {
			h.said = append(h.said, args.At(1).Text(200))
			return true, nil
		},
		"refuse": func(*host, script.Args) (any, error) { return nil, errors.New("no") },
	})
}

// use compiles a script and runs its use handler, for player 7.
func use(e *script.Engine[*host], source, state string) (said string, result script.Result, err error) {
	p, err := e.Compile("scripts/x.lua", []byte(source))
	if err != nil || !p.Handles("use") {
		return "", result, err
	}
	h := new(host)
	result, err = e.Run(p, script.Call[*host]{
		Host: h, Event: "use", Args: []any{script.Handle(7)}, Self: 1, State: state,
		Page: func(script.Page) (string, error) { return `{"visits"=2,}`, nil },
	})
	return strings.Join(h.said, "|"), result, err
}

// handler puts a body on line 2.
func handler(body string) string { return "function on.use(player)\n" + body + "\nend" }

func TestCheckedCodeMeansWhatLuaDoes(t *testing.T) {
	e := newEngine()
	for body, want := range map[string]string{
		`local function two() return "a", "b" end say(1 .. two() .. two())`:                                "1aa",
		`local a, b = 1, 2 a, b = b, a say(a .. b)`:                                                        "21",
		`local t, i = {1, 2}, 1 i, t[i], t[2] = 2, t[2], t[1] say(i .. t[1] .. t[2])`:                      "221",
		`local function two() return 1, 2 end local t = {} t.a, t.b, t.c = two() say(t.b + #{two()})`:      "4",
		`local function f(n) if n == 0 then return 1 end return n * f(n - 1) end say(f(5))`:                "120",
		`local function f(...) local t = {} t[1] = ... return #t .. select("#", ...) end say(f(4, 5))`:     "12",
		`local t = {n = 1} function t:up() self.n = self.n + 1 end t:up() say(t.n)`:                        "2",
		`local n = 0 for i = 1, 4 do if i == 2 then goto skip end n = n + i ::skip:: end say(n)`:           "8",
		`local t = {3, 1} table.insert(t, 1, 2) table.insert(t, 9) table.sort(t) say(table.concat(t, ""))`: "1239",
		`local t = {1, 2, 3} table.sort(t, function(a, b) return a > b end) say(table.remove(t, 1) .. #t)`: "32",
		`local s = "" for k, v in pairs({5, x = 6}) do s = s .. k .. v end say(s)`:                         "15x6",
		`say(string.format("%03d %5.1f%% %s %x", 7, 2.25, true, 255))`:                                     "007   2.2% true ff",
		`say(("a.b"):find(".") .. ("ab"):rep(2):upper():sub(2) .. math.max(unpack({1, 5})))`:               "2BAB5",
		`local ok, why = refuse() say(tostring(ok) .. why .. tostring({}) .. tostring(player))`:            "falsenotable@7",
		`local t = {[player] = "mine"} say(t[player] .. player_state(player).visits)`:                      "mine2",
		`say("a\nb\255")`: "a b?",
	} {
		if got, _, err := use(e, handler(body), ""); err != nil || got != want {
			t.Errorf("%s: got %q, %v, want %q", body, got, err, want)
		}
	}
}

func TestAnyVariableCanBeAssignedAnyExpression(t *testing.T) {
	e := newEngine()
	for expr, want := range map[string]string{
		`X .. "!"`: "7!", `X % 4`: "3", `{ X }`: "table", `function() end`: "function", `(two(X))`: "7", `two(X)`: "7",
		`X and X .. "!"`: "7!", `not X or X % 4`: "3", `nil or { X }`: "table", `-(X % 4)`: "-3", `#(X .. X)`: "2", `X % 4 == 3`: "true",
	} {
		for _, name := range []string{"first", "last", "mine", "outer", "global"} {
			body := strings.ReplaceAll(`local outer = 7 global = 7 local function two(n) return n, 2 end
				local function f(first, last) local mine, kept = 7, "kept" X = `+expr+` say(tostring(X)) say(kept) end f(7, 7)`, "X", name)
			if got, _, err := use(e, handler(body), ""); err != nil || got != want+"|kept" {
				t.Errorf("%s = %s: got %q, %v, want %q", name, expr, got, err, want)
			}
		}
	}
}

func runaways() map[string]string {
	return map[string]string{
		`while true do end`:                                                             "steps",
		`::again:: goto again`:                                                          "steps",
		`local function f() return f() end f()`:                                         "steps",
		`local function f() return 1 + f() end f()`:                                     "stack overflow",
		`local function f(...) return f(1, ...) end f()`:                                "overflow",
		`local s = ("0"):rep(4000) .. ".5" while true do local n = s + s end`:           "steps",
		`error("boom")`:                                                                 "boom",
		`error({})`:                                                                     "table",
		`local x = nil + 1`:                                                             "cannot perform add",
		`local s = "x" while true do s = s .. s end`:                                    "4096 bytes",
		`local s = ("x"):rep(1e9)`:                                                      "4096 bytes",
		`local s = ("x"):rep(4000) s = table.concat({1, 2, 3}, s)`:                      "4096 bytes",
		`local s = ("x"):rep(4000) s = string.format("%s%s", s, s)`:                     "4096 bytes",
		`string.format("%999999999d", 1)`:                                               "at most 99",
		`string.format("%*d", 1e9, 1)`:                                                  "a format can use",
		`local t = {} t[60000000] = 1`:                                                  "above 4096",
		`local t = {} t.a, t[60000000] = 1, 1`:                                          "above 4096",
		`local t = {[60000000] = 1}`:                                                    "above 4096",
		`table.insert({}, 60000000, 1)`:                                                 "argument 2",
		`unpack({}, 1, 4000)`:                                                           "at most 200",
		`local t while true do t = {t} t.x = 1 end`:                                     "memory",
		`local t while true do t = {t} t[4096] = 1 end`:                                 "memory|steps",
		`local t = {} for i = 1, 1e9 do t[i + 0.5] = i end`:                             "steps",
		`local f while true do local g = f f = function() return g end end`:             "memory",
		`local a, b = ("x"):rep(4096), ("x"):rep(4096) while a <= b do end`:             "steps",
		`local t = {1, 2, 3} table.sort(t, function() while true do end end)`:           "steps",
		`while true do pcall(function() while true do end end) end`:                     "non-function",
		`("a"):rep(99):gsub(("a?"):rep(40), "")`:                                        "non-function",
		`string.match("a", "a")`:                                                        "non-function",
		`say(("x"):rep(201))`:                                                           "up to 200 bytes",
		`string.upper = nil`:                                                            "a table of your own",
		`function math.floor() end`:                                                     "non-table",
		`player.name = "x"`:                                                             "a table of your own",
		`player_state(7)`:                                                               "must be a handle",
		`local t = {} for i = 1, 900 do t[-i] = 1 t[-i] = nil end repeat until next(t)`: "steps",
	}
}

func TestARunawayIsStoppedWithItsFileAndLine(t *testing.T) {
	e := newEngine()
	for body, want := range runaways() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, result, err := use(e, handler("state.n = 1 do "+body+" end"), "")
		runtime.ReadMemStats(&after)
		named := false
		for cause := range strings.SplitSeq(want, "|") {
			named = named || err != nil && strings.Contains(err.Error(), cause)
		}
		if !named || !strings.HasPrefix(err.Error(), "scripts/x.lua:2: ") || result.State != "" {
			t.Errorf("%s: got %v with state %q, want %q on line 2", body, err, result.State, want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 2*script.MaxMemory {
			t.Errorf("%s: allocated %d bytes", body, used)
		}
		if said, _, err := use(e, handler(`say(("ok"):upper())`), ""); said != "OK" {
			t.Fatalf("after %s: got %q, %v", body, said, err)
		}
	}
}

func TestAFaultyFileIsRefusedWithItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"\nif then":                 "x.lua:2: syntax error",
		"\nfunction on.use()\n":     "x.lua:2: syntax error",
		"\nbreak":                   "x.lua:2: no loop",
		"\nwhile true do end":       "x.lua:2: it took more",
		"\nsay('early')":            "x.lua:2: say works only in a handler",
		"function on.usee() end":    "on.usee is not a handler: the events are use, load",
		"on = 3":                    "on must stay a table",
		strings.Repeat("--\n", 3e4): "at most 64 KiB",
		"x = '" + strings.Repeat("x", 5000) + "'":                    "x.lua:1: a string can be",
		"x = " + strings.Repeat("{", 300) + strings.Repeat("}", 300): "x.lua:1: this is nested",
	} {
		if _, _, err := use(newEngine(), source, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", source, err, want)
		}
	}
}

func TestNothingOutsideTheSandboxHasAName(t *testing.T) {
	for name := range strings.FieldsSeq(`io os debug package module dofile loadfile load loadstring _G getfenv setfenv
		getmetatable setmetatable rawset rawget newproxy collectgarbage coroutine channel pcall xpcall print _printregs
		string.dump string.__index math.random math.randomseed`) {
		if said, _, err := use(newEngine(), handler("say(type("+name+"))"), ""); said != "nil" {
			t.Errorf("%s is a %s (%v)", name, said, err)
		}
	}
}

func TestOnlyStateOutlivesACall(t *testing.T) {
	e := newEngine()
	p, err := e.Compile("x.lua", []byte(`local upvalue, list = 0, {}
		function on.use()
			upvalue, global, list[#list + 1], state.n = upvalue + 1, (global or 0) + 1, 1, (state.n or 0) + 1
			say(upvalue .. global .. #list .. state.n)
			say, string, on.use = nil
		end`))
	if err != nil {
		t.Fatal(err)
	}
	var instances sync.WaitGroup
	for range 4 {
		instances.Go(func() {
			var state string
			for n := 1; n < 50; n++ {
				h := new(host)
				result, err := e.Run(p, script.Call[*host]{Host: h, Event: "use", State: state})
				if state = result.State; err != nil || h.said[0] != fmt.Sprint("111", n) {
					t.Errorf("call %d said %q, %v", n, h.said, err)
					return
				}
			}
		})
	}
	instances.Wait()
}

func TestStateComesBackAsItWasLeft(t *testing.T) {
	e := newEngine()
	_, first, err := use(e, handler(`state = {b = {"x\0\255\"", false, 1/3}, [player] = self, a = -1e300}
		player_state(player).visits = nil`), "")
	if err != nil || first.Pages[script.Page{Player: 7}] != "" || len(first.Pages) != 1 {
		t.Fatalf("got %+v, %v", first, err)
	}
	said, second, err := use(e, handler(`say(tostring(state[player] == self and state.b[3] == 1/3 and state.b[2] == false) .. #state.b[1])`), first.State)
	if err != nil || said != "true4" || second.State != first.State {
		t.Errorf("said %q, %v, with state %q after %q", said, err, second.State, first.State)
	}
}

func TestAStateThatCannotBeSavedFailsItsHandler(t *testing.T) {
	for body, want := range map[string]string{
		`state.f = say`:   "cannot hold a function",
		`state.m = math`:  "cannot hold a userdata",
		`state.n = 0/0`:   "not finite",
		`state.s = state`: "none inside itself",
		`state[{}] = 1`:   "as a key",
		`state = nil`:     "must stay a table",
		`for i = 1, 3 do state[i] = ("x"):rep(4000) end`:                    "at most 8192 bytes",
		`local t = {} for i = 1, 7 do t = {t, t, t, t, t, t} end state = t`: "at most 8192 bytes",
		`player_state(player).s = ("x"):rep(1024)`:                          "at most 1024 bytes",
	} {
		if _, _, err := use(newEngine(), handler(body), ""); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "scripts/x.lua:1: ") {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
}

func FuzzSource(f *testing.F) {
	for body := range runaways() {
		f.Add(handler(body))
	}
	e := newEngine()
	f.Fuzz(func(t *testing.T, source string) {
		_, result, err := use(e, source, "")
		if err != nil && !strings.HasPrefix(err.Error(), "scripts/x.lua:") || len(result.State) > script.MaxState {
			t.Errorf("got %v, and %d bytes of state", err, len(result.State))
		}
	})
}

func FuzzState(f *testing.F) {
	f.Add(`{"a"={1=true,2=@5,},-0.5="\xff",}`)
	f.Add(`{6e7=1,}`)
	e := newEngine()
	f.Fuzz(func(t *testing.T, state string) {
		_, first, err := use(e, handler(""), state)
		if err != nil {
			if strings.Contains(err.Error(), "runtime error") {
				t.Error(err)
			}
			return
		}
		if _, second, err := use(e, handler(""), first.State); err == nil && second.State != first.State || err != nil && !strings.Contains(err.Error(), "steps") {
			t.Errorf("%q became %q, %v", first.State, second.State, err)
		}
	})
}

func BenchmarkCall(b *testing.B) {
	bodies := runaways()
	bodies[`state.count = (state.count or 0) + 1`] = ""
	for body := range bodies {
		b.Run(body, func(b *testing.B) {
			e := newEngine()
			p, err := e.Compile("x.lua", []byte(handler(body)))
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				_, _ = e.Run(p, script.Call[*host]{Host: new(host), Event: "use", Args: []any{script.Handle(7)}, State: `{"count"=1,}`})
			}
		})
	}
}
