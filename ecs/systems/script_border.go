package systems

import (
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// These fail a handler. Were they refusals, a script that works everywhere else would do
// half of its job at a border.
var (
	errOverBorder = errors.New("that is over a region's border: try from nearer")
	errTwoRegions = errors.New("these changes cannot be made together over a region's border: try from nearer")
)

func (c *call) beyond(spot grid.Spot) bool { return spot.Cell().Region() != c.r.ID() }

// farSide returns the other region that the handler changes, or the zero Address. One
// bargain must carry everything, so there can be only one, and here only what can be
// kept out of reach meanwhile.
func (c *call) farSide() (far world.Address, err error) {
	var near, several bool
	reach := func(to world.Address, beyond bool) {
		if near = near || !beyond; beyond {
			far, several = to, several || far != world.Address{} && far != to
		}
	}
	reachPlayer := func(player ref.Num) { reach(world.ToAvatar(player), c.r.Instance(player) == nil) }
	if c.deal.player != 0 {
		reachPlayer(c.deal.player)
	}
	for _, v := range c.revisions {
		if v.changes() {
			reachPlayer(v.player)
		}
	}
	for _, change := range c.claims {
		if change.fate != toDelete || change.inst != c.inst && c.inst.Within(change.inst) {
			sent := change.fate == toMove && c.beyond(change.to) && !slices.Contains(c.spawned, change.inst)
			several = several || change.fate == toMove && c.beyond(change.to) && !sent
			reach(world.ToRegion(change.to.Cell().Region()), sent)
		}
	}
	if several || near && far != (world.Address{}) {
		return far, errTwoRegions
	}
	// A state that was only read matters just where it can be checked with the rest.
	c.revisions = slices.DeleteFunc(c.revisions, func(v revision) bool { return !v.changes() && far != world.ToAvatar(v.player) })
	return far, nil
}

// bargainWith concludes a handler in one transaction with another region.
func (c *call) bargainWith(far world.Address, shown bool) {
	r, self, root := c.r, c.inst.Ref(), c.inst.Root()
	terms := world.Terms{Pay: c.keep, Made: c.spawned}
	deal := settlement{deal: c.deal, revisions: c.revisions, promised: true, agent: c.agent()}
	for _, change := range c.claims {
		switch made := slices.Index(terms.Made, change.inst); {
		case made >= 0:
			terms.Made = slices.Delete(terms.Made, made, made+1)
			_ = r.Remove(change.inst) // Nothing has had time to make it busy.
		case change.fate == toDelete:
			terms.Spent = append(terms.Spent, change.inst)
		default:
			terms.Sent = append(terms.Sent, world.Shipment{Inst: change.inst, To: change.to})
			deal.landings = append(deal.landings, change.to)
		}
		if change.inst == c.inst {
			c.Live.Running = false // Being put back is no crossing.
		}
	}
	terms.Deal = deal
	r.Bargain(c.inst, far, terms, func(err error) {
		if err == nil {
			c.show(shown)
		} else if s, ok := scriptOf(r, r.Instance(self)); ok {
			s.plan(false) // Its old timers are back.
		}
		if len(c.claims) > 0 && root.Live() {
			refreshGuise(r, root)
		}
		c.answer(r, err)
	})
}
