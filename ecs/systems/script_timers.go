package systems

import (
	"cmp"
	"container/heap"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	maxTimers       = 8
	maxTimerSeconds = 366 * 24 * 60 * 60
	// maxBacklog is how far a repeating timer can fall behind before it skips.
	maxBacklog = 5 * tick.PerSecond
)

func (s scripted) nextTimer() (next *components.Timer) {
	for i := range s.Timers {
		if t := &s.Timers[i]; next == nil || t.Due < next.Due {
			next = t
		}
	}
	return next
}

// resumeTimers passes over the repeats that were missed while suspended.
func (s scripted) resumeTimers() {
	for i := range s.Timers {
		skipTo(&s.Timers[i], s.r.Now())
	}
}

// skipTo keeps a repeating timer's phase. Any old Due therefore serves as well as the
// latest, and repeating is no reason to save.
func skipTo(t *components.Timer, from tick.Tick) {
	if t.Every > 0 && t.Due < from {
		t.Due += (from - t.Due + t.Every - 1) / t.Every * t.Every
	}
}

func (s scripted) fireTimer() {
	t := s.nextTimer()
	if t == nil || t.Due > s.r.Now() {
		return
	}
	name := t.Name
	if t.Every > 0 {
		t.Due += t.Every
		skipTo(t, s.r.Now()-maxBacklog)
	} else {
		s.Timers = withoutTimer(s.Timers, name)
		s.r.Drift(s.inst)
	}
	s.fire(cue{Event: onTimer, Args: []any{name}})
}

func withoutTimer(timers []components.Timer, name string) []components.Timer {
	return slices.DeleteFunc(slices.Clone(timers), func(t components.Timer) bool { return t.Name == name })
}

func (c *call) after(args script.Args) (any, error) { return c.setTimer(args, false), nil }

func (c *call) every(args script.Args) (any, error) { return c.setTimer(args, true), nil }

func (c *call) setTimer(args script.Args, repeats bool) bool {
	delay := max(tick.In(time.Duration(args.At(1).Number(0, maxTimerSeconds)*1000)*time.Millisecond), 1)
	timer := components.Timer{Name: args.At(2).TextOr("", maxNameBytes), Due: c.r.Now() + delay}
	if repeats {
		timer.Every = delay
	}
	same := func(t components.Timer) bool { return t.Name == timer.Name && t.Every == delay }
	if !repeats || !slices.ContainsFunc(c.next.Timers, same) {
		c.next.Timers = append(withoutTimer(c.next.Timers, timer.Name), timer)
	}
	if len(c.next.Timers) > maxTimers {
		args.Fail("a script can have %d timers: cancel one first", maxTimers)
	}
	return true
}

func (c *call) cancel(args script.Args) (any, error) {
	c.next.Timers = withoutTimer(c.next.Timers, args.At(1).TextOr("", maxNameBytes))
	return true, nil
}

// agenda is when each of a region's scripts next has something to do. An entry may be
// early, or for an instance that has left: its script's own state decides.
type agenda struct {
	queue turns
	byRef map[ref.Num]*turn
	// added orders the turns of one tick, first come first served.
	added uint64
	// tidyAt is the length at which to drop the turns of instances that have left.
	tidyAt int
}

type turn struct {
	ref   ref.Num
	due   tick.Tick
	order uint64
	index int
}

func (a *agenda) add(r *world.Region, num ref.Num, due tick.Tick) {
	if t := a.byRef[num]; t != nil {
		if due < t.due {
			t.due = due
			heap.Fix(&a.queue, t.index)
		}
		return
	}
	if len(a.queue) >= a.tidyAt {
		a.tidy(r)
	}
	a.added++
	a.byRef[num] = &turn{ref: num, due: due, order: a.added}
	heap.Push(&a.queue, a.byRef[num])
}

func (a *agenda) tidy(r *world.Region) {
	old := a.queue
	a.queue, a.byRef = nil, map[ref.Num]*turn{}
	for _, t := range old {
		if r.Instance(t.ref) != nil {
			a.byRef[t.ref] = t
			heap.Push(&a.queue, t)
		}
	}
	a.tidyAt = 2*len(a.queue) + 64
}

// next takes the first script that is due, if there is one.
func (a *agenda) next(now tick.Tick) (ref.Num, bool) {
	if len(a.queue) == 0 || a.queue[0].due > now {
		return 0, false
	}
	num := heap.Pop(&a.queue).(*turn).ref
	delete(a.byRef, num)
	return num, true
}

// turns implements [heap.Interface].
type turns []*turn

func (q turns) Len() int { return len(q) }

func (q turns) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(q[i].due, q[j].due), cmp.Compare(q[i].order, q[j].order)) < 0
}

func (q turns) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].index, q[j].index = i, j
}

func (q *turns) Push(t any) {
	t.(*turn).index = len(*q)
	*q = append(*q, t.(*turn))
}

func (q *turns) Pop() any {
	last := len(*q) - 1
	t := (*q)[last]
	(*q)[last], *q = nil, (*q)[:last]
	return t
}
