package script_test

import (
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/ecs/script"
)

func TestMeteredArithmeticMeansWhatLuaDoes(t *testing.T) {
	e := newEngine()
	for expression, want := range map[string]string{
		`7 % 3`: "1", `-7 % 3`: "2", `7 % -3`: "-2", `5.5 % "2"`: "1.5", `math.fmod(-7, 3)`: "-1",
		`"6" + 2`: "8", `6 - "2"`: "4", `"6" * "2"`: "12", `"6" / 4`: "1.5", `"2" ^ 3`: "8", `-"2"`: "-2",
		`tonumber(" 1e3 ")`: "1000", `tonumber("0x1F")`: "31", `tonumber("010")`: "10", `tonumber("z", 36)`: "35",
		`tonumber("nan")`: "nil", `tonumber("")`: "nil", `tonumber({})`: "nil", `math.max("3", 2)`: "3", `("%.1f"):format("2")`: "2.0",
	} {
		if got, _, err := use(e, handler("say(tostring("+expression+"))"), ""); got != want {
			t.Errorf("%s: got %q, %v, want %q", expression, got, err, want)
		}
	}
}

func TestSlowArithmeticIsChargedFor(t *testing.T) {
	e := newEngine()
	for _, slow := range []string{
		`c = huge % tiny`, `c = 1.7e308 % 3e-308`, `c = "1.7e308" % tiny`, `c = math.fmod(huge, tiny)`,
		`c = text + 1`, `c = 1 - text`, `c = text * 1`, `c = text / 1`, `c = text ^ 1`, `c = -text`,
		`c = "2.2250738585072011e-308" + 0`, `c = "1e-329" + 0`, `c = tonumber("1.8e308")`, `c = tonumber(text)`, `c = math.abs(text)`,
		`c = string.format("%.99e", 5e-324)`, `c = string.format("%f", huge)`, `c = string.format("%g", text)`, `state.n = 5e-324`,
	} {
		_, result, err := use(e, handler(`local huge, tiny, text, c = 1.7e308, 3e-308, "5e-324" `+slow), "")
		if err != nil || result.Steps < 1100 {
			t.Errorf("%s: cost %d steps, %v", slow, result.Steps, err)
		}
	}
	if _, result, err := use(e, handler(`for i = 1, 100 do local c = i % 7 + tonumber("0.25") end`), ""); err != nil || result.Steps > 3000 {
		t.Errorf("everyday numbers cost %d steps, %v", result.Steps, err)
	}
}

func TestTheClockStopsASlowCallButNotOneThatWasPaused(t *testing.T) {
	run := func(pause func(look int) time.Duration) (script.Result, error) {
		e, now, looks := newEngine(), time.Unix(1, 0), 0
		e.Clock = func() time.Time {
			looks++
			now = now.Add(pause(looks))
			return now
		}
		_, result, err := use(e, handler(`for i = 1, 90000 do end`), "")
		return result, err
	}
	result, err := run(func(int) time.Duration { return 50 * time.Millisecond })
	if err == nil || !strings.HasPrefix(err.Error(), "scripts/x.lua:2: it took more than 1s") || result.Cause != script.Overtime {
		t.Errorf("a slow call: got %+v, %v", result, err)
	}
	_, err = run(func(look int) time.Duration {
		if look%100 == 0 {
			return time.Hour
		}
		return time.Millisecond
	})
	if err != nil {
		t.Errorf("a paused call: %v", err)
	}
}

func TestOnlyABreachIsARunaway(t *testing.T) {
	for body, want := range map[string]script.Cause{
		`while true do end`: script.Runaway, `local t while true do t = {t} end`: script.Runaway,
		`local function f() return 1 + f() end f()`: script.Runaway, `local function f(...) return f(1, ...) end f()`: script.Runaway,
		`assert(refuse())`: script.Mistake, `state.f = say`: script.Mistake,
	} {
		if _, result, err := use(newEngine(), handler(body), ""); err == nil || result.Cause != want {
			t.Errorf("%s: got cause %d, %v, want %d", body, result.Cause, err, want)
		}
	}
}
