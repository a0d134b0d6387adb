package systems

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	// maxPlayersBytes bounds all the players' states of one instance, which share its row.
	maxPlayersBytes, playerBytes = 2 << 20, 64
	// effectSteps is the cost of each thing that a handler does outside its own instance.
	effectSteps = 1000
)

var errPlayersFull = errors.New("it cannot remember any more players")

// cue is an event, with what is known of it only at the moment that it comes.
type cue struct {
	components.Occasion
	// by is the action that caused it, if any.
	by *deed
	// purse is the player's, if they were in another region.
	purse *purse
	steps int
}

func (q *cue) answer(r *world.Region, err error) {
	if q.by != nil {
		q.by.answer(r, err)
	}
}

// call is a handler under way. Nothing that it does shows until it has succeeded.
type call struct {
	scripted
	cue
	// next is the script's own state, as the handler has made it so far.
	next   components.ScriptData
	deal   deal
	purses map[ref.Num]*purse
	// spawned are made at once, so that the handler has their handles.
	spawned []*world.Instance
	// claimed are the instances that it will move, delete, start or stop.
	claimed []ref.Num
	effects []func()
	dice    *rand.Rand
}

// fire runs a handler, if the script has it, and answers the action that caused it.
func (s scripted) fire(q cue) {
	if !s.file.handles(q.Event) {
		q.answer(s.r, errUseless)
		return
	}
	c := &call{scripted: s, cue: q, next: *s.ScriptData}
	args := q.Args
	if q.Player != 0 {
		args = append([]any{script.Handle(q.Player)}, args...)
	}
	l := localOf(s.r)
	result, err := l.scripts.engine.Run(s.file.program, script.Call[*call]{
		Host: c, Event: q.Event, Args: args, Self: script.Handle(s.inst.Ref()), State: s.State, Steps: q.steps,
		PlayerState: func(player script.Handle) string { return s.Players[ref.Num(player)] },
	})
	l.scripting.spend(s.r.Now(), result.Steps)
	if err != nil {
		c.abandon(fmt.Errorf("its script failed: %w", err))
		s.blame(err)
		return
	}
	c.next.State, c.next.Live.Faults = result.State, max(s.Live.Faults-1, 0)
	c.conclude(result.Players)
}

func (s scripted) blame(err error) {
	s.file.failures.report(s.r, "a script failed", s.inst, err)
	if s.Live.Faults += faultCost; s.Live.Faults >= maxFaults {
		s.file.halts.report(s.r, "a script keeps failing, and is halted until its instance is moved or loaded again", s.inst, err)
		s.silence()
	}
}

func (c *call) abandon(why error) {
	for _, inst := range c.spawned {
		_ = c.r.Remove(inst) // Nothing has had time to make it busy.
	}
	c.answer(c.r, why)
}

// conclude makes all that a handler did happen, or none of it.
func (c *call) conclude(players map[script.Handle]string) {
	r, inst := c.r, c.inst
	maps.DeleteFunc(players, func(player script.Handle, state string) bool {
		return state == c.Players[ref.Num(player)] || c.isVisitor(ref.Num(player)) && !inst.Visitor()
	})
	shown := c.next.Light != c.Light || c.next.Look != c.Look
	remembered := shown || c.next.State != c.State || len(players) > 0
	changed := remembered || !slices.Equal(c.next.Timers, c.Timers)
	// What was promised to a player, or goes with a change to instances, cannot drift. Nor
	// can what had drifted before, such as the end of the timer that caused that change.
	promised := changed && c.by != nil || c.changesInstances() || c.deal.player != 0

	err := c.roomFor(players)
	if err == nil && promised {
		err = r.Changeable()
	}
	remote := c.deal.player != 0 && r.Instance(c.deal.player) == nil
	if err == nil && c.deal.player != 0 && !remote {
		err = c.deal.perform(r)
	}
	if err != nil {
		c.abandon(err)
		return
	}
	if remote {
		r.Bargain(inst, world.ToAvatar(c.deal.player), func() { c.keep(players) }, c.deal.perform, func(err error) {
			if err == nil {
				c.show(shown)
			} else {
				c.plan(true) // Its old timers are back.
			}
			c.answer(r, err)
		})
		return
	}
	switch c.keep(players); {
	case promised:
		r.Touch(inst)
	case remembered:
		r.Persist(inst)
	case changed:
		// A timer alone is no reason to save a thing that nobody has touched.
		r.Drift(inst)
	default:
		r.Reweigh(inst)
	}
	c.show(shown)
	c.answer(r, nil)
}

func (c *call) changesInstances() bool { return len(c.spawned)+len(c.claimed) > 0 }

func (c *call) isVisitor(player ref.Num) bool {
	avatar := c.r.Instance(player)
	return player == c.Player && c.Visitor || avatar != nil && avatar.Visitor()
}

func playersBytes(players map[ref.Num]string) (bytes int) {
	for _, state := range players {
		bytes += playerBytes + len(state)
	}
	return bytes
}

func (c *call) roomFor(players map[script.Handle]string) error {
	var growth int
	for player, state := range players {
		old, known := c.Players[ref.Num(player)]
		if growth += len(state) - len(old); !known {
			growth += playerBytes
		}
	}
	if growth > 0 && playersBytes(c.Players)+growth > maxPlayersBytes {
		c.file.failures.report(c.r, "a script's states for players are full: have it keep less", c.inst, errPlayersFull)
		return errPlayersFull
	}
	return nil
}

// keep makes the handler's changes to the script's own state.
func (c *call) keep(players map[script.Handle]string) {
	*c.ScriptData = c.next
	if len(players) > 0 && c.Players == nil {
		c.Players = map[ref.Num]string{}
	}
	for player, state := range players {
		if c.Players[ref.Num(player)] = state; state == "" {
			delete(c.Players, ref.Num(player))
		}
	}
}

// show does what others can see of a handler.
func (c *call) show(looks bool) {
	if looks {
		c.r.SetLook(c.inst, c.Look)
		refreshGuise(c.r, c.inst.Root())
	}
	c.plan(true)
	for _, effect := range c.effects {
		effect()
	}
}

// later queues an effect.
func (c *call) later(args script.Args, effect func()) (any, error) {
	args.Charge(effectSteps)
	c.effects = append(c.effects, effect)
	return true, nil
}
