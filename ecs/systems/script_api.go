package systems

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

// Limits on what scripts pass to functions.
const (
	maxNameBytes = 64
	// maxProperBytes has room for the longest name of a player, and a few words.
	maxProperBytes = 128
	maxTextBytes   = 240
	maxHudElements = 12
	maxLightTiles  = 16
	// hearingTiles is how far speech and sounds carry.
	hearingTiles = 16
)

// scriptFunctions is all that scripts can do. docs/scripting.md describes each.
func scriptFunctions() map[string]script.Function[*call] {
	return map[string]script.Function[*call]{
		"now": (*call).now, "random": (*call).random, "wearer": (*call).wornBy,
		"after": (*call).after, "every": (*call).every, "cancel": (*call).cancel,
		"say": (*call).say, "tell": (*call).tell, "offer": (*call).offer, "sound": (*call).sound,
		"light": (*call).light, "look": (*call).look, "hud": (*call).hud,
		"find": (*call).find, "describe": (*call).describe, "locate": (*call).locate, "contents": (*call).contents,
		"spawn": (*call).spawn, "move": (*call).move, "delete": (*call).delete, "teleport": (*call).teleport,
		"start": (*call).start, "stop": (*call).stop,
		"count": (*call).count, "give": (*call).give, "take": (*call).take, "dress": (*call).dress, "attach": (*call).attachTo,
		"ask": (*call).ask, "release": (*call).release, "granted": (*call).granted,
		"controls": (*call).controls, "camera": (*call).camera,
		"prompt": (*call).prompt, "players": (*call).players, "objective": (*call).objective, "home": (*call).home,
		"landmarks": (*call).landmarks, "hour": (*call).hour, "sandbox": (*call).sandbox,
		"ward": (*call).ward, "rename": (*call).rename, "refuse": (*call).refuse,
	}
}

func (c *call) now(script.Args) (any, error) { return c.r.Now().Duration().Seconds(), nil }

// random follows from the instance, the tick and the work before it, so a test repeats.
func (c *call) random(args script.Args) (any, error) {
	if c.dice == nil {
		c.dice = rand.New(rand.NewPCG(uint64(c.inst.Ref()), uint64(c.r.Now())<<20+uint64(localOf(c.r).scripting.spent)))
	}
	if !args.At(1).Given() {
		return c.dice.Float64(), nil
	}
	return 1 + c.dice.IntN(args.At(1).Whole(1, 1, math.MaxInt32)), nil
}

// refuse ends the handler as a failure does, but blames nobody.
func (c *call) refuse(args script.Args) (any, error) {
	c.refusal = errors.New(args.At(1).Text(maxTextBytes))
	args.Fail("%v", c.refusal)
	return nil, c.refusal
}

func (c *call) wornBy(script.Args) (any, error) {
	if wearer := c.wearer(); wearer != 0 {
		return script.Handle(wearer), nil
	}
	return nil, nil
}

func nameOf(inst *world.Instance) string {
	if inst.Name() != "" {
		return inst.Name()
	}
	return inst.Record().Name
}

// voice is whom a script's words come from: its instance, or whatever carries that.
type voice struct {
	from ref.Num
	name string
}

func (c *call) voice() voice {
	v := voice{c.inst.Root().Ref(), cmp.Or(c.renamed, nameOf(c.inst))}
	if c.inst.Point() == assets.HeelPoint {
		v.from = c.inst.Ref() // Clients show it on the ground.
	}
	return v
}

func (v voice) note(text string) *protocol.Note {
	return &protocol.Note{Kind: &protocol.Note_Speech{Speech: &protocol.Speech{Ref: uint64(v.from), Name: v.name, Text: text}}}
}

func (c *call) speech(text script.Value) *protocol.Note {
	return c.voice().note(text.Text(maxTextBytes))
}

// broadcast sends a note to those near. A HUD, or what is put away, has only its player.
func (c *call) broadcast(args script.Args, note *protocol.Note) (any, error) {
	root, spot := c.inst.Root(), c.inst.Spot()
	if !root.Record().IsPlayer() {
		return c.later(args, func() { c.r.TellNear(spot, hearingTiles, note) })
	}
	to := root.Caller()
	if !attached(c.inst) || appearance.IsHUD(c.inst.Point()) {
		return c.later(args, func() { c.r.Tell(to, note) })
	}
	return c.later(args, func() { c.r.TellWithNear(to, spot, hearingTiles, note) })
}

