package world_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

func (r *rig) standing(spot grid.Spot, h *world.Handle) world.Standing {
	r.t.Helper()
	inst, standing := r.region(spot).Resolve(h)
	if (inst != nil) != (standing == world.Live) || inst != nil && inst.Ref() != h.Ref {
		r.t.Fatalf("handle to %v resolved to %v, %v", h.Ref, inst, standing)
	}
	return standing
}

func TestHandleFollowsItsInstanceEverywhere(t *testing.T) {
	play(t, outside(spawn("sword", 1, east)), func(_ *testing.T, r *rig) {
		room := grid.Spot{Space: testworld.Room(), Pos: east.Pos}
		r.load(west)
		unloadEast, unloadRoom := r.load(east), r.load(room)
		sword := r.one("sword", east)
		h := sword.Handle()
		unloadEast()
		equal(r, "untouched and unloaded", r.locate(h.Ref), world.Location{Standing: world.Unloaded, Spot: east})
		r.load(east)
		equal(r, "reloaded", r.standing(east, &h), world.Live)

		bag := r.add("bag", 1, east)
		bagRef := bag.Ref()
		r.ok(r.move(r.one("sword", east), 0, world.In(bag)))
		equal(r, "in a bag", r.standing(east, &h), world.Live)
		r.ok(r.move(bag, 0, world.On(room)))
		equal(r, "where it was", r.standing(east, &h), world.Away)
		equal(r, "where it went", r.standing(room, &h), world.Live)
		equal(r, "live elsewhere", r.locate(h.Ref), world.Location{Standing: world.Live, Holder: bagRef, Spot: room})

		unloadRoom()
		r.restart()
		r.load(west)
		var found world.Location
		r.until("a region locates it", func() (known bool) {
			found, known = r.region(west).Locate(&h)
			return known
		})
		equal(r, "after a restart", found, world.Location{Standing: world.Unloaded, Holder: bagRef, Spot: room})
		r.region(west).Hold(found.Spot.Cell())
		r.until("its cell loads", func() bool { return r.Cell(room.Cell()) != nil })
		equal(r, "loaded on request", r.standing(room, &h), world.Live)

		r.ok(r.region(room).Remove(r.one("bag", room)))
		r.until("the region hears", func() bool {
			found, _ = r.region(west).Locate(&h)
			return found.Standing == world.Deleted
		})
		equal(r, "deleted", r.standing(west, &h), world.Deleted)
		r.until("the hold ends", func() bool { return r.Cell(room.Cell()) == nil })
	})
}

func TestHandleNeverYieldsTheInstanceThatTookItsEntity(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, r *rig) {
		r.load(east)
		sword := r.add("sword", 1, east)
		h := sword.Handle()
		r.ok(r.region(east).Remove(sword))
		heir := r.add("gem", 1, east).Handle()
		equal(r, "slot is reused", heir.Entity.Id(), h.Entity.Id())
		equal(r, "next generation", r.standing(east, &world.Handle{Ref: h.Ref, Entity: h.Entity}), world.Deleted)
		// This is exactly what the handle holds once the generation has wrapped.
		equal(r, "same generation", r.standing(east, &world.Handle{Ref: h.Ref, Entity: heir.Entity}), world.Deleted)
		equal(r, "zero handle", r.standing(east, &world.Handle{}), world.Deleted)
		equal(r, "heir", r.standing(east, &heir), world.Live)
		equal(r, "allocations", testing.AllocsPerRun(100, func() { r.region(east).Resolve(&heir) }), 0)
	})
}

func TestSavedHandleToADeletedInstanceStaysDeleted(t *testing.T) {
	playing := donburi.NewComponentType[struct{ Sound world.Handle }]()
	s := setup{traits: []world.Trait{{Key: "playing", Component: playing, Saved: true, For: func(r *assets.Record) bool { return r.ID == "statue" }}}}
	play(t, s, func(_ *testing.T, r *rig) {
		r.enter(r.character("listener"))
		jukebox, sound := r.add("statue", 1, east), r.add("gem", 1, east)
		jukebox.Get(playing).Sound = sound.Handle()
		r.ok(r.region(east).Remove(sound))
		for i := range 100 {
			r.region(east).SetLook(jukebox, uint8(i))
			equal(r, "while it is sent", r.standing(east, &jukebox.Get(playing).Sound), world.Deleted)
			r.step(1)
		}
		r.restart()
		r.load(east)
		equal(r, "after a reload", r.standing(east, &r.one("statue", east).Get(playing).Sound), world.Deleted)
	})
}

func TestHandleToAPlayerWhoCrossesIsAwayAndThePetFollows(t *testing.T) {
	play(t, outside(spawn("hen", 1, at(4, 5))), func(_ *testing.T, r *rig) {
		p := r.enter(r.character("ann"))
		r.ok(r.teleport(p, east))
		hen := r.one("hen", east)
		pet := hen.Ref()
		r.ok(r.region(east).Rename(hen, "Pip"))
		h := r.avatar(p).Handle()
		hen.Get(components.Wander).Follow = h

		r.steer(p, -2)
		r.until("the player crosses", func() bool { return r.standing(east, &h) != world.Live })
		for range 5 {
			equal(r, "from the old region", r.standing(east, &h), world.Away)
			equal(r, "located", r.locate(h.Ref).Standing, world.Live)
		}
		r.until("the pet crosses", func() bool { return r.region(west).Instance(pet) != nil })
		r.restart()
		r.load(east, west)
		equal(r, "pet", r.one("hen", west).Name(), "Pip")
		equal(r, "hens at its home", len(r.all("hen", east)), 0)
	})
}

// steer sets an avatar moving east, in tiles a second.
func (r *rig) steer(p *player, speed float64) {
	r.step(1)
	arrival := r.avatar(p).Get(components.Avatar).Arrival
	r.Send(world.ToAvatar(p.avatar), &systems.Steer{Avatar: p.avatar, Arrival: arrival, Intent: motion.Intent{
		Velocity: motion.Velocity{X: int32(speed * grid.TilePixels)}, Fly: speed > motion.RunSpeed,
	}})
}

func TestRefNumsThatWereNeverIssuedAreDeleted(t *testing.T) {
	play(t, outside(spawn("sword", 1, east)), func(_ *testing.T, r *rig) {
		for _, num := range []ref.Num{0, 12345, ref.First(east.Cell()) + 1, ref.First(far.Cell()), 1<<64 - 1} {
			equal(r, num.String(), r.locate(num).Standing, world.Deleted)
		}
	})
}
