package systems

import (
	"errors"
	"maps"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// rebakeTicks is the least time between two requests for one bake.
	rebakeTicks = 30 * tick.PerSecond
	// maxAsked bounds those that are remembered. Past it, the server bakes.
	maxAsked = 64
)

var errSlot = errors.New("there is no such bake slot")

// cacheIDs has one for each slot.
type cacheIDs = [appearance.Slots]blob.Hash

// wanted returns the cache id that each slot should have. It hashes the whole outfit.
func (d dresser) wanted() cacheIDs {
	return localOf(d.r).library.CacheIDs(outfitOf(&d.Look))
}

// present reports whether the server has a bake, and knows it to be of that cache
// id. Merely knowing the hash of another's is not enough.
func (d dresser) present(slot appearance.Slot, bake components.Bake) bool {
	hash, ok := d.r.Blobs().Alias(bake.CacheID)
	return d.Bakes[slot] == bake || ok && hash == bake.Hash
}

// updateBakeCache takes the offered bakes that the server has, and asks for the rest.
func (d dresser) updateBakeCache(offered *components.Bakes) {
	allHit := true
	for i, want := range d.wanted() {
		switch slot, offer := appearance.Slot(i), offered[i]; {
		case want.IsZero() || offer.CacheID.IsZero() && slot >= appearance.LeftArm:
			d.Bakes[slot] = components.Bake{}
		case offer.CacheID != want:
			// The slot is left out, or is of an outfit that has since changed.
			allHit = allHit && d.Bakes[slot].CacheID == want
		case d.present(slot, offer):
			d.Bakes[slot] = offer
		default:
			allHit = false
			d.requestRebake(slot, want)
		}
	}
	if allHit {
		d.settleBakes()
	} else {
		d.queue(&d.BakeAt, answerTicks)
	}
}

// stale reports whether any slot has other than the bake that the outfit calls for.
func (d dresser) stale(wanted cacheIDs) bool {
	for slot, want := range wanted {
		if d.Bakes[slot].CacheID != want {
			return true
		}
	}
	return false
}

// expectBakes gives the client a moment to bake what has changed.
func (d dresser) expectBakes() {
	if d.stale(d.wanted()) {
		d.queue(&d.BakeAt, answerTicks)
	}
}

// settleBakes is for when every bake is a hit.
func (d dresser) settleBakes() {
	d.BakeAt = 0
	if !d.isNPC() && d.r.Changeable() == nil {
		d.keepBakes()
	}
}

// keepBakes puts the set in the bake store, if any of it is new.
func (d dresser) keepBakes() {
	if d.Kept == d.Bakes || d.inst.Visitor() {
		return
	}
	for _, bake := range d.Bakes {
		if data := d.r.Blobs().Get(bake.Hash); data != nil {
			d.r.Keep(bake.Hash, data)
		}
	}
	d.Kept = d.Bakes
}

func (d dresser) requestRebake(slot appearance.Slot, cacheID blob.Hash) {
	now := d.r.Now()
	maps.DeleteFunc(d.Asked, func(_ blob.Hash, at tick.Tick) bool { return now >= at+rebakeTicks })
	if _, asked := d.Asked[cacheID]; asked || len(d.Asked) == maxAsked {
		return
	}
	if d.Asked == nil {
		d.Asked = map[blob.Hash]tick.Tick{}
	}
	d.Asked[cacheID] = now
	d.tell(&protocol.Note{Kind: &protocol.Note_Rebake{Rebake: &protocol.Rebake{Slot: uint32(slot), CacheId: cacheID.Bytes()}}})
}
