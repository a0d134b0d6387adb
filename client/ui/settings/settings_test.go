package settings

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/platform"
)

func TestAnySettingsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := Usual()
		s.InterfaceScale, s.Volume.Music = rapid.IntRange(minScale, maxScale).Draw(t, "scale"), rapid.IntRange(0, 100).Draw(t, "music")
		action := rapid.Map(rapid.IntRange(0, int(input.Rebindable)-1), func(a int) input.Action { return input.Action(a) })
		for range rapid.IntRange(0, 20).Draw(t, "changes") {
			slot := rapid.IntRange(0, input.PadSlot).Draw(t, "slot")
			next := s.Bindings
			if next.Bind(action.Draw(t, "action"), slot, input.Usual()[action.Draw(t, "from")][slot]); next.CanPause(input.SlotDevice(slot)) {
				s.Bindings = next
			}
		}
		text, _ := s.encode()
		if got, err := decode(text); got != s || err != nil {
			t.Fatalf("%s\nreads as %+v, %v", text, got, err)
		}
	})
}

func TestAFileThatAPersonWroteTakesAKeyFromItsUsualAction(t *testing.T) {
	s, err := decode([]byte("\ufeff[keys]\r\nuse = ['i']\r\n\r\n[volume]\r\nmusic = 5\r\n"))
	if err != nil || s.Bindings[input.Use][0] != input.Key(ebiten.KeyI) || s.Bindings[input.Inventory][0] != input.None || s.Volume.Music != 5 || !s.Hints {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestADamagedFileIsReportedAndKept(t *testing.T) {
	for text, want := range map[string]string{
		"hints = tru":                      "line 1",
		"hints = 3":                        "true or false",
		"interface_scale = 9000":           "from 75 to 200",
		"[volume]\nmaster = -1":            "from 0 to 100",
		"[keys]\ninventry = ['I']":         "the nearest is inventory",
		"[keys]\nuse = ['Banana']":         "no button",
		"[keys]\nuse = ['PadA']":           "wrong table",
		"[keys]\nuse = ['K']\nmap = ['K']": "given to both",
		"[keys]\nuse = ['J', 'K', 'L']":    "two keys",
		"[keys]\npause = []":               "no key",
		"[keys]\nuse = ['Escape']":         "no key",
		"[gamepad]\nmap = 'PadStart'":      "under [gamepad]",
		"#" + strings.Repeat("-", 64<<10):  "",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, fileName), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		k, err := Load(platform.Folder(dir))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), dir) || k.Settings != Usual() {
			t.Errorf("%.40q: got %v, want the usual settings and %q", text, err, want)
		}
		k.Hints = false
		if err := k.Close(); err != nil {
			t.Fatal(err)
		}
		aside, _ := os.ReadFile(filepath.Join(dir, asideName))
		if again, err := Load(platform.Folder(dir)); err != nil || again.Hints || string(aside) != text {
			t.Errorf("%.40q: after a change got %v, with %.40q put aside", text, err, aside)
		}
	}
}

func TestRebindingOnThePage(t *testing.T) {
	s, err := kit.NewScreen()
	if err != nil {
		t.Fatal(err)
	}
	current, page := Usual(), new(Page)
	press := func(inputs ...kit.Input) (left bool) {
		for _, in := range inputs {
			for _, in := range []kit.Input{{}, in} {
				in.Now = s.Input.Now + time.Millisecond
				s.Begin(in, image.Pt(640, 480), 1)
				left = page.Show(s, &current) || left
				s.End()
			}
		}
		return left
	}
	key := func(k ebiten.Key) kit.Input { return kit.Input{Struck: []ebiten.Key{k}} }
	pad := func(b input.Button) kit.Input { return kit.Input{Buttons: []input.Button{b}} }
	enter, w, k := key(ebiten.KeyEnter), input.Key(ebiten.KeyW), input.Key(ebiten.KeyS)

	if press(key(ebiten.KeyPageDown), key(ebiten.KeyArrowDown), enter, key(ebiten.KeyEscape)) || current != Usual() {
		t.Error("Escape did more than give up")
	}
	press(enter, key(ebiten.KeyS))
	if current.Bindings[input.WalkUp][0] != k || current.Bindings[input.WalkDown][0] != w {
		t.Errorf("W and S were not exchanged: %v", current.Bindings[:2])
	}
	if press(pad(input.PadRight), pad(input.PadRight), pad(input.PadA), pad(input.PadB)) || current.Bindings[input.WalkUp][input.PadSlot] != input.PadB {
		t.Errorf("B was not bound: %v", current.Bindings[0])
	}
	if press(pad(input.PadX), pad(input.PadA), pad(input.PadStart)); current.Bindings[input.Pause].Lacks(input.Gamepad) || !current.Bindings[input.WalkUp].Lacks(input.Gamepad) {
		t.Errorf("B was not cleared, or the pause menu lost its button: %v", current.Bindings)
	}
	if press(pad(input.PadUp), pad(input.PadUp), pad(input.PadRight), pad(input.PadA)); current != Usual() {
		t.Errorf("a reset left %v", current.Bindings[:2])
	}
	if !press(pad(input.PadB)) {
		t.Error("B did not leave the page")
	}
}