func (c *call) say(args script.Args) (any, error) { return c.broadcast(args, c.speech(args.At(1))) }

func (c *call) sound(args script.Args) (any, error) {
	name := args.At(1).Text(maxNameBytes)
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") != "" {
		args.Fail("name a file in sounds, in lower case and without .wav")
	}
	return c.broadcast(args, &protocol.Note{Kind: &protocol.Note_Sound{Sound: &protocol.Sound{Ref: uint64(c.voice().from), Name: name}}})
}

func (c *call) tell(args script.Args) (any, error) {
	return c.address(args, &telling{ref.Num(args.Handle(1)), c.speech(args.At(2))})
}

// telling is a script's word for one player.
type telling struct {
	avatar ref.Num
	note   *protocol.Note
}

// Deliver implements [world.Message].
func (m *telling) Deliver(r *world.Region) {
	if avatar := r.Instance(m.avatar); avatar != nil {
		r.Tell(avatar.Caller(), m.note)
	}
}

func (c *call) rename(args script.Args) (any, error) {
	name := properName(args, args.At(1))
	if err := c.mayChange(); err != nil {
		return nil, err
	}
	c.renamed = name
	return c.later(args, func() {
		if c.inst.Live() && c.r.Rename(c.inst, name) == nil {
			refreshGuise(c.r, c.inst.Root())
		}
	})
}

func properName(args script.Args, value script.Value) string {
	name := strings.TrimSpace(value.Text(maxProperBytes))
	if name == "" {
		args.Fail("a name cannot be empty")
	}
	return name
}

func colourOf(args script.Args, value script.Value, absent appearance.Colour) appearance.Colour {
	if value.Given() {
		if err := absent.UnmarshalText([]byte(value.Text(maxNameBytes))); err != nil {
			args.Fail("%v", err)
		}
	}
	return absent
}

func (c *call) light(args script.Args) (any, error) {
	c.next.Light = components.Light{}
	if radius := args.At(1).Number(0, maxLightTiles); radius > 0 {
		c.next.Light = components.Light{Radius: radius, Colour: colourOf(args, args.At(2), appearance.White)}
	}
	return true, nil
}

func (c *call) look(args script.Args) (any, error) {
	c.next.Look = uint8(args.At(1).Whole(0, 0, math.MaxUint8))
	return true, nil
}

func (c *call) hud(args script.Args) (any, error) {
	var hud protocol.Hud
	for _, entry := range args.At(1).List(maxHudElements) {
		element := &protocol.Hud_Element{Colour: uint32(colourOf(args, entry.Field("colour"), 0))}
		switch text, sprite, bar, arrow := entry.Field("text"), entry.Field("sprite"), entry.Field("bar"), entry.Field("arrow"); {
		case text.Given():
			element.Kind = &protocol.Hud_Element_Text{Text: text.Text(maxTextBytes)}
		case sprite.Given():
			element.Kind = &protocol.Hud_Element_Sprite{Sprite: sprite.Text(maxNameBytes)}
		case bar.Given():
			element.Kind = &protocol.Hud_Element_Bar{Bar: float32(bar.Number(0, 1))}
		case arrow.Given():
			element.Kind = &protocol.Hud_Element_Arrow{Arrow: float32(arrow.Number(-2*math.Pi, 2*math.Pi))}
		default:
			args.Fail("each element needs a text, a sprite, a bar or an arrow")
		}
		args.Charge(20)
		hud.Elements = append(hud.Elements, element)
	}
	worn := &c.next.Live.Worn
	if !appearance.IsHUD(worn.Point) {
		return nil, errNotOnHud
	}
	if data, _ := hud.MarshalVT(); !bytes.Equal(data, worn.Hud) { // Generated encoders return no errors of their own.
		worn.Hud, worn.HudSent = data, false
		c.redraw()
	}
	return true, nil
}
