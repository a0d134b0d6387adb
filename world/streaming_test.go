package world_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

func (r *rig) totals() [2]uint64 {
	loads, unloads := r.Streamer().Totals()
	return [2]uint64{loads, unloads}
}

func refsOf(instances []*world.Instance) (nums []ref.Num) {
	for _, inst := range instances {
		nums = append(nums, *inst.Get(components.RefNum))
	}
	return nums
}

func TestUnloadingIsNotDeath(t *testing.T) {
	hen := spawn("hen", 1, at(16, 16))
	play(t, outside(hen, hen, hen, hen), func(t *testing.T, r *rig) {
		unload := r.load(east)
		before := refsOf(r.all("hen", east))
		r.step(600)
		equal(r, "hens that stayed home", len(r.all("hen", east)), 4)
		unload()
		r.step(100)
		equal(r, "census", r.Census(), world.Census{})
		equal(r, "save", r.check(), store.Summary{})
		r.load(east)
		if after := refsOf(r.all("hen", east)); !slices.Equal(after, before) {
			t.Errorf("RefNums changed from %v to %v", before, after)
		}
	})
}

// counting gives statues a component, and counts how often a system sees one.
func counting(updates *int, s setup) setup {
	marker := donburi.NewComponentType[struct{ Unused bool }]()
	s.traits = []world.Trait{{Key: "marker", Component: marker, For: func(r *assets.Record) bool { return r.ID == "statue" }}}
	s.system = func(r *world.Region) world.System {
		statues := world.NewView(r, marker)
		return func() {
			for range statues.All() {
				*updates++
			}
		}
	}
	return s
}

func TestInstancesDoNotOutliveTheirCell(t *testing.T) {
	var updates int
	play(t, counting(&updates, setup{}), func(_ *testing.T, r *rig) {
		r.load(at(100, 5)) // The region itself stays.
		unload := r.load(east)
		var h world.Handle
		for range 5 {
			h = r.add("statue", 1, east).Handle()
		}
		for range 50 {
			unload()
			equal(r, "resolved", r.standing(east, &h), world.Away)
			equal(r, "located", r.locate(h.Ref).Standing, world.Unloaded)
			unload = r.load(east)
			updates = 0
			r.step(1)
			equal(r, "updates in a tick", updates, 5)
		}
		equal(r, "instances", r.Census().Instances, 5)
		equal(r, "entities", r.region(east).ECS().Len(), 5)
	})
}

func TestTemporaryInstancesLeaveWithTheirCell(t *testing.T) {
	var updates int
	play(t, counting(&updates, setup{}), func(_ *testing.T, r *rig) {
		p := r.enter(r.character("ann"))
		var nums []ref.Num
		for range 10 {
			inst, err := r.region(east).AddTemporary(r.record("statue"), east)
			r.ok(err)
			nums = append(nums, inst.Ref())
		}
		r.Leave(p.avatar, p)
		r.until("all unloads", func() bool { return r.Census() == world.Census{} })
		equal(r, "memory", r.Used(), r.Records().Bytes())
		for _, num := range nums {
			equal(r, "located", r.locate(num).Standing, world.Deleted)
		}
		updates = 0
		r.load(east)
		equal(r, "instances", r.Census().Instances, 0)
		equal(r, "updates", updates, 0)
	})
}

func TestCreatureAtABorderWakesNoNeighbour(t *testing.T) {
	s := outside(spawn("hen", 1, at(0.4, 0.4)))
	s.system = func(r *world.Region) world.System {
		return func() {
			for id := range east.Cell().Around(1).Cells() {
				r.Solids(id)
			}
		}
	}
	play(t, s, func(_ *testing.T, r *rig) {
		r.load(east)
		r.ok(r.region(east).Rename(r.one("hen", east), "Pip"))
		r.step(1000)
		equal(r, "loads and unloads", r.totals(), [2]uint64{1, 0})
		r.one("hen", east)
	})
}

func TestLoginLoadsEachCellOnceAndNearestFirst(t *testing.T) {
	play(t, setup{settings: world.Settings{LoadsPerTick: 1, IdleLife: 1}}, func(_ *testing.T, r *rig) {
		r.enter(r.character("ann"))
		r.step(200)
		equal(r, "loads and unloads", r.totals(), [2]uint64{9, 0})
		var distances []int32
		for e := range r.Streamer().Events() {
			distances = append(distances, e.Cell.X*e.Cell.X+e.Cell.Y*e.Cell.Y)
		}
		equal(r, "squared distances, latest first", fmt.Sprint(distances), "[2 2 2 2 1 1 1 1 0]")
	})
}

