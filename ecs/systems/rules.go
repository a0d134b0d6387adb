// Package systems is the rules of play: what each region does in a tick, and how
// it answers a player's intents and actions.
package systems

import (
	"cmp"
	"errors"
	"io/fs"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

// Settings are an operator's choices of rules. A zero field takes its default.
type Settings struct {
	// SendDelay is how long others wait to see a change of appearance, and
	// SaveDelay how long the save does. The defaults are 2 and 5 seconds.
	SendDelay, SaveDelay time.Duration
	// Textures lets players give garments textures of their own.
	Textures bool
	// NoAttachments refuses to attach or detach anything.
	NoAttachments bool
	// WearReplacesOne makes wearing send back one of the things on a point, not all.
	WearReplacesOne bool
	// Sandbox makes dyeing free, and lets scripts be as generous. The server sets it.
	Sandbox bool
}

// WithDefaults returns s with its zero fields filled in.
func (s Settings) WithDefaults() Settings {
	s.SendDelay, s.SaveDelay = cmp.Or(s.SendDelay, 2*time.Second), cmp.Or(s.SaveDelay, 5*time.Second)
	return s
}

// game is what the systems of all regions share. Nothing in it changes.
type game struct {
	Settings
	content assets.Content
	// library is nil if the content has no art for avatars.
	library *appearance.Library
	points  []string
	scripts *scriptLibrary
	// systems and actions are the extensions'.
	systems  []func(*world.Region) world.System
	actions  map[string]Action
	messages []any
}

// local is what the systems keep for one region.
type local struct {
	*game
	// queued are the avatars with a send, a save or a bake pending.
	queued set
	// seats are those that somebody was sitting on when last looked at.
	seats     set
	scripting scripting
}

// set is nil until it is needed, since most regions never use theirs.
type set map[ref.Num]struct{}

func (s *set) add(num ref.Num) {
	if *s == nil {
		*s = set{}
	}
	(*s)[num] = struct{}{}
}

func localOf(r *world.Region) *local { return r.Local.(*local) }

// Rules returns the engine's components and systems for some content, with what
// a game adds to them.
func Rules(content assets.Content, settings Settings, extensions ...Extension) (world.Rules, error) {
	g := &game{Settings: settings.WithDefaults(), content: content, points: appearance.BodyPoints()}
	g.scripts = newScriptLibrary(content.FS)
	library, err := appearance.Load(content.FS)
	if err == nil {
		g.library, g.points = library, library.Points()
	} else if _, missing := fs.Stat(content.FS, "avatar"); !errors.Is(missing, fs.ErrNotExist) {
		return world.Rules{}, err
	}
	g.points = append(appearance.HUDPoints(), g.points...)
	traits, err := g.extend(g.traits(), extensions)
	if err != nil {
		return world.Rules{}, err
	}
	return world.Rules{
		Traits: traits, Messages: g.messages, Prepare: g.scripts.prepare, Admit: admit,
		Systems: func(r *world.Region) []world.System {
			r.Local = &local{game: g}
			return schedule(r)
		},
	}, nil
}

func (g *game) traits() []world.Trait {
	isSource := func(r *assets.Record) bool { return r.Source != nil }
	return []world.Trait{
		{Key: "wander", Component: components.Wander, Saved: true, For: func(r *assets.Record) bool { return r.Speed > 0 }},
		{Key: "source", Component: components.Source, Saved: true, For: isSource},
		{Key: "age", Component: components.Age, Saved: true, For: isSource},
		scriptTrait(),
		{
			Key: "gear", Component: components.Gear, Saved: true,
			For:   func(r *assets.Record) bool { return r.Wearable != nil || r.Attachable() || r.Seat },
			Blobs: func(inst *world.Instance) []blob.Hash { return []blob.Hash{inst.Get(components.Gear).Texture} },
		},
		{
			Key: "appearance", Component: components.Appearance, Saved: true,
			For:     func(r *assets.Record) bool { return g.library != nil && (r.IsPlayer() || r.IsNPC()) },
			Lasting: func(inst *world.Instance) any { return &inst.Get(components.Appearance).Wardrobe },
			Blobs:   savedBlobs, Bytes: appearanceBytes,
		},
	}
}
