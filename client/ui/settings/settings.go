// Package settings is what a player prefers: its file, and the page that changes it.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/farfield-engine/farfield/client/sound"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/internal/tomlfile"
)

// The limits of [Options.InterfaceScale].
const minScale, maxScale = 75, 200

// Settings are all of a player's preferences.
type Settings struct {
	Options
	Bindings input.Bindings
}

// Options are the settings but for the bindings. Numbers are percentages.
type Options struct {
	FullScreen     bool `toml:"full_screen"`
	InterfaceScale int  `toml:"interface_scale"`
	// Hints shows the controls at the foot of the screen.
	Hints  bool   `toml:"hints"`
	Volume Volume `toml:"volume"`
}

// Volume is how loud each kind of sound is.
type Volume struct {
	Muted    bool `toml:"muted"`
	Master   int  `toml:"master"`
	Effects  int  `toml:"effects"`
	Ambience int  `toml:"ambience"`
	Music    int  `toml:"music"`
}

// Usual returns the settings of a player who has changed none.
func Usual() Settings {
	return Settings{Options{InterfaceScale: 100, Hints: true, Volume: Volume{Master: 80, Effects: 100, Ambience: 100, Music: 100}}, input.Usual()}
}

// Volumes returns v as a speaker takes it.
func (v Volume) Volumes() sound.Volumes {
	if v.Muted {
		return sound.Volumes{}
	}
	share := func(percent int) float64 { return float64(v.Master*percent) / (100 * 100) }
	return sound.Volumes{Effects: share(v.Effects), Ambience: share(v.Ambience), Music: share(v.Music)}
}

// file lists only the bindings that are not the usual ones, so that a newer game can
// change those. An empty name is no button.
type file struct {
	Options
	Keys    map[string][]string `toml:"keys,omitempty"`
	Gamepad map[string]string   `toml:"gamepad,omitempty"`
}

func (s Settings) encode() ([]byte, error) {
	f, usual := file{s.Options, map[string][]string{}, map[string]string{}}, input.Usual()
	for a := range input.Rebindable {
		bound := s.Bindings[a]
		if !slices.Equal(bound[:input.PadSlot], usual[a][:input.PadSlot]) {
			f.Keys[a.String()] = []string{bound[0].String(), bound[1].String()}
		}
		if bound[input.PadSlot] != usual[a][input.PadSlot] {
			f.Gamepad[a.String()] = bound[input.PadSlot].String()
		}
	}
	return toml.Marshal(f)
}

func decode(text []byte) (Settings, error) {
	f := file{Options: Usual().Options}
	if err := tomlfile.Decode(bytes.NewReader(text), &f); err != nil {
		return Usual(), err
	}
	s, v := Settings{f.Options, input.Usual()}, f.Volume
	if s.InterfaceScale < minScale || s.InterfaceScale > maxScale {
		return Usual(), fmt.Errorf("interface_scale must be from %d to %d", minScale, maxScale)
	}
	if min(v.Master, v.Effects, v.Ambience, v.Music) < 0 || max(v.Master, v.Effects, v.Ambience, v.Music) > 100 {
		return Usual(), errors.New("each volume must be from 0 to 100")
	}
	if err := f.bind(&s.Bindings); err != nil {
		return Usual(), err
	}
	if !s.Bindings.CanPause(input.Keyboard) {
		return Usual(), errors.New(`the pause menu is left with no key: give it one under [keys], such as pause = ["P"]`)
	}
	if !s.Bindings.CanPause(input.Gamepad) {
		return Usual(), errors.New(`the pause menu is left with no button: give it one under [gamepad], such as pause = "PadB"`)
	}
	return s, nil
}

// bind applies the file's bindings. A button that it gives to one action is taken
// from the action that usually has it.
func (f file) bind(b *input.Bindings) error {
	var names []string
	for a := range input.Rebindable {
		names = append(names, a.String())
	}
	given := map[input.Button]string{}
	put := func(action string, slot int, name string) error {
		a := slices.Index(names, action)
		button, err := input.ParseButton(name)
		switch {
		case a < 0:
			return fmt.Errorf("there is no action %.40q: the nearest is %s", action, tomlfile.Nearest(action, names))
		case err != nil:
			return err
		case button != input.None && button.Device() != input.SlotDevice(slot):
			return fmt.Errorf("%s is in the wrong table for %s: a gamepad's buttons go under [gamepad], and the rest under [keys]", name, action)
		case button != input.None && given[button] != "":
			return fmt.Errorf("%s is given to both %s and %s: change one", name, given[button], action)
		}
		given[button], b[a][slot] = action, input.None
		b.Bind(input.Action(a), slot, button)
		return nil
	}
	for _, action := range slices.Sorted(maps.Keys(f.Keys)) {
		if len(f.Keys[action]) > input.PadSlot {
			return fmt.Errorf("%.40s can have two keys: remove the rest", action)
		}
		for slot, name := range append(f.Keys[action], "", "")[:input.PadSlot] {
			if err := put(action, slot, name); err != nil {
				return err
			}
		}
	}
	for _, action := range slices.Sorted(maps.Keys(f.Gamepad)) {
		if err := put(action, input.PadSlot, f.Gamepad[action]); err != nil {
			return err
		}
	}
	return nil
}
