package systems

import (
	"errors"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	maxGlideSeconds  = 3
	minZoom, maxZoom = 0.25, 4
	maxAheadTiles    = 16
)

var (
	errNotOnHud   = errors.New("it is not on a HUD point")
	errNotWorn    = errors.New("no player is wearing it")
	errNotAsked   = errors.New("that has not asked for anything")
	errNotAllowed = errors.New("the wearer has said no: ask again when they use it")
)

// powerNames are the scripts' words for the powers, by [protocol.Power].
func powerNames() [2]string { return [2]string{"controls", "camera"} }

// audiences keeps each player's HUDs, asks and grants in step with what they wear. Only
// this sends them, so none can reach a player who no longer has the item.
func audiences(r *world.Region, players *avatars) world.System {
	return func() {
		for inst, avatar := range players.All() {
			a := &avatar.Audience
			if a.Stale || !a.Greeted || a.Seen != inst.Revision() {
				present(r, inst, a)
			}
			if intent := avatar.Steering.Intent.Velocity; intent != a.Intent {
				a.Intent = intent
				if s, ok := scriptOf(r, r.Instance(a.Grants.Holders[protocol.Power_POWER_CONTROLS])); ok {
					way := intent.Over(1).Normalized()
					s.tellOf(inst, onControl, way.X, way.Y)
				}
			}
		}
	}
}

// tellOf queues an event that a script's wearer has caused.
func (s scripted) tellOf(avatar *world.Instance, event string, args ...any) {
	s.owe(components.Occasion{Event: event, Player: avatar.Ref(), Args: args})
	s.plan(true)
}

func present(r *world.Region, avatar *world.Instance, a *components.Audience) {
	presentObjective(r, avatar, a)
	var grants components.Grants
	for _, inst := range avatar.Contents() {
		if inst.Record().Script == "" || !attached(inst) {
			continue
		}
		worn := &inst.Get(components.Script).Live.Worn
		if worn.Wearer != 0 && worn.Wearer != avatar.Ref() {
			continue // It has yet to be told that it has changed hands.
		}
		if appearance.IsHUD(inst.Point()) && (!worn.HudSent || !a.Greeted) {
			hud := new(protocol.Hud)
			_ = hud.UnmarshalVT(worn.Hud) // It was encoded here.
			hud.Item, worn.HudSent = uint64(inst.Ref()), true
			r.Tell(avatar.Caller(), &protocol.Note{Kind: &protocol.Note_Hud{Hud: hud}})
		}
		for power, loan := range worn.Loans {
			if loan == components.Wanted || loan == components.Asked && !a.Greeted {
				worn.Loans[power] = components.Asked
				ask := &protocol.Ask{Item: uint64(inst.Ref()), Name: nameOf(inst), Power: protocol.Power(power)}
				r.Tell(avatar.Caller(), &protocol.Note{Kind: &protocol.Note_Ask{Ask: ask}})
			}
		}
		if power := protocol.Power_POWER_CONTROLS; worn.Loans[power] == components.Granted {
			grants.Holders[power], grants.Controls = inst.Ref(), worn.Controls
		}
		if power := protocol.Power_POWER_CAMERA; worn.Loans[power] == components.Granted {
			grants.Holders[power], grants.Camera = inst.Ref(), worn.Camera
		}
	}
	if grants != a.Grants {
		r.Tell(avatar.Caller(), grantsNote(grants))
	}
	a.Grants, a.Greeted, a.Stale, a.Seen = grants, true, false, avatar.Revision()
}

func grantsNote(g components.Grants) *protocol.Note {
	m := new(protocol.Grants)
	if item, c := g.Holders[protocol.Power_POWER_CONTROLS], g.Controls; item != 0 {
		m.Controls = &protocol.Grants_Controls{Item: uint64(item), Speed: c.Speed, Glide: c.Glide, X: c.X, Y: c.Y}
	}
	if item, c := g.Holders[protocol.Power_POWER_CAMERA], g.Camera; item != 0 {
		m.Camera = &protocol.Grants_Camera{Item: uint64(item), Zoom: c.Zoom, Ahead: c.Ahead}
		if c.Zoom == 0 {
			m.Camera.Zoom = 1
		}
	}
	return &protocol.Note{Kind: &protocol.Note_Grants{Grants: m}}
}