func TestPacingOnABorderReloadsNothing(t *testing.T) {
	play(t, setup{terrain: testworld.Terrain{Kit: []assets.Spawn{spawn("bag", 1, east, spawn("gem", 3, east))}}}, func(_ *testing.T, r *rig) {
		p := r.enter(r.character("ann"))
		r.ok(r.teleport(p, at(1, 5)))
		var settled [2]uint64
		for lap := range 40 {
			for _, speed := range []float64{-8, 8} {
				r.steer(p, speed)
				r.until("it is over", func() bool { return r.avatar(p).Spot().Pos.X*speed > float64(lap%4) })
			}
			if lap == 4 {
				settled = r.totals()
			}
		}
		equal(r, "loads and unloads", r.totals(), settled)
		r.avatar(p)
		equal(r, "instances", r.Census().Instances, 3)
	})
}

func TestFlightFindsItsGroundLoadedAndLeavesNothingBehind(t *testing.T) {
	play(t, setup{}, func(t *testing.T, r *rig) {
		p := r.enter(r.character("ann"))
		r.steer(p, motion.FlySpeed)
		r.step(1)
		start := r.Now()
		for r.Now() < start+1000 {
			r.step(1)
			for id := range r.avatar(p).Spot().Cell().Around(1).Cells() {
				if r.Cell(id) == nil {
					t.Fatalf("%v is not loaded", id)
				}
			}
			if c := r.Census(); c.Cells > 24 || c.Regions > 4 {
				t.Fatalf("holding %+v", c)
			}
		}
		equal(r, "distance", motion.Units(r.avatar(p).Spot().Pos.X), motion.Units(16.5)+int64(r.Now()-start+1)*1024)
	})
}

func TestIdleLifeIsThreeMinutesCheckedEveryThirtySeconds(t *testing.T) {
	play(t, setup{settings: world.Settings{IdleLife: world.Settings{}.WithDefaults().IdleLife}}, func(_ *testing.T, r *rig) {
		release := r.Pin(east.Cell())
		r.step(5)
		release()
		r.step(tick.In(3*time.Minute) + 20)
		equal(r, "idle cells", r.Streamer().Count(streaming.Idle), 1)
		r.step(tick.In(30 * time.Second))
		equal(r, "census", r.Census(), world.Census{})
	})
}

func TestTeleportIntoAnUnloadedRegionBringsEverything(t *testing.T) {
	kit := []assets.Spawn{spawn("sword", 1, east), spawn("bag", 1, east, spawn("gem", 4, east))}
	play(t, setup{terrain: testworld.Terrain{Kit: kit, Solid: func(x, _ int) bool { return x == 5000 || x > 9000 }}}, func(_ *testing.T, r *rig) {
		p := r.enter(r.character("ann"))
		before := refsOf(slices.Collect(r.avatar(p).Tree()))
		r.ok(r.teleport(p, at(5000.5, 5000.5)))
		equal(r, "free ground beside the wall", r.avatar(p).Spot(), at(5001.5, 5000.5))
		equal(r, "carried", fmt.Sprint(refsOf(slices.Collect(r.avatar(p).Tree()))), fmt.Sprint(before))
		equal(r, "instances", r.Census().Instances, 4)
		for _, nowhere := range []grid.Spot{at(9500, 0), at(grid.EdgeTiles, 0), at(1e300, 0), {Space: 77}} {
			r.refuses(r.teleport(p, nowhere), world.ErrNowhere)
		}
	})
}

func TestCharacterSavedWhereThereIsNoGroundStartsAgain(t *testing.T) {
	terrain := testworld.Terrain{Kit: []assets.Spawn{spawn("sword", 1, east)}}
	play(t, setup{terrain: terrain}, func(_ *testing.T, r *rig) {
		p := r.enter(r.character("ann"))
		r.ok(r.teleport(p, far))
		terrain.Solid = func(x, _ int) bool { return x > 100 }
		r.config.Content = terrain.Content()
		r.restart()
		avatar := r.avatar(r.enter(p.avatar))
		equal(r, "spot", avatar.Spot(), terrain.Start())
		equal(r, "items", len(avatar.Contents()), 1)
	})
}

