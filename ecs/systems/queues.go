package systems

import (
	"slices"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	queueTicks = tick.PerSecond / 2
	// answerTicks is how long a client has to bake before the server does.
	answerTicks = tick.PerSecond
)

// appearanceQueues sends, saves and bakes what has waited long enough.
func appearanceQueues(r *world.Region) world.System {
	r.OnLogout(func(avatar *world.Instance) {
		if d, ok := dresserOf(r, avatar); ok {
			d.send()
			d.save()
		}
	})
	l := localOf(r)
	return func() {
		if len(l.queued) == 0 || r.Now()%queueTicks != 0 {
			return
		}
		due := func(at tick.Tick) bool { return at != 0 && r.Now() >= at }
		for num := range l.queued {
			d, here := dresserOf(r, r.Instance(num))
			if here && due(d.BakeAt) {
				d.bakeOnServer()
			}
			if here && due(d.SendAt) {
				d.send()
			}
			// While writes fail the save waits here, where it takes no more memory.
			if here && due(d.SaveAt) && r.Changeable() == nil {
				d.save()
			}
			if !here || !d.pending() {
				delete(l.queued, num)
			}
		}
	}
}

func (d dresser) pending() bool { return d.SendAt != 0 || d.SaveAt != 0 || d.BakeAt != 0 }

// queue counts from the first pending change, so that more cannot postpone it.
func (d dresser) queue(at *tick.Tick, delay tick.Tick) {
	if *at == 0 {
		*at = d.r.Now() + delay
	}
	localOf(d.r).queued.add(d.inst.Ref())
}

func (d dresser) queueSend() { d.queue(&d.SendAt, tick.In(localOf(d.r).SendDelay)) }

func (d dresser) queueSave() {
	if !d.inst.Visitor() {
		d.queue(&d.SaveAt, tick.In(localOf(d.r).SaveDelay))
	}
}

// send shows the look to everyone in sight. Their feed also carries how the avatar
// is moving, which is its animation.
func (d dresser) send() {
	d.SendAt, d.Sent = 0, components.Look{Serial: d.Serial, Params: d.Params, Bakes: d.Bakes}
	refreshGuise(d.r, d.inst)
}

// save puts the look in this tick's batch, which is written off the tick.
func (d dresser) save() {
	d.SaveAt = 0
	if !d.isNPC() {
		d.Wearables = wornWearables(d.inst)
	}
	d.keepBakes()
	d.saved.Saved = d.Look
	d.saved.Saved.Wearables = slices.Clone(d.Wearables)
	d.r.Touch(d.inst)
}