// topSpeed returns how fast an avatar may go on the ground, in tiles a second.
func topSpeed(avatar *components.AvatarData) float64 {
	return max(motion.RunSpeed, float64(avatar.Audience.Grants.Controls.Speed))
}

// grant lends a power, or takes it back. No script has a say in either.
func grant(r *world.Region, avatar *world.Instance, m *protocol.Grant, by deed) error {
	inst, _ := owned(r, avatar, ref.Num(m.Item))
	s, ok := scriptOf(r, inst)
	if !ok || m.Power < 0 || int(m.Power) >= len(s.Live.Worn.Loans) {
		return errNotAsked
	}
	switch loan := s.Live.Worn.Loans[m.Power]; {
	case m.Allow && loan == components.Asked && attached(inst):
		for _, worn := range attachmentsOf(avatar) {
			if other, ok := scriptOf(r, worn); ok && other.Live.Worn.Loans[m.Power] == components.Granted {
				other.lend(avatar, m.Power, components.Refused)
			}
		}
		s.lend(avatar, m.Power, components.Granted)
	case !m.Allow && (loan == components.Asked || loan == components.Granted):
		s.lend(avatar, m.Power, components.Refused)
	case m.Allow && loan != components.Granted:
		return errNotAsked
	}
	by.acknowledge(r)
	return nil
}

func (s scripted) lend(avatar *world.Instance, power protocol.Power, loan components.Loan) {
	s.Live.Worn.Loans[power] = loan
	s.redraw()
	s.tellOf(avatar, onGrant, powerNames()[power], loan == components.Granted)
}

// loan returns the loan of the power that the first argument names.
func (c *call) loan(args script.Args) *components.Loan {
	name := args.At(1).Text(maxNameBytes)
	for power, known := range powerNames() {
		if name == known {
			return &c.next.Live.Worn.Loans[power]
		}
	}
	args.Fail(`the powers are "controls" and "camera"`)
	return nil
}

// lending returns what the handler can change of its loans, if a player wears it.
func (c *call) lending() (*components.WornScript, error) {
	if c.next.Live.Worn.Wearer == 0 || !c.inst.Root().Record().IsPlayer() {
		return nil, errNotWorn
	}
	c.redraw()
	return &c.next.Live.Worn, nil
}

func (c *call) ask(args script.Args) (any, error) {
	loan := c.loan(args)
	switch _, err := c.lending(); {
	case err != nil:
		return nil, err
	case *loan == components.Refused && c.by == nil:
		return nil, errNotAllowed
	case *loan == components.Unwanted || *loan != components.Granted && c.by != nil:
		*loan = components.Wanted
	}
	return true, nil
}

func (c *call) release(args script.Args) (any, error) {
	if loan := c.loan(args); *loan == components.Granted {
		*loan = components.Unwanted
		c.redraw()
	}
	return true, nil
}

func (c *call) granted(args script.Args) (any, error) {
	return *c.loan(args) == components.Granted, nil
}

func (c *call) controls(args script.Args) (any, error) {
	field := func(name string, lo, hi float64) float32 { return float32(args.At(1).Field(name).NumberOr(0, lo, hi)) }
	controls := components.Controls{
		Speed: field("speed", 0, motion.TopSpeed), Glide: field("glide", 0, maxGlideSeconds), X: field("x", -1, 1), Y: field("y", -1, 1),
	}
	worn, err := c.lending()
	if err == nil {
		worn.Controls = controls
	}
	return true, err
}

func (c *call) camera(args script.Args) (any, error) {
	camera := components.Camera{
		Zoom:  float32(args.At(1).Field("zoom").NumberOr(1, minZoom, maxZoom)),
		Ahead: float32(args.At(1).Field("ahead").NumberOr(0, 0, maxAheadTiles)),
	}
	worn, err := c.lending()
	if err == nil {
		worn.Camera = camera
	}
	return true, err
}
