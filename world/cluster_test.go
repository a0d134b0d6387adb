package world_test

import (
	"errors"
	"testing"

	"github.com/farfield-engine/farfield/internal/testpostgres"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// border is a sender that has the east of it, a receiver that has the west, and a bystander.
type border struct {
	*network
	sender, receiver, heir *node
}

func newBorder(t *testing.T, postgres *testpostgres.Server) border {
	n := &network{t: t, url: postgres.Fresh(t)}
	b := border{n, n.add(), n.add(), n.add()}
	b.sender.claim(east)
	b.receiver.claim(west)
	return b
}

// marbles counts those in the cells on both sides of the border, on every node.
func (b border) marbles() (inWest, inEast int) {
	for _, n := range b.nodes {
		for count, spot := range map[*int]grid.Spot{&inWest: west, &inEast: east} {
			if n.Cell(spot.Cell()) != nil {
				for _, stack := range n.all("marble", spot) {
					*count += stack.Count()
				}
			}
		}
	}
	return inWest, inEast
}

func (b border) savedMarbles() (count int) {
	for _, match := range b.heir.find(store.Query{Record: "marble"}) {
		count += match.Count
	}
	return count
}

// A death is a moment in a handover at which one side dies. It is called in the tick in
// which the handover begins, and returns whether that must go through.
var deaths = map[string]func(b border) (moves bool){
	"the sender, before it has committed": func(b border) bool {
		b.sender.disk.Full.Store(true)
		b.step(4)
		b.kill(b.sender)
		return false
	},
	"the sender, before the receiver has committed": func(b border) bool {
		b.receiver.disk.Full.Store(true)
		b.step(4)
		b.kill(b.sender)
		// Whoever loaded the sender's cell now would find what the receiver is about to commit.
		b.heir.Pin(east.Cell())
		b.step(15)
		equal(b.heir.rig, "the sender's cell loads", b.heir.Cell(east.Cell()) != nil, false)
		b.receiver.disk.Full.Store(false)
		return true
	},
	"the receiver, before it has committed": func(b border) bool {
		b.receiver.disk.Full.Store(true)
		b.step(4)
		b.kill(b.receiver)
		return false
	},
	"the receiver, before its verdict has come": func(b border) bool {
		b.receiver.mute = true
		b.step(4)
		b.kill(b.receiver)
		return true
	},
	"both, before the verdict has come": func(b border) bool {
		b.receiver.mute = true
		b.step(4)
		b.kill(b.receiver)
		b.kill(b.sender)
		return true
	},
}

// cargo is a way to send some of a stack of ten marbles to the west.
type cargo struct {
	count int
	send  func(r *world.Region, stack *world.Instance, done func(error))
}

var cargoes = map[string]cargo{
	"a stack": {10, func(r *world.Region, stack *world.Instance, done func(error)) { r.Move(stack, 0, world.On(west), done) }},
	"a part":  {3, func(r *world.Region, stack *world.Instance, done func(error)) { r.Move(stack, 3, world.On(west), done) }},
	"a bargain": {10, func(r *world.Region, stack *world.Instance, done func(error)) {
		terms := world.Terms{Pay: func() {}, Sent: []world.Shipment{{Inst: stack, To: west}}}
		r.Bargain(stack, world.ToRegion(west.Cell().Region()), terms, done)
	}},
}

func TestCluster(t *testing.T) {
	postgres := testpostgres.Start(t)
	run := func(name string, test func(*testing.T, border)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newBorder(t, postgres))
		})
	}
	for name, die := range deaths {
		for what, c := range cargoes {
			run(what+" outlives "+name, func(_ *testing.T, b border) { marblesOutlive(b, c, die) })
		}
		run("an avatar outlives "+name, func(_ *testing.T, b border) { avatarOutlives(b, die) })
	}
	run("an avatar outlives its home", avatarOutlivesItsHome)
	run("a failed region waits for its handovers", failedRegionWaits)
	run("a message waits until its cause is committed", messageWaitsForItsCause)
	run("a fenced node commits nothing", fencedNodeCommitsNothing)
	run("what was taken stays gone under a new owner", takenStaysGone)
	run("what another node has is located there", locatedOnAnotherNode)
	run("news of far regions waits for the round", farNewsWaits)
	run("news of a wanted or adjoining region does not", nearNewsGoes)
	run("a teleport reaches a third node's new region", teleportReachesAThirdNode)
	run("an invitation outlasts old news", invitationOutlastsOldNews)
}

func marblesOutlive(b border, c cargo, die func(border) bool) {
	r, count := b.heir.rig, c.count
	stack := b.sender.add("marble", 10, east)
	b.step(2)
	// An earlier change that the handover must not overtake.
	b.sender.region(east).Touch(stack)
	outcome := errors.New("no outcome")
	c.send(b.sender.region(east), stack, func(err error) { outcome = err })
	if !die(b) {
		count = 0
	}
	for _, spot := range []grid.Spot{west, east} {
		b.heir.Pin(spot.Cell())
	}
	b.until("both cells are loaded with all ten", func() bool {
		inWest, inEast := b.marbles()
		equal(r, "more than ten in memory", inWest+inEast > 10, false)
		return inWest == count && inEast == 10-count && b.heir.Solids(west.Cell()) != nil && b.heir.Solids(east.Cell()) != nil
	})
	if b.nodes[0] == b.sender {
		b.until("the sender knows the outcome", func() bool { return count > 0 && outcome == nil || count == 0 && errors.Is(outcome, world.ErrNodeLost) })
	}
	equal(r, "saved", b.savedMarbles(), 10)
	r.check()
}

