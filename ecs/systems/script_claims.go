package systems

import (
	"cmp"
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

var (
	errClaimed      = errors.New("a handler can move, delete, start or stop each thing only once")
	errNoScript     = errors.New("that has no script")
	errNotDeletable = errors.New("a script can delete only itself, what it holds and things on the ground")
	errStuck        = errors.New("it would delete something that it could not move: check what move returns")
	errTakenTwice   = errors.New("it takes a record that it also moves or deletes in that inventory: do only one")
)

// claim is a change to an instance that a handler will make. It is checked at the call,
// so that it cannot fail afterwards.
type claim struct {
	inst *world.Instance
	fate fate
	// to is where it is moved.
	to grid.Spot
}

// fate is what a claim does. Claims are honoured in this order, so that nothing is
// deleted with a holder that it was to leave.
type fate uint8

const (
	toMove fate = iota
	toStart
	toStop
	toDelete
)

// claim queues a change to the instance that is the first argument, if allowed agrees.
func (c *call) claim(args script.Args, change claim, allowed func(*world.Instance) error) (any, error) {
	num := ref.Num(args.Handle(1))
	change.inst = c.r.Instance(num)
	err := c.mayChange()
	switch _, near := c.sight(num); {
	case !near:
		err = errTooFar
	case err != nil:
	case change.inst == nil:
		args.Fail("%v", errOverBorder)
	case slices.ContainsFunc(c.claims, func(other claim) bool { return other.inst == change.inst }):
		err = errClaimed
	case !change.inst.Within(c.inst) && change.inst.Holder() == nil && c.welcome(change.inst.Spot()) != nil:
		err = errWarded
	default:
		if err = allowed(change.inst); errors.Is(err, world.ErrBusy) || err == nil && c.r.Busy(change.inst) {
			args.Fail("%v", world.ErrBusy) // Only a border makes it so.
		}
	}
	if err != nil {
		if change.fate == toMove && change.inst != nil && !errors.Is(err, errClaimed) {
			c.stuck = append(c.stuck, change.inst)
		}
		return nil, err
	}
	args.Charge(effectSteps)
	c.claims = append(c.claims, change)
	return true, nil
}

// fits is [world.Region.Fits], after the moves that the handler has planned, on ground
// where it is welcome.
func (c *call) fits(inst *world.Instance, spot grid.Spot) error {
	if err := c.welcome(spot); err != nil {
		return err
	}
	var ahead int
	for _, other := range c.claims {
		if other.fate == toMove && other.to.Cell() == spot.Cell() {
			ahead++
		}
	}
	return c.r.Fits(inst, spot, ahead)
}

func (c *call) move(args script.Args) (any, error) {
	spot, err := c.ground(args)
	return c.claim(args, claim{fate: toMove, to: spot}, func(inst *world.Instance) error {
		switch {
		case inst.Record().IsPlayer() || inst.Holder() != nil && !inst.Holder().Within(c.inst):
			return world.ErrFixed
		case inst.Root().Record().IsPlayer() && !permissions(inst).Transfer:
			return errNoTransfer
		case satOn(c.r, inst):
			return errSatOn
		case err == nil && !c.beyond(spot):
			err = c.fits(inst, spot)
		}
		return cmp.Or(err, c.r.Movable(inst))
	})
}

func (c *call) delete(args script.Args) (any, error) {
	return c.claim(args, claim{fate: toDelete}, func(inst *world.Instance) error {
		if inst.Record().IsPlayer() || inst.Holder() != nil && !inst.Within(c.inst) {
			return errNotDeletable
		}
		return nil
	})
}

func (c *call) start(args script.Args) (any, error) {
	return c.claim(args, claim{fate: toStart}, hasScript)
}

func (c *call) stop(args script.Args) (any, error) {
	return c.claim(args, claim{fate: toStop}, hasScript)
}

func hasScript(inst *world.Instance) error {
	if inst.Record().Script == "" {
		return errNoScript
	}
	return nil
}

// doomed reports whether the handler deletes an instance, alone or with its holder.
func (c *call) doomed(inst *world.Instance) bool {
	for ; inst != nil; inst = inst.Holder() {
		for _, change := range c.claims {
			if change.inst == inst && (change.fate == toMove || change.fate == toDelete) {
				return change.fate == toDelete
			}
		}
	}
	return false
}

// clash returns why changes that were each allowed cannot all be made.
func (c *call) clash() error {
	for _, inst := range c.stuck {
		// A claim on the thing itself is the script's own answer to the refusal.
		if c.doomed(inst) && !slices.ContainsFunc(c.claims, func(change claim) bool { return change.inst == inst }) {
			return errStuck
		}
	}
	for _, change := range c.claims {
		if change.inst.Root().Ref() != c.deal.player || change.fate == toStart || change.fate == toStop {
			continue
		}
		for inst := range change.inst.Tree() {
			same := func(l lot) bool { return l.kind() == kindOf(inst) }
			if takable(c.r, inst, c.inst) && slices.ContainsFunc(c.deal.takes, same) {
				return errTakenTwice
			}
		}
	}
	return nil
}

// honourClaims makes changes that are all within the region.
func (c *call) honourClaims() {
	slices.SortStableFunc(c.claims, func(a, b claim) int { return cmp.Compare(a.fate, b.fate) })
	for _, change := range c.claims {
		switch inst := change.inst; {
		case !inst.Live(): // It has been deleted with its holder, or taken.
		case change.fate == toMove:
			c.r.Move(inst, 0, world.On(change.to), func(error) {})
		case change.fate == toDelete:
			if root := inst.Root(); c.r.Remove(inst) == nil && root.Live() {
				refreshGuise(c.r, root)
			}
		default:
			s, _ := scriptOf(c.r, inst)
			s.setStopped(change.fate == toStop)
		}
	}
}

func (s scripted) setStopped(stopped bool) {
	if stopped && s.Stopped || !stopped && s.working() {
		return
	}
	s.Stopped, s.Live = stopped, components.LiveScript{}
	s.redraw()
	s.r.Touch(s.inst)
	s.plan(false)
}
