// Package title is the first screen of the game, where a player chooses a world or a
// server, and makes a character.
package title

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client/places"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/settings"
)

// Config is what the title screen works with.
type Config struct {
	Shelf    *places.Shelf
	Settings *settings.Settings
	Stage    *Stage
	// Seed fills the box for the seed of a new world.
	Seed string
}

// Choice is how the player leaves the title screen.
type Choice struct {
	Quit  bool
	Place places.Place
	// Costume is how the place's character should look if it is new, or nil.
	Costume *assets.Costume
}

// Screen is the state of the title screen. Only the goroutine that draws may use it.
type Screen struct {
	Config
	worlds, servers []places.Place
	// pages are open over the first menu, the top one last.
	pages  []page
	choice *Choice
	logo   logo
}

// page adds itself to a frame, and reports whether the player has left it.
type page func(*kit.Screen) (left bool)

// New returns the screen at its first menu.
func New(config Config) *Screen {
	t := &Screen{Config: config}
	t.list()
	return t
}

// Close frees the screen's pictures.
func (t *Screen) Close() { t.logo.release() }

func (t *Screen) list() {
	var err error
	if t.worlds, t.servers, err = t.Shelf.List(); err != nil {
		t.Explain("Something is missing", err)
	}
}

func (t *Screen) open(p page) { t.pages = append(t.pages, p) }

// Explain shows an error until the player has read it.
func (t *Screen) Explain(heading string, err error) {
	t.open(func(s *kit.Screen) bool {
		return s.Message("problem", heading, kit.Sentence(err.Error()), "Back") != ""
	})
}

// choose leaves for a place. Should that fail, the first menu is what shows.
func (t *Screen) choose(place places.Place, costume *assets.Costume) {
	t.choice, t.pages = &Choice{Place: place, Costume: costume}, nil
	t.list()
}

// Show adds the screen to a frame, and returns the player's choice once they make one.
func (t *Screen) Show(s *kit.Screen) *Choice {
	t.choice = nil
	if top := len(t.pages) - 1; top < 0 {
		t.showFirst(s)
	} else if t.pages[top](s) && len(t.pages) > top {
		t.pages = append(t.pages[:top], t.pages[top+1:]...)
	}
	return t.choice
}

// Draw draws the logo, over the stage, if the first menu has shown in this frame.
func (t *Screen) Draw(dst *ebiten.Image, now time.Duration) {
	if t.logo.frame == now {
		t.logo.draw(dst, now)
	}
}

// latest returns the place that was played last.
func (t *Screen) latest() (place places.Place, ok bool) {
	for _, list := range [...][]places.Place{t.worlds, t.servers} {
		if len(list) > 0 && (!ok || list[0].Played.After(place.Played)) {
			place, ok = list[0], true
		}
	}
	return place, ok
}

func (t *Screen) showFirst(s *kit.Screen) {
	const (
		resume, begin, worlds, servers, options, quit = "Continue", "New world", "Worlds", "Servers", "Settings", "Quit"
		width, margin, caption                        = 250, 14, 22
	)
	labels, height := []string{begin, worlds, servers, options, quit}, 2*margin
	latest, played := t.latest()
	if played {
		labels, height = append([]string{resume}, labels...), height+caption
	}
	height += kit.ColumnHeight(len(labels))
	free := s.Bounds
	t.showHints(s, kit.CutBottom(&free, 34))
	// The logo has most of the room that the menu leaves.
	t.logo.place(s, kit.CutTop(&free, (free.Dy()-height)*5/6), t.Stage.content.Title)
	p, _ := s.Menu("title", kit.Centred(kit.CutTop(&free, height), width, height))
	area := p.Area().Inset(margin)
	if played {
		p.TextCentre(kit.CutTop(new(kit.CutTop(&area, caption)), 14), describe(latest), kit.Small, kit.Muted)
	}
	switch p.Column(area, labels...) {
	case resume:
		t.play(latest)
	case begin:
		t.open(t.newWorld())
	case worlds:
		t.open(t.shelf(&t.worlds, worldWords, t.newWorld))
	case servers:
		t.open(t.shelf(&t.servers, serverWords, t.newServer))
	case options:
		page := new(settings.Page)
		t.open(func(s *kit.Screen) bool { return page.Show(s, t.Settings) })
	case quit:
		t.choice = &Choice{Quit: true}
	}
}

func describe(p places.Place) string {
	switch {
	case p.Character == "":
		return p.Name
	case p.Address != "":
		return p.Character + " on " + p.Name
	}
	return p.Character + " in " + p.Name
}

func (t *Screen) showHints(s *kit.Screen, r image.Rectangle) {
	move := kit.Hint{Key: "↑ ↓", Does: "move"}
	if s.Controls.Device == input.Gamepad {
		move.Key = s.WalkCap()
	}
	hints := []kit.Hint{move, s.HintFor(input.Accept, "choose"), s.HintFor(input.FullScreen, "full screen")}
	p := s.Label("title hints", kit.Centred(r, s.HintsWidth(hints...)+2*kit.Gap, 24))
	p.Round(p.Area(), 6, kit.Shade)
	p.Hints(p.Area(), hints...)
}
