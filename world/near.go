package world

import (
	"iter"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// Around yields all that [Region.See] can see in the cells within some tiles of a
// spot, in no order. Some of it is further away than that.
func (r *Region) Around(spot grid.Spot, tiles float64) iter.Seq2[ref.Num, Sighting] {
	return func(yield func(ref.Num, Sighting) bool) {
		for id := range spot.Within(tiles).Cells() {
			if c := r.Cell(id); c != nil {
				for inst := range c.Instances() {
					if !yield(inst.ref, Sighting{inst.record.ID, inst.Name(), inst.Spot(), r.Address()}) {
						return
					}
				}
			} else if m := r.mirrors[id]; m != nil {
				for s := range m.Things() {
					// What has just crossed is still in its old cell's mirror.
					if seen, ok := r.See(s.Ref); ok && r.registry.get(s.Ref) == nil && !yield(s.Ref, seen) {
						return
					}
				}
			}
		}
	}
}

// TellWithNear is like [Region.TellNear] around an avatar, whose own player hears it
// even if they have only just arrived and do not yet watch the cell.
func (r *Region) TellWithNear(to Caller, spot grid.Spot, tiles float64, note any) {
	r.Tell(to, note)
	r.request(func(w *World) {
		w.afterCollect = append(w.afterCollect, func() { w.tellNear(spot, tiles, note, to.Avatar) })
	})
}
