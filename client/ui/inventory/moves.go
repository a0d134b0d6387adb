package inventory

import (
	"cmp"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// Holder is an avatar or a container.
type Holder struct {
	Ref  ref.Num
	Name string
	// Capacity is in stacks. Zero means that it is not known.
	Capacity int
}

// entry is an item in a listing.
type entry struct {
	ref, holder ref.Num
	record      *assets.Record
	name        string
	count       int
	tint        uint32
	// depth is the number of bags around it.
	depth int
	// point is where it is attached, if it is.
	point string
	// bound items can be neither dropped nor given.
	bound bool
}

func (e entry) isBag() bool { return e.record.Capacity > 0 }

// rank lists what is attached first, and clothes, which the wardrobe has too, last.
func (e entry) rank() int {
	switch {
	case e.point != "":
		return 0
	case e.record.Wearable == nil:
		return 1
	}
	return 2
}

// fitsOn reports whether e could join another stack beside it.
func (e entry) fitsOn(other entry) bool {
	return other.ref != e.ref && other.holder == e.holder && other.record.ID == e.record.ID &&
		other.name == e.name && other.count+e.count <= e.record.Stack
}

// listing is all that a holder has, each bag followed by its contents.
type listing struct {
	Holder
	entries []entry
}

func newListing(root Holder, items []*protocol.Item, record func(string) *assets.Record) listing {
	held := map[ref.Num][]entry{}
	for _, item := range items {
		r, holder := record(item.Record), ref.Num(item.Holder)
		if r.Wearable != nil && item.Point != "" {
			continue // The wardrobe lists it.
		}
		held[holder] = append(held[holder], entry{
			ref: ref.Num(item.Ref), holder: holder, record: r, name: cmp.Or(item.Name, r.Name), count: max(int(item.Count), 1),
			tint: item.Tint, point: item.Point, bound: item.NoTransfer,
		})
	}
	l := listing{Holder: root}
	var add func(holder ref.Num, depth int)
	add = func(holder ref.Num, depth int) {
		entries := held[holder]
		delete(held, holder) // Even a faulty server cannot make this loop.
		slices.SortFunc(entries, func(a, b entry) int {
			return cmp.Or(a.rank()-b.rank(), cmp.Compare(a.record.Capacity, b.record.Capacity), cmp.Compare(a.name, b.name), cmp.Compare(a.ref, b.ref))
		})
		for _, e := range entries {
			e.depth = depth
			l.entries = append(l.entries, e)
			add(e.ref, depth+1)
		}
	}
	add(root.Ref, 0)
	return l
}

func (l listing) find(item ref.Num) (entry, bool) {
	if i := slices.IndexFunc(l.entries, func(e entry) bool { return e.ref == item }); i >= 0 {
		return l.entries[i], true
	}
	return entry{}, false
}

// stacks counts what takes room in a holder.
func (l listing) stacks(holder ref.Num) int {
	n := 0
	for _, e := range l.entries {
		if e.holder == holder && e.point == "" {
			n++
		}
	}
	return n
}

// accepts reports whether moving item to holder would change anything, without
// putting a bag inside itself.
func (l listing) accepts(holder ref.Num, item entry) bool {
	if holder == item.holder {
		return false
	}
	for e, ok := l.find(holder); ok; e, ok = l.find(e.holder) {
		if e.ref == item.ref {
			return false
		}
	}
	return true
}

// move is something that can be done with an item.
type move struct {
	label string
	// to is a holder, or zero for the ground.
	to   ref.Num
	verb verb
}

type verb int

const (
	carry verb = iota
	split
	use
	wear
	add
	choosePoint
	detach
	setOut
)

// usesFor lists the ways to use or wear an item that the player has.
func usesFor(item entry) []move {
	var moves []move
	r := item.record
	if r.Script != "" {
		moves = append(moves, move{label: cmp.Or(r.Verb, "Use"), verb: use})
	}
	switch {
	case item.point != "":
		moves = append(moves, move{label: "Take off", verb: detach})
	case r.Wearable != nil && r.Wearable.Type.Body():
		moves = append(moves, move{label: "Wear", verb: wear})
	case r.Wearable == nil && r.Attachable() && r.Point == "":
		// It is not made to be worn, so it needs a point.
	case r.Wearable != nil || r.Attachable():
		moves = append(moves, move{label: "Wear", verb: wear}, move{label: "Wear on top", verb: add})
	}
	if r.Attachable() {
		moves = append(moves, move{label: "Attach to…", verb: choosePoint})
	}
	return moves
}

// maxGifts and maxBags bound the length of a menu.
const (
	maxGifts = 2
	maxBags  = 2
)

func putDown(item entry) move {
	if item.record.Furniture {
		return move{label: "Set out", verb: setOut}
	}
	return move{label: "Drop"}
}

// movesFor lists what can be done with count of an item, the likeliest first.
// chest has no Ref if none is open.
func movesFor(item entry, count int, own, chest listing, near []Holder) []move {
	_, owned := own.find(item.ref)
	var moves []move
	if !owned {
		moves = append(moves, move{label: "Take", to: own.Ref})
	} else if chest.Ref != 0 && !item.bound {
		moves = append(moves, move{label: "Store", to: chest.Ref})
	}
	if owned {
		moves = append(moves, usesFor(item)...)
	}
	if bag, ok := own.find(item.holder); ok {
		moves = append(moves, move{label: "Out of " + bag.name, to: bag.holder})
	}
	bags := 0
	for _, bag := range own.entries {
		if bags < maxBags && bag.isBag() && !bag.record.Furniture && own.accepts(bag.ref, item) && own.stacks(bag.ref) < bag.record.Capacity {
			moves = append(moves, move{label: "Into " + bag.name, to: bag.ref})
			bags++
		}
	}
	if !owned {
		return moves
	}
	if item.count > 1 {
		moves = append(moves, move{label: splitLabel(item.count, count), verb: split})
	}
	// A whole stack that is put back where it is joins another.
	if count == item.count && slices.ContainsFunc(own.entries, item.fitsOn) {
		moves = append(moves, move{label: "Merge", to: item.holder})
	}
	if item.bound {
		return moves
	}
	if item.record.Furniture {
		moves = slices.Insert(moves, 0, putDown(item))
	} else {
		moves = append(moves, putDown(item))
	}
	for _, player := range near[:min(len(near), maxGifts)] {
		moves = append(moves, move{label: "Give to " + player.Name, to: player.Ref})
	}
	return moves
}

// splitCount is the size of the new stack: the chosen count, or half if all is chosen.
func splitCount(stack, chosen int) int {
	if chosen >= stack {
		return stack / 2
	}
	return chosen
}

func splitLabel(stack, chosen int) string {
	if chosen >= stack {
		return "Split in two"
	}
	return "Split"
}
