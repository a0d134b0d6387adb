package systems

import (
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// The events that a script can handle.
const (
	onLoad     = "load"
	onAttach   = "attach"
	onDetach   = "detach"
	onUse      = "use"
	onTouch    = "touch"
	onTimer    = "timer"
	onCrossing = "crossing"
	onJoined   = "joined"
	onChoice   = "choice"
	onReply    = "reply"
	onJournal  = "journal"
	onGrant    = "grant"
	onControl  = "control"
)

func scriptEvents() []string {
	return []string{onLoad, onAttach, onDetach, onUse, onTouch, onTimer, onCrossing, onJoined, onChoice, onReply, onJournal, onGrant, onControl}
}

const (
	// regionSteps is the work after which a region starts no more handlers in a tick.
	regionSteps = 2 * script.MaxSteps
	// partingSteps is what a detach gets at logout, which cannot wait, once that is spent.
	partingSteps = script.MaxSteps / 50
	// A failure counts for faultCost successes, so five in a row halt a script.
	faultCost, maxFaults = 4, 5 * 4
	// haltTicks is how long a halt lasts.
	haltTicks = 60 * tick.PerSecond
	// maxOwed is how many events can wait for one script.
	maxOwed = 16
)

// scripting is what a region keeps for its scripts.
type scripting struct {
	agenda agenda
	// spent is the steps that were taken in tick spentIn.
	spent   int
	spentIn tick.Tick
}

func (s *scripting) spend(now tick.Tick, steps int) (within bool) {
	if s.spentIn != now {
		s.spent, s.spentIn = 0, now
	}
	s.spent += steps
	return s.spent < regionSteps
}

func scriptTrait() world.Trait {
	return world.Trait{
		Key: "script", Component: components.Script, Saved: true,
		For:     func(r *assets.Record) bool { return r.Script != "" },
		Lasting: func(inst *world.Instance) any { return &inst.Get(components.Script).SavedScript },
		Bytes: func(inst *world.Instance) int {
			const fixed, perTimer, perOwed, perPlayer = 320, 64, 96, 8
			data := inst.Get(components.Script)
			return fixed + len(data.State) + perTimer*len(data.Timers) + perPlayer*len(data.Ward.Players) +
				len(data.Live.Worn.Hud) + perOwed*len(data.Live.Owed)
		},
	}
}

// scripts tells each script what has become of its instance, and fires the timers. A
// script that has nothing due is never visited.
func scripts(r *world.Region) world.System {
	r.OnLogout(func(avatar *world.Instance) {
		for _, inst := range scriptedIn(avatar) {
			if s, ok := scriptOf(r, inst); ok {
				s.part()
			}
		}
	})
	l := &localOf(r).scripting
	return func() {
		for root, event := range r.Events() {
			for _, inst := range scriptedIn(root) {
				if s, ok := scriptOf(r, inst); ok {
					s.notice(root, event)
				}
			}
			if event == world.LoggedIn {
				announce(r, root)
			}
		}
		for l.spend(r.Now(), 0) {
			num, due := l.agenda.next(r.Now())
			if !due {
				return
			}
			if s, ok := scriptOf(r, r.Instance(num)); ok {
				s.serve()
			}
		}
	}
}

// scriptedIn returns a list, since handlers may change the tree.
func scriptedIn(root *world.Instance) (list []*world.Instance) {
	for inst := range root.Tree() {
		if inst.Record().Script != "" {
			list = append(list, inst)
		}
	}
	return list
}

// scripted is an instance, in a region, with its script. Any handler may remove the
// instance, and ready then reports false.
type scripted struct {
	*components.ScriptData
	r    *world.Region
	inst *world.Instance
	file *scriptFile
}

func scriptOf(r *world.Region, inst *world.Instance) (scripted, bool) {
	if inst == nil || !inst.Live() || inst.Record().Script == "" {
		return scripted{}, false
	}
	return scripted{inst.Get(components.Script), r, inst, localOf(r).scripts.file(inst.Record().Script)}, true
}

// working reports whether the script is here, and neither stopped nor halted.
func (s scripted) working() bool {
	return s.inst.Live() && !s.Stopped && s.r.Now() >= s.Live.HaltedUntil
}

// ready reports whether a handler can start now.
func (s scripted) ready() bool {
	return s.working() && !s.r.Busy(s.inst) && localOf(s.r).scripting.spend(s.r.Now(), 0)
}

// notice takes in an event that happened to root, which is or holds the instance.
func (s scripted) notice(root *world.Instance, event world.Event) {
	switch {
	case event == world.Woken:
		s.Live.Running = false
	case event == world.Placed && root == s.inst:
		s.Live.Faults, s.Live.HaltedUntil = 0, 0
	case event == world.Crossed && root.Holder() == nil, event == world.Placed && root.Record().IsPlayer():
		if s.Live.Running && s.exposed() && s.Live.Worn.Wearer == s.wearer() {
			s.owe(components.Occasion{Event: onCrossing})
		}
	}
	if s.r.SetLook(s.inst, s.Look); s.inst.Holder() == nil && (event == world.Placed || event == world.Crossed) ||
		event == world.Loaded && (s.Light.Radius > 0 || s.Look > 0 || s.Ward.Tiles > 0) {
		refreshGuise(s.r, s.inst.Root())
	}
	if s.file.err != nil {
		s.file.failures.report(s.r, "a script cannot run", s.inst, s.file.err)
	}
	s.plan(s.settle())
}

// exposed reports whether the instance is worn or on the ground, not put away.
func (s scripted) exposed() bool { return s.inst.Holder() == nil || attached(s.inst) }

func (s scripted) wearer() ref.Num {
	if attached(s.inst) {
		return s.inst.Holder().Ref()
	}
	return 0
}

// settle brings what the script has been told up to date with where its instance is. It
// compares, and follows no events, so no order of moves can make it miss or repeat one.
// It reports false if it has to go on later.
func (s scripted) settle() (settled bool) {
	for s.working() {
		worn := &s.Live.Worn
		running := s.exposed() && s.inst.Awake()
		if running && !s.Live.Running {
			s.resumeTimers()
		}
		s.Live.Running = running
		var step func()
		switch {
		case worn.Wearer != 0 && (worn.Wearer != s.wearer() || worn.Point != s.inst.Point()):
			step = func() { s.detach(0) }
		case running && !s.Live.Loaded:
			step = s.load
		case running && worn.Wearer != s.wearer():
			step = s.attach
		default:
			return true
		}
		if !s.ready() {
			return false
		}
		step()
	}
	return true
}

func (s scripted) load() {
	s.Live.Loaded = true
	s.fire(cue{Event: onLoad})
}

func (s scripted) attach() {
	s.Live.Worn = components.WornScript{Wearer: s.wearer(), Point: s.inst.Point()}
	s.redraw()
	s.fire(cue{Event: onAttach, Player: s.wearer(), Args: []any{s.inst.Point()}})
}

func (s scripted) detach(steps int) {
	wearer := s.Live.Worn.Wearer
	s.Live.Worn, s.Live.Owed = components.WornScript{}, nil
	s.redraw()
	s.fire(cue{Event: onDetach, Player: wearer, steps: steps})
}

// part detaches a script whose wearer is logging out.
func (s scripted) part() {
	switch {
	case s.Live.Worn.Wearer == 0 || !s.working():
	case s.ready():
		s.detach(0)
	default:
		s.detach(partingSteps)
	}
}

// halt ends all that a script has going, until it starts afresh.
func (s scripted) halt() {
	s.Live = components.LiveScript{HaltedUntil: s.r.Now() + haltTicks}
	s.redraw()
}

// redraw has the wearer, if any, brought up to date in this tick or the next.
func (s scripted) redraw() {
	if avatar := s.inst.Root().Get(components.Avatar); avatar != nil {
		avatar.Audience.Stale = true
	}
}

// owe queues an event, if the script handles it. The caller must then plan.
func (s scripted) owe(o components.Occasion) {
	if s.working() && s.file.handles(o.Event) {
		s.Live.Owed = append(s.Live.Owed, o)
		s.Live.Owed = slices.Delete(s.Live.Owed, 0, max(len(s.Live.Owed)-maxOwed, 0))
	}
}

// serve gives the script one event that is due. Others take their turn before its next.
func (s scripted) serve() {
	settled := s.settle()
	if settled && s.ready() && s.Live.Running {
		if len(s.Live.Owed) == 0 {
			s.fireTimer()
		} else {
			next := s.Live.Owed[0]
			s.Live.Owed = s.Live.Owed[1:]
			s.fire(cue{Occasion: next})
		}
	}
	s.plan(settled)
}

// plan puts the script on the agenda for when it next has something to do.
func (s scripted) plan(settled bool) {
	if s.inst.Live() && s.r.Now() < s.Live.HaltedUntil {
		localOf(s.r).scripting.agenda.add(s.r, s.inst.Ref(), s.Live.HaltedUntil)
	}
	if !s.working() || settled && !s.Live.Running {
		return
	}
	due, pending := s.r.Now(), !settled || len(s.Live.Owed) > 0
	if next := s.nextTimer(); next != nil && !pending {
		due, pending = max(next.Due, due), true
	}
	if s.r.Busy(s.inst) {
		due = max(due, s.r.Now()+1)
	}
	if pending {
		localOf(s.r).scripting.agenda.add(s.r, s.inst.Ref(), due)
	}
}
