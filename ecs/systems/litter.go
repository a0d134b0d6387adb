package systems

import (
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// litter deletes what has been left for the litter life on ground with no ward. It sees
// a cell before any player does, so time spent unloaded counts too.
func litter(r *world.Region) world.System {
	settings := r.Settings()
	life := tick.In(settings.LitterLife)
	return func() {
		for _, cell := range r.CellsToSweep() {
			for inst := range cell.Instances() {
				record, dropped := inst.Record(), inst.PlacedAt()
				stale := dropped != 0 && r.Now() >= dropped+life && (record.Litter || record.Portable && settings.CleanUpAll)
				if stale && len(keepersOf(r, inst.Spot())) == 0 {
					_ = r.Remove(inst) // Someone is taking from it; the next sweep will see.
				}
			}
		}
	}
}
