package title

import (
	"image"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client/places"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/settings"
	"github.com/farfield-engine/farfield/world/store"
)

var demoStage = sync.OnceValues(func() (*Stage, error) { return NewStage(demo.Content()) })

// player works a title screen in the smallest window.
type player struct {
	*testing.T
	screen *kit.Screen
	title  *Screen
	choice *Choice
}

func newPlayer(t *testing.T, worlds ...string) *player {
	stage, err := demoStage()
	if err != nil {
		t.Fatal(err)
	}
	screen, _ := kit.NewScreen()
	home := t.TempDir()
	shelf := &places.Shelf{Worlds: filepath.Join(home, "worlds"), Servers: filepath.Join(home, "servers"), Saved: store.Exists, Hold: store.Hold, InUse: store.ErrInUse}
	for _, name := range worlds {
		if _, err := shelf.NewWorld(name, nil, "Ann"); err != nil {
			t.Fatal(err)
		}
	}
	return &player{T: t, screen: screen, title: New(Config{Shelf: shelf, Settings: new(settings.Usual()), Stage: stage})}
}

// do takes keys, a gamepad's buttons and text, and checks which page they lead to.
func (p *player) do(page string, steps ...any) {
	p.Helper()
	frame := func(in kit.Input) {
		in.Now = p.screen.Input.Now + time.Millisecond
		p.screen.Begin(in, image.Pt(kit.MinWidth, kit.MinHeight), 1)
		if choice := p.title.Show(p.screen); choice != nil {
			p.choice = choice
		}
		p.screen.End()
	}
	frame(kit.Input{})
	for _, step := range steps {
		switch step := step.(type) {
		case ebiten.Key:
			frame(kit.Input{Struck: []ebiten.Key{step}})
		case input.Button:
			frame(kit.Input{Buttons: []input.Button{step}})
		case string:
			frame(kit.Input{Chars: []rune(step)})
		}
		frame(kit.Input{})
		frame(kit.Input{})
	}
	if p.screen.Top() != page {
		p.Fatalf("%v led to %q, want %q", steps, p.screen.Top(), page)
	}
}

const (
	enter, escape   = ebiten.KeyEnter, ebiten.KeyEscape
	up, down, right = ebiten.KeyArrowUp, ebiten.KeyArrowDown, ebiten.KeyArrowRight
)

func TestKeysMakeAWorldAndACharacter(t *testing.T) {
	p := newPlayer(t)
	p.do("new world", enter)
	p.do("character", "Vale", ebiten.KeyTab, "42", enter)
	p.do("character", "<>", enter, enter)
	p.do("new world", escape)
	if worlds, _, _ := p.title.Shelf.List(); p.choice != nil || len(worlds) > 0 {
		t.Fatalf("a bad name, or going back, made %+v", worlds)
	}
	p.do("character", enter)
	p.do("title", "Zoë", down, right, down, down, down, right, up, up, up, up, enter, enter)
	place, costume := p.choice.Place, p.choice.Costume
	if place.Name != "Vale" || *place.Seed != 42 || place.Character != "Zoë" || costume.Params.Height <= 128 || !slices.Contains(costume.Records, "hair-long") {
		t.Errorf("chose %+v in %+v", place, costume)
	}
}

func TestAGamepadAloneMakesAWorldAndACharacter(t *testing.T) {
	p := newPlayer(t)
	p.do("character", input.PadA, input.PadUp, input.PadRight, input.PadA)
	p.do("title", input.PadA, input.PadDown, input.PadA, input.PadStart, input.PadUp, input.PadRight, input.PadA)
	if p.choice == nil || p.choice.Place.Name != "New world" || p.choice.Place.Character != "a" {
		t.Errorf("chose %+v", p.choice)
	}
}

func TestDeletingAsksAndKeepsByDefault(t *testing.T) {
	p := newPlayer(t, "Vale")
	p.do("remove", down, down, enter, right, enter)
	p.do("worlds", enter)
	if len(p.title.worlds) != 1 {
		t.Fatal("pressing Enter twice deleted the world")
	}
	p.do("worlds", enter, right, enter)
	if len(p.title.worlds) != 0 {
		t.Error("the world was not deleted")
	}
}

func TestAServerIsAddedAndThenContinued(t *testing.T) {
	p := newPlayer(t, "Vale")
	p.do("new server", down, down, down, enter, enter)
	p.do("new server", "ftp://x", enter)
	p.do("character", ebiten.KeyHome, ebiten.KeyDelete, ebiten.KeyDelete, ebiten.KeyDelete, "wss", enter)
	p.do("title", "Bo", enter, enter)
	if got := p.choice.Place; got.Name != "x:443" || got.Character != "Bo" {
		t.Errorf("chose %+v", got)
	}
	if latest, _ := p.title.latest(); latest.Address == "" {
		t.Errorf("Continue leads to %+v", latest)
	}
}