func (b border) enter(home *node, avatar ref.Num) *player {
	p := &player{avatar: avatar}
	home.Enter(avatar, p)
	b.until("the login ends", func() bool { return p.entered || p.dropped != nil })
	home.ok(p.dropped)
	return p
}

// Her player is on the third node, and logs in again whenever that drops her.
func avatarOutlives(b border, die func(border) bool) {
	r := b.heir.rig
	avatar := r.character("ann")
	copies := func() (found []*world.Instance) {
		for _, n := range b.nodes {
			for region := range n.Regions() {
				if inst := region.Instance(avatar); inst != nil {
					found = append(found, inst)
				}
			}
		}
		equal(r, "she is in memory twice", len(found) > 1, false)
		return found
	}
	p := b.enter(b.heir, avatar)
	b.until("she is in the east", func() bool { return len(copies()) == 1 })
	b.step(2)
	b.sender.region(east).Touch(copies()[0])
	b.sender.region(east).Move(copies()[0], 0, world.On(west), func(error) {})
	side := map[bool]grid.Spot{true: west, false: east}[die(b)]
	b.until("she plays on the right side", func() bool {
		if p.dropped != nil {
			p = &player{avatar: avatar}
			b.heir.Enter(avatar, p)
		}
		v, online := b.heir.Viewer(avatar)
		return len(copies()) == 1 && online && v.Spot.Cell() == side.Cell() && copies()[0].Spot().Cell() == side.Cell()
	})
	equal(r, "saved", b.savedMarbles(), 10)
	r.check()
}

// The host has an uncommitted change to the avatar when its home dies. No login may read the
// character until that is committed.
func avatarOutlivesItsHome(_ *testing.T, b border) {
	home, host := b.receiver, b.sender
	avatar := home.character("ann")
	b.enter(home, avatar)
	hosted := func() *world.Instance { return host.region(east).Instance(avatar) }
	b.until("the start's node has the avatar", func() bool { return hosted() != nil })
	b.step(2)

	host.addTo(hosted(), "sword", 1)
	host.disk.Full.Store(true)
	b.kill(home)
	again := &player{avatar: avatar}
	b.heir.Enter(avatar, again)
	b.step(15)
	equal(b.heir.rig, "entered", again.entered, false)
	host.disk.Full.Store(false)
	b.until("she is back", func() bool { return again.entered && hosted() != nil })
	equal(host.rig, "her marbles and sword", len(hosted().Contents()), 2)

	// A login on the host itself turns that one out.
	b.enter(host, avatar)
	b.until("the other is dropped", func() bool { return errors.Is(again.dropped, world.ErrReplaced) })
}

func failedRegionWaits(_ *testing.T, b border) {
	r := b.sender
	stack := r.add("marble", 10, east)
	b.step(2)
	r.region(east).Move(stack, 3, world.On(west), func(error) {})
	b.receiver.disk.Full.Store(true)
	b.step(3)
	r.faulty.Store(true)
	b.until("the region fails", func() bool { return r.Cell(east.Cell()) == nil })
	b.step(3 * tick.PerSecond)
	equal(r.rig, "it has loaded again", r.Cell(east.Cell()) != nil, false)
	b.receiver.disk.Full.Store(false)
	b.until("it loads again", func() bool { return r.Cell(east.Cell()) != nil })
	equal(r.rig, "what is left", r.one("marble", east).Count(), 7)
}

// reward is a game's own message, which puts a marble in the west.
type reward struct{}

func (reward) Deliver(r *world.Region) {
	marble, _ := r.Record("marble")
	_, _ = r.Add(marble, 1, world.On(west))
}

// Were the reward to arrive and the sender to die, there would be two marbles.
func messageWaitsForItsCause(_ *testing.T, b border) {
	r := b.sender
	price := r.add("marble", 1, east)
	b.step(2)
	r.disk.Full.Store(true)
	r.ok(r.region(east).Remove(price))
	r.region(east).Send(world.ToRegion(west.Cell().Region()), reward{})
	b.step(5)
	equal(r.rig, "saved", b.savedMarbles(), 1)
	r.disk.Full.Store(false)
	b.until("it arrives", func() bool { return len(b.receiver.all("marble", west)) == 1 })
}

func fencedNodeCommitsNothing(_ *testing.T, b border) {
	r := b.sender
	r.ok(b.heir.roll.Fence(r.id))
	r.add("marble", 10, east)
	b.until("its writes fail", func() bool { return errors.Is(r.Store().Failing(), store.ErrFenced) })
	equal(r.rig, "saved", b.savedMarbles(), 0)
}

// The cell has no row of its own, only the tombstone of what it generates.
func takenStaysGone(_ *testing.T, b border) {
	r := b.sender
	r.claim(lone)
	r.ok(r.region(lone).Remove(r.one("sword", lone)))
	b.step(2)
	b.kill(r)
	b.heir.claim(lone)
	equal(b.heir.rig, "swords", len(b.heir.all("sword", lone)), 0)
}

func locatedOnAnotherNode(_ *testing.T, b border) {
	// A nameless creature is in no save.
	hen := b.sender.add("hen", 1, east).Ref()
	var found world.Location
	b.heir.Locate(hen, func(at world.Location, err error) {
		b.heir.ok(err)
		found = at
	})
	b.until("it is located", func() bool { return found.Standing != world.Away })
	equal(b.heir.rig, "standing", found.Standing, world.Live)
	equal(b.heir.rig, "cell", found.Spot.Cell(), east.Cell())
}
