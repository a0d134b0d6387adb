package script_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/farfield-engine/farfield/ecs/script"
)

func TestModules(t *testing.T) {
	files := fstest.MapFS{}
	add := func(name, source string) { files["scripts/lib/"+name+".lua"] = &fstest.MapFile{Data: []byte(source)} }
	add("counter", "\ufeffruns = (runs or 0) + 1\r\nreturn { runs = runs }")
	add("friend", `return require("counter")`)
	add("handler", `function on.use() say("from a module") end`)
	add("hen", `return require("egg")`)
	add("egg", `return require("hen")`)
	add("broken", "\nlocal = 1")
	add("endless", "while true do end")
	add("huge", strings.Repeat(" ", script.MaxSource+1))
	for i := range script.MaxModules + 1 {
		add(fmt.Sprint("chain", i), fmt.Sprintf(`require("chain%d")`, i+1))
	}
	e := newEngine()
	e.Files = files
	for source, want := range map[string]string{
		handler(`local a = require("counter") say(tostring(a == require("friend")) .. a.runs)`): "true1",
		handler(`local a = require("counter") a.runs = a.runs + 1 say(a.runs)`):                 "2",
		`require("handler")`:                "from a module",
		`require("hen")`:                    "requires itself",
		"\n" + `require("broken")`:          "scripts/x.lua:2: scripts/lib/broken.lua:2:",
		`require("endless")`:                "steps",
		`require("huge")`:                   "at most 64 KiB",
		`require("absent")`:                 "scripts/lib/absent.lua cannot be read",
		`require("../x")`:                   "name of a file in scripts/lib",
		`require("chain0")`:                 "at most 16 modules",
		handler(`require("coun" .. "ter")`): "write the module's name out",
	} {
		for range 2 { // Nothing of a module outlives a call.
			got, _, err := use(e, source, "")
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, want) {
				t.Errorf("%q: got %q, want %q", source, got, want)
			}
		}
	}
}
