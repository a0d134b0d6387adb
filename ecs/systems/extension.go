package systems

import (
	"encoding/json"
	"fmt"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

// Extension is what a game adds to the engine's rules.
type Extension struct {
	Traits []world.Trait
	// Systems are each called once for a new region. What they return runs in every
	// tick, in this order, after the engine's own systems and before avatars move.
	Systems []func(*world.Region) world.System
	// Actions are by the names that clients call them.
	Actions map[string]Action
	// Messages has a value of each type that the game sends between regions: see
	// [world.Rules.Messages].
	Messages []any
}

// Action does something that a player has asked for. It must call [Call.Done] once.
type Action func(Call)

// Call is one request for an [Action], in the region that owns its target.
type Call struct {
	Region *world.Region
	// Avatar is who asks. It may be in another region.
	Avatar ref.Num
	// Target is on the ground in reach, in the player's inventory or in their open
	// container. If the player named none, it is their avatar.
	Target *world.Instance

	data []byte
	by   deed
}

// Decode reads the value that the client sent, which nobody has checked.
func (c Call) Decode(value any) error {
	if err := json.Unmarshal(c.data, value); err != nil {
		return fmt.Errorf("the action's data is not as expected: %w", err)
	}
	return nil
}

// Inventory returns the place for what goes to the player.
func (c Call) Inventory() world.Place { return intoAvatar(c.Avatar, c.Avatar) }

// Done refuses the action, or with nil confirms it once its changes are committed.
// It suits the done argument of [world.Region.Move] and [world.Region.Yield].
func (c Call) Done(err error) { c.by.answer(c.Region, err) }

// extend checks that what the extensions add has names of its own, and adds it.
func (g *game) extend(traits []world.Trait, extensions []Extension) ([]world.Trait, error) {
	g.actions, g.messages = map[string]Action{}, messages()
	for _, e := range extensions {
		traits, g.systems = append(traits, e.Traits...), append(g.systems, e.Systems...)
		g.messages = append(g.messages, e.Messages...)
		for name, action := range e.Actions {
			if g.actions[name] != nil {
				return nil, fmt.Errorf("two actions are called %q: rename one", name)
			}
			g.actions[name] = action
		}
	}
	return traits, nil
}

// extensions runs the games' own systems.
func extensions(r *world.Region) world.System {
	var systems []world.System
	for _, start := range localOf(r).systems {
		systems = append(systems, start(r))
	}
	return func() {
		for _, system := range systems {
			system()
		}
	}
}

func callAction(r *world.Region, avatar *world.Instance, m *protocol.Call, by deed) error {
	switch {
	case localOf(r).actions[m.Name] == nil:
		return errUnknownAction
	case avatar.Visitor():
		return world.ErrVisitor
	}
	target := ref.Num(m.Target)
	if target == 0 {
		target = avatar.Ref()
	}
	root, owner, err := source(r, avatar, target)
	if err == nil {
		r.Send(owner, &calling{by, m, target, root})
	}
	return err
}

// calling runs a game's action, in the region that has its target.
type calling struct {
	deed
	call         *protocol.Call
	target, root ref.Num
}

// Deliver implements [world.Message].
func (m *calling) Deliver(r *world.Region) {
	switch target := r.Instance(m.target); {
	case target == nil || target.Root().Ref() != m.root:
		m.answer(r, world.ErrGone)
	case mayHandle(r, m.Avatar, target) != nil:
		m.answer(r, errWarded)
	case r.Changeable() != nil:
		m.answer(r, r.Changeable())
	case r.Busy(target):
		m.answer(r, world.ErrBusy)
	default:
		localOf(r).actions[m.call.Name](Call{r, m.Avatar, target, m.call.Data, m.deed})
	}
}
