package world_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/store"
)

func TestStacksSplitMergeAndAreFreedWhenEmpty(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, r *rig) {
		r.load(east)
		bag := r.add("bag", 1, east)
		gems := r.addTo(bag, "gem", 12)
		equal(r, "adding joins a stack", r.addTo(bag, "gem", 8), gems)
		other := r.addTo(bag, "gem", 1)
		equal(r, "a full stack is left alone", len(bag.Contents()), 2)
		r.ok(r.move(gems, 5, world.In(bag)))
		equal(r, "split", [3]int{gems.Count(), other.Count(), bag.Contents()[2].Count()}, [3]int{15, 1, 5})

		h := other.Handle()
		r.ok(r.move(other, 0, world.In(bag)))
		equal(r, "merged", gems.Count(), 16)
		equal(r, "the stack that merged", r.standing(east, &h), world.Deleted)
		r.refuses(r.move(gems, 17, world.On(east)), world.ErrCount)
		r.refuses(r.move(gems, -1, world.On(east)), world.ErrCount)
		r.ok(r.region(east).Consume(gems, 15))
		r.ok(r.region(east).Consume(gems, 1))
		equal(r, "instances", r.Census().Instances, 2)
		r.step(2)
		equal(r, "save", r.check(), store.Summary{Instances: 2})
	})
}

func TestContainersNestToALimitAndNeverInThemselves(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, r *rig) {
		r.load(east, west)
		bags := []*world.Instance{r.add("bag", 1, east)}
		for range world.MaxDepth {
			bags = append(bags, r.addTo(bags[len(bags)-1], "bag", 1))
		}
		_, err := r.region(east).Add(r.record("gem"), 1, world.In(bags[world.MaxDepth]))
		r.refuses(err, world.ErrTooDeep)
		r.refuses(r.move(bags[0], 0, world.In(bags[0])), world.ErrInsideItself)
		r.refuses(r.move(bags[1], 0, world.In(bags[5])), world.ErrInsideItself)
		r.refuses(r.move(bags[0], 0, world.In(r.add("chest", 1, east))), world.ErrTooDeep)
		r.refuses(r.move(bags[8], 0, world.In(r.add("sword", 1, east))), world.ErrNotContainer)
		abroad := world.Place{Holder: r.add("chest", 1, west).Ref(), Via: r.region(west).Address()}
		r.refuses(r.move(bags[0], 0, abroad), world.ErrTooDeep)
		equal(r, "bags that came back", len(r.all("bag", east)), world.MaxDepth+1)
		r.check()
	})
}

func TestAFullContainerRefusesAndTheItemStays(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, r *rig) {
		r.load(east)
		bag := r.add("bag", 1, east)
		for range 4 {
			r.addTo(bag, "sword", 1)
		}
		gems := r.add("gem", 9, east)
		r.refuses(r.move(gems, 4, world.In(bag)), world.ErrContainerFull)
		equal(r, "gems", gems.Count(), 9)
		r.ok(r.move(bag.Contents()[0], 0, world.In(bag)))

		queue := []*world.Instance{r.add("bag", 1, east)}
		for len(queue) <= world.MaxTree {
			queue = append(queue, r.addTo(queue[(len(queue)-1)/4], "bag", 1))
		}
		r.refuses(r.move(gems, 0, world.In(queue[len(queue)-1])), world.ErrContainerFull)
	})
}

func TestACellAtItsLimitStillTakesPlayers(t *testing.T) {
	play(t, setup{settings: world.Settings{CellCapacity: 50}}, func(_ *testing.T, r *rig) {
		r.load(east)
		for range 50 {
			r.add("sword", 1, east)
		}
		p := r.enter(r.character("ann"))
		r.step(120)
		r.ok(p.dropped)
		equal(r, "cell", r.avatar(p).Spot().Cell(), east.Cell())
		r.restart()
		r.load(east)
		equal(r, "swords", len(r.all("sword", east)), 50)
	})
}

func TestLoweringTheLimitKeepsWhatWasPlaced(t *testing.T) {
	s := setup{}
	s.terrain.Kit = []assets.Spawn{{Record: "gem"}}
	play(t, s, func(_ *testing.T, r *rig) {
		r.load(east)
		for range 60 {
			r.add("sword", 1, east)
		}
		r.config.Settings.CellCapacity = 50
		r.restart()
		avatar := r.avatar(r.enter(r.character("ann")))
		equal(r, "swords", len(r.all("sword", east)), 60)
		r.refuses(r.move(avatar.Contents()[0], 0, world.On(east)), world.ErrCellFull)
		equal(r, "inventory", len(avatar.Contents()), 1)
	})
}

func TestSolidInstancesBlockTheirTileOnBothSidesOfABorder(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, r *rig) {
		r.load(east, west)
		blocked := func() [2]bool {
			r.step(1)
			return [2]bool{r.region(east).Solids(east.Cell()).At(2, 5), r.region(west).Solids(east.Cell()).At(2, 5)}
		}
		first, second := r.add("crate", 1, east), r.add("crate", 1, east)
		r.ok(r.region(east).Remove(first))
		equal(r, "with one left", blocked(), [2]bool{true, true})
		r.ok(r.region(east).Remove(second))
		equal(r, "with none", blocked(), [2]bool{})
	})
}

func TestOnlyWhatWasPutDownCountsTowardACellsLimit(t *testing.T) {
	s := outside(spawn("hen", 1, east), spawn("gem", 1, east))
	s.settings.CellCapacity = 1
	play(t, s, func(_ *testing.T, r *rig) {
		r.load(east)
		r.ok(r.move(r.add("sword", 1, east), 0, world.On(at(9, 9))))
		r.refuses(r.move(r.one("gem", east), 0, world.On(east)), world.ErrCellFull)
	})
}

func TestRoomIsKeptForWhatMayBeSentBack(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, r *rig) {
		r.load(east)
		bag := r.add("bag", 1, east)
		for range 4 {
			r.addTo(bag, "sword", 1)
		}
		r.region(east).Move(bag.Contents()[0], 0, world.On(far), func(err error) { r.refuses(err, world.ErrNotLoaded) })
		r.refuses(r.move(r.add("gem", 1, east), 0, world.In(bag)), world.ErrContainerFull)
		r.step(3)
		equal(r, "contents", len(bag.Contents()), 4)
	})
}

func TestStacksKeepTheirStateAndMergeOnlyWithTheirLike(t *testing.T) {
	polish := donburi.NewComponentType[int]()
	s := setup{traits: []world.Trait{{Key: "polish", Component: polish, Saved: true, For: func(r *assets.Record) bool { return r.ID == "gem" }}}}
	play(t, s, func(_ *testing.T, r *rig) {
		r.load(east)
		bag, gems := r.add("bag", 1, east), r.add("gem", 10, east)
		r.addTo(bag, "gem", 1)
		*gems.Get(polish) = 7
		r.ok(r.move(gems, 4, world.In(bag)))
		r.ok(r.move(gems, 0, world.In(bag)))
		equal(r, "stacks", len(bag.Contents()), 2)
		equal(r, "the polished", [2]int{bag.Contents()[1].Count(), *bag.Contents()[1].Get(polish)}, [2]int{10, 7})
	})
}
