package systems

import (
	"errors"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// lookBare is the look of a source with nothing to harvest.
const lookBare = 1

var errBare = errors.New("there is nothing on it yet")

// regrow restores harvested sources, each second and as soon as a cell loads.
func regrow(r *world.Region) world.System {
	sources := world.NewView(r, components.Source)
	return func() {
		if r.Now()%tick.PerSecond != 0 && len(r.CellsToSweep()) == 0 {
			return
		}
		for inst, source := range sources.All() {
			if source.Taken > 0 && !r.Busy(inst) {
				grow(r, inst, source)
			}
		}
	}
}

// grow saves nothing, since the same growth follows from the saved state.
func grow(r *world.Region, inst *world.Instance, source *components.SourceData) {
	kind := inst.Record().Source
	source.Taken = max(source.Taken-r.CatchUp(inst, tick.In(kind.Regrow())), 0)
	if source.Taken >= kind.Stock {
		r.SetLook(inst, lookBare)
	} else {
		r.SetLook(inst, 0)
	}
}

// harvest gives one of a source's yield to a player.
func harvest(r *world.Region, inst *world.Instance, by deed) {
	if r.Busy(inst) {
		by.answer(r, world.ErrBusy)
		return
	}
	source, kind := inst.Get(components.Source), inst.Record().Source
	grow(r, inst, source)
	yield, err := r.Record(kind.Yield)
	if source.Taken >= kind.Stock {
		err = errBare
	}
	if err != nil {
		by.answer(r, err)
		return
	}
	pay := func() {
		if source.Taken == 0 {
			inst.Get(components.Age).Counted = r.Now()
		}
		source.Taken++
	}
	r.Yield(inst, yield, 1, intoAvatar(by.Avatar, by.Avatar), pay, func(err error) {
		grow(r, inst, source)
		by.answer(r, err)
	})
}
