package world

import (
	"errors"
	"hash/crc32"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	// LayerPoint is where wearables are worn.
	LayerPoint = "layer"
	// DefaultPoint is where an attachment goes if nothing says otherwise.
	DefaultPoint = "left-hand"
)

// ErrVisitor refuses whatever would let a visitor take or leave something.
var ErrVisitor = errors.New("a visitor cannot take, leave or change things")

// Point returns where its holder wears it, or "" if it is not worn. Being worn is
// a place like any other: it is saved with the action, and any move ends it.
func (i *Instance) Point() string { return i.extra().point }

// Layer orders the wearables of one type, innermost lowest.
func (i *Instance) Layer() int { return i.extra().layer }

// Visitor reports whether it is, or is held by, an avatar that is never saved.
func (i *Instance) Visitor() bool { return i.Root().visitor }

// Room returns how many more stacks it can hold. What it wears takes no room.
func (i *Instance) Room() int {
	room := i.record.Capacity
	for _, held := range i.Contents() {
		if held.Point() == "" {
			room--
		}
	}
	for _, l := range i.region.crossing.sent {
		if l.pinned == i && !l.paying {
			room-- // It may yet be sent back.
		}
	}
	return room
}

// Wear moves something that an avatar holds onto a point, or with an empty point
// into its inventory. The caller has checked that there is room, and that
// [Region.Movable] allows it.
func (r *Region) Wear(inst *Instance, point string, layer int) {
	if root := inst.Root(); inst.holder != root || inst.Point() != point || inst.Layer() != layer {
		r.relocate(inst, berth{holder: root, point: point, layer: layer})
	}
}

// Rez puts a new, temporary instance on an NPC's point. It goes where the NPC
// goes, and is never saved.
func (r *Region) Rez(npc *Instance, record *assets.Record, point string) (*Instance, error) {
	num, err := r.world.counter.next()
	if err != nil {
		return nil, err
	}
	inst := r.create(&parcel{Ref: num, Record: record, Count: 1, Temporary: true})
	r.attach(inst, berth{holder: npc, point: point})
	r.note(inst, Loaded)
	return inst, nil
}

// guise is how an instance looks beyond its record, in a form that only the rules
// and clients read.
type guise struct {
	data     []byte
	checksum uint32
}

func (g *guise) sum() uint32 {
	if g == nil {
		return 0
	}
	return g.checksum
}

// SetGuise changes what watchers can fetch of an instance's looks, or with nil
// removes it. Feeds carry only its checksum. It is not saved.
func (r *Region) SetGuise(inst *Instance, data []byte) {
	var next *guise
	if len(data) > 0 {
		next = &guise{data, max(crc32.ChecksumIEEE(data), 1)}
	}
	if next.sum() != inst.extra().guise.sum() {
		inst.edit().guise = next
		r.reshow(inst)
		r.review(inst)
	}
}

// Guise returns the guise of something that a player's feeds show, its checksum,
// and the region that has it. The checksum is zero if there is no such guise.
func (w *World) Guise(watcher, num ref.Num) (data []byte, checksum uint32, owner Address) {
	if p := w.players[watcher]; p != nil {
		var last *Region
		for _, c := range p.watching {
			if c.region == last {
				continue
			}
			last = c.region
			if inst := last.registry.get(num); inst != nil && inst.cell != nil && p.claim.Interest().Reach.Contains(inst.cell.id) {
				if g := inst.extra().guise; g != nil {
					return g.data, g.checksum, last.Address()
				}
			}
		}
		if w.cluster != nil {
			if s := w.cluster.farSights[num]; s.guise != nil && p.claim.Interest().Reach.Contains(s.in.Cell) {
				return s.guise.data, s.guise.checksum, ToRegion(s.in.Cell.Region())
			}
		}
	}
	return nil, 0, Address{}
}