func TestPressureHoldsBackInTheDesignedOrder(t *testing.T) {
	play(t, setup{settings: world.Settings{Budget: 4 << 20, IdleLife: time.Hour, CellCapacity: 30_000}}, func(t *testing.T, r *rig) {
		bob := r.character("bob")
		ann := r.enter(r.character("ann"))
		r.ok(r.teleport(ann, far))
		r.ok(r.teleport(ann, at(112, 112)))
		home := r.avatar(ann).Spot()
		fillTo := func(level streaming.Pressure) {
			for r.Streamer().Pressure() < level {
				for range 40 {
					r.add("statue", 1, home)
				}
				r.step(2)
			}
			equal(r, "pressure", r.Streamer().Pressure(), level)
		}
		// run runs east for a while, and returns whether ground loaded two cells ahead
		// before the avatar had left its cell.
		run := func(ticks tick.Tick) (prefetched bool) {
			r.steer(ann, motion.RunSpeed)
			for range ticks {
				r.step(1)
				cell := r.avatar(ann).Spot().Cell()
				prefetched = prefetched || r.Cell(grid.Cell{X: cell.X + 2, Y: cell.Y}) != nil
			}
			r.steer(ann, 0)
			return prefetched
		}
		r.Pin(home.Cell())
		equal(r, "prefetch at ease", run(30), true)

		fillTo(streaming.NoPrefetch)
		equal(r, "idle cells", r.Streamer().Count(streaming.Idle), 0)
		run(20)
		equal(r, "prefetch under pressure", run(100), false)
		r.ok(r.Trouble())

		fillTo(streaming.NoArrivals)
		r.refuses(r.enter(bob).dropped, world.ErrBudget)
		r.refuses(r.teleport(ann, far), world.ErrBudget)
		r.ok(r.teleport(ann, r.avatar(ann).Spot()))
		before := r.avatar(ann).Spot().Pos.X
		run(200)
		if x := r.avatar(ann).Spot().Pos.X; x < before+75 {
			t.Errorf("a walker was held at %v too soon", x)
		}

		fillTo(streaming.NoLoads)
		for r.Used() < 99*r.Streamer().Budget()/100 {
			r.add("statue", 1, home)
			r.step(1)
		}
		fillTo(streaming.NoChanges)
		_, err := r.region(home).Add(r.record("gem"), 1, world.On(home))
		r.refuses(err, world.ErrBudget)
		r.refuses(r.Trouble(), world.ErrBudget)
		r.ok(r.SetBudget(2 << 20))
		edge := float64(r.avatar(ann).Spot().Cell().X+2) * grid.CellTiles
		run(400)
		equal(r, "held at the edge", r.avatar(ann).Spot().Pos.X, motion.Snap(at(edge-0.3, 0).Pos).X)

		r.ok(r.SetBudget(64 << 20))
		r.step(2)
		r.ok(r.Trouble())
		r.ok(r.enter(bob).dropped)
	})
}

func TestRecordsLoadOnUseAndAreDroppedWhenUnused(t *testing.T) {
	play(t, outside(spawn("bush", 1, east)), func(_ *testing.T, r *rig) {
		unload := r.load(east)
		equal(r, "player, bush and its yield", r.Records().Len(), 3)
		r.step(tick.In(7 * time.Minute))
		equal(r, "in use by a loaded cell", r.Records().Len(), 2)
		unload()
		r.step(tick.In(4 * time.Minute))
		r.record("bush")
		r.step(tick.In(3 * time.Minute))
		equal(r, "renewed", r.Records().Len(), 1)
		r.step(tick.In(4 * time.Minute))
		equal(r, "unused", r.Records().Len(), 0)
	})
}

func TestCellsThatAreTooFullForTheBudgetDoNotLoad(t *testing.T) {
	const budget = 2 << 20
	play(t, setup{settings: world.Settings{Budget: budget, CellCapacity: 2000}}, func(t *testing.T, r *rig) {
		for id := range east.Cell().Around(1).Cells() {
			spot := grid.Spot{Pos: id.Origin()}
			unload := r.load(spot)
			for range 1000 {
				r.add("statue", 1, spot)
			}
			unload()
		}
		p := &player{avatar: r.character("ann")}
		r.Enter(p.avatar, p)
		r.until("the login ends", func() bool {
			if r.Used() > budget {
				t.Fatalf("%d bytes are in use", r.Used())
			}
			return p.entered || p.dropped != nil
		})
		r.refuses(p.dropped, world.ErrBudget)
		r.ok(r.SetBudget(16 << 20))
		r.step(1)
		r.ok(r.enter(p.avatar).dropped)
	})
}
