package world

import (
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

// Walk moves an instance on the ground for one tick, into other cells and regions
// too unless it is temporary. Observers carry its velocity forward, so call it in
// every tick until it has stopped. It returns where the instance has got to,
// since it may then have left the region.
func (r *Region) Walk(inst *Instance, intent motion.Intent) components.BodyData {
	if inst.leeway == 0 || inst.body.Velocity != intent.Velocity {
		return r.walkWarily(inst, intent)
	}
	// This is most steps of most creatures: nothing to hit, to tell or to save.
	inst.leeway--
	inst.body.Point = inst.body.Advance(intent.Velocity)
	return inst.body
}

func (r *Region) walkWarily(inst *Instance, intent motion.Intent) components.BodyData {
	r.warySteps++
	velocity := intent.Velocity
	if !motion.Clear(inst.cell.id, &inst.cell.solids, inst.body.Point, velocity) {
		var ground motion.Ground = r
		if inst.temporary {
			ground = inst.cell
		}
		_, velocity = motion.Step(ground, inst.Spot(), intent)
	}
	inst.body.Point = inst.body.Advance(velocity)
	r.setVelocity(inst, velocity)
	moved := inst.body
	if inst.temporary {
		inst.leeway = motion.Leeway(moved.Point, velocity)
		return moved
	}
	if !velocity.IsZero() {
		r.noteMove(inst)
	}
	r.keepToCell(inst)
	return moved
}

// fetchGround reads each cell's solids into the cache, if the last tick's walkers
// looked at about as many. Fetched together, they take the time of a few.
func (r *Region) fetchGround() {
	if r.warySteps > r.loaded {
		var sum uint32
		for c := range r.Cells() {
			sum += uint32(c.id.X) + c.solids[0] + c.solids[grid.CellTiles-1]
		}
		r.fetched = sum
	}
	r.warySteps = 0
}

func (r *Region) keepToCell(inst *Instance) {
	if inst.straying() {
		r.cross(inst)
	}
	inst.newcomer = false
}

func (r *Region) setVelocity(inst *Instance, velocity motion.Velocity) {
	if inst.body.Velocity == velocity {
		return
	}
	inst.leeway = 0
	// Whoever starts to observe the cell is first sent all of it.
	if inst.body.Velocity = velocity; inst.cell.observed() {
		inst.cell.announce(inst, turned)
	}
}

// straying reports whether an instance on the ground has walked out of its cell.
// That lasts beyond a step only at a region's border, for a tick or two.
func (i *Instance) straying() bool {
	return grid.Spot{Space: i.cell.id.Space, Pos: i.body.Pos()}.Cell() != i.cell.id
}

// cross hands an instance to the cell that it has walked into.
func (r *Region) cross(inst *Instance) {
	spot := inst.Spot()
	id := spot.Cell()
	if next := r.Cell(id); next != nil {
		// Both cells must know before either unloads, but no cell loads an avatar.
		if !inst.isAvatar {
			r.vacate(inst)
			defer r.Touch(inst)
		}
		inst.cell.extract(inst)
		next.insert(inst)
		r.followCell(inst)
		return
	}
	// A newcomer stays for a tick, or one that paced the border would be in no feed.
	if r.mirrors[id] != nil && !inst.newcomer && !r.Busy(inst) {
		r.sendWhole(inst, ToRegion(id.Region()), &transfer{To: On(spot), Walked: true}, func(error) {})
	}
}

// Land moves an instance to the nearest free ground if it is inside something
// solid, as it may be after flying.
func (r *Region) Land(inst *Instance) {
	if pos, ok := motion.NearestFree(r, inst.Spot(), grid.CellTiles-1); ok {
		r.Shift(inst, pos)
	}
}

// Shift puts an instance on the ground at a position nearby, with no collision. Its
// next [Region.Walk] hands it to another cell if need be.
func (r *Region) Shift(inst *Instance, pos gmath.Vec) {
	if to := motion.PointAt(pos); to != inst.body.Point {
		inst.body.Point, inst.leeway = to, 0
		inst.cell.announce(inst, turned)
		r.noteMove(inst)
	}
}

// Follow moves a lasting instance for one tick to where something else has got to,
// at that thing's velocity. The instance may then have left the region.
func (r *Region) Follow(inst *Instance, pos gmath.Vec, velocity motion.Velocity) {
	r.setVelocity(inst, velocity)
	// Observers need to be told only if it is not where they would put it.
	inst.body.Point = inst.body.Advance(velocity)
	r.Shift(inst, pos)
	r.noteMove(inst)
	r.keepToCell(inst)
}

// Solids implements [motion.Ground] for the region and the cells that adjoin it.
func (r *Region) Solids(id grid.Cell) *grid.Solids {
	if c := r.Cell(id); c != nil {
		return &c.solids
	}
	if m := r.mirrors[id]; m != nil {
		return &m.Solids
	}
	return nil
}

// Solids implements [motion.Ground] for every loaded cell, and those at hand from other nodes.
func (w *World) Solids(id grid.Cell) *grid.Solids {
	if c := w.Cell(id); c != nil {
		return &c.solids
	}
	return w.cluster.farSolids(id)
}
