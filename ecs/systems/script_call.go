package systems

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

// effectSteps is the cost of each thing that a handler does outside its own instance.
const effectSteps = 1000

// cue is an event, with what is known of it only at the moment that it comes.
type cue struct {
	components.Occasion
	// by is the action that caused it, if any.
	by *deed
	// purse is the player's, if they were in another region.
	purse *purse
	// value is the handler's last argument.
	value script.Encoded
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
	claims  []claim
	// stuck are the instances that it was refused a move of.
	stuck []*world.Instance
	// pages are the engine's own that it has written, and revisions its changes to any.
	pages     map[script.Page]string
	revisions []revision
	effects   []func()
	// renamed is the name that it has given its instance, if any.
	renamed string
	// refusal is why the handler has chosen to undo itself, if it has.
	refusal error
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
	if q.value != "" {
		args = append(slices.Clone(args), q.value)
	}
	l := localOf(s.r)
	result, err := l.scripts.engine.Run(s.file.program, script.Call[*call]{
		Host: c, Event: q.Event, Args: args, Self: script.Handle(s.inst.Ref()), State: s.State, Steps: q.steps,
		Page: c.page,
	})
	l.scripting.spend(s.r.Now(), result.Steps)
	if c.refusal != nil {
		c.abandon(c.refusal)
		return
	}
	if err != nil {
		c.abandon(fmt.Errorf("its script failed: %w", err))
		c.blame(err, result.Cause)
		return
	}
	if c.trespassing() {
		c.next = *s.ScriptData
	} else {
		c.next.State, c.next.Live.Faults = result.State, max(s.Live.Faults-1, 0)
	}
	c.conclude(result.Pages)
}

// trespassing reports whether a visitor caused the event on something that is not theirs.
func (c *call) trespassing() bool { return c.Visitor && !c.inst.Visitor() }

// isCopy reports whether the instance is an NPC's attachment. Those are made afresh from
// their records, as often as anyone likes.
func (c *call) isCopy() bool { return c.inst.Point() != "" && !c.inst.Root().Record().IsPlayer() }

// blame counts a failure towards a halt, unless that would let a player, or a busy
// machine, stop a sound script for everyone.
func (c *call) blame(err error, cause script.Cause) {
	c.file.failures.report(c.r, "a script failed", c.inst, err)
	if cause == script.Overtime {
		localOf(c.r).scripting.spend(c.r.Now(), regionSteps) // This tick is late enough.
		return
	}
	if c.trespassing() || c.Player != 0 && cause != script.Runaway {
		return
	}
	if c.Live.Faults += faultCost; c.Live.Faults >= maxFaults {
		c.file.halts.report(c.r, "a script keeps failing, and is halted for a minute", c.inst, err)
		c.halt()
	}
}

func (c *call) abandon(why error) {
	for _, inst := range c.spawned {
		_ = c.r.Remove(inst) // Nothing has had time to make it busy.
	}
	c.answer(c.r, why)
}

// conclude makes all that a handler did happen, or none of it.
func (c *call) conclude(pages map[script.Page]string) {
	r, inst := c.r, c.inst
	c.revise(pages)
	far, err := c.farSide()
	if err == nil {
		err = c.clash()
	}
	if err != nil {
		err = fmt.Errorf("scripts/%s.lua: on.%s: %w", inst.Record().Script, c.Event, err)
		c.abandon(fmt.Errorf("its script failed: %w", err))
		c.blame(err, script.Mistake)
		return
	}
	warded := c.next.Ward.Tiles != c.Ward.Tiles || !slices.Equal(c.next.Ward.Players, c.Ward.Players)
	shown := c.next.Light != c.Light || c.next.Look != c.Look || warded
	timed := !slices.Equal(c.next.Timers, c.Timers)
	// The timers that load sets are no reason to save a thing: it will set them again.
	remembered := shown || c.next.State != c.State || timed && c.Event != onLoad
	// What was promised to a player, or goes with a change to instances, cannot drift. Nor
	// can what had drifted before, such as the end of the timer that caused that change.
	promised := (remembered || timed || c.revises()) && c.by != nil || warded || len(c.spawned)+len(c.claims) > 0 || c.deal.player != 0
	bargained := far != world.Address{}
	if promised || bargained {
		err = r.Changeable()
	}
	if err == nil && bargained {
		c.bargainWith(far, shown)
		return
	}
	if err == nil {
		err = settlement{deal: c.deal, revisions: c.revisions, promised: promised}.Strike(r)
	}
	if err != nil {
		c.abandon(err)
		return
	}
	switch c.keep(); {
	case promised:
		r.Touch(inst)
	case remembered:
		r.Persist(inst)
	case timed:
		r.Drift(inst)
	default:
		r.Reweigh(inst)
	}
	c.show(shown)
	c.honourClaims()
	c.answer(r, nil)
}

// keep makes the handler's changes to the script's own state.
func (c *call) keep() { *c.ScriptData = c.next }

// show does what others can see of a handler.
func (c *call) show(looks bool) {
	if looks && c.inst.Live() {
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
