package inventory

import (
	"fmt"
	"slices"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

func TestEachBagHasItsOwnSlots(t *testing.T) {
	own := newListing(Holder{Ref: avatar, Name: "Pack", Capacity: 5}, []*protocol.Item{
		{Ref: bag, Holder: avatar, Record: "bag", Point: "back"},
		{Ref: marbles, Holder: avatar, Record: "marble"},
		{Ref: coin, Holder: bag, Record: "coin"},
	}, record)
	var got []string
	for _, r := range rowsOf(own, true, 4) {
		got = append(got, fmt.Sprintf("%s %d/%d", r.shelf.heading, len(r.entries), r.slots))
	}
	if want := []string{"Worn 1/4", "Pack 1/4", "Pack 0/1", "bag 1/2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScrollingReachesEveryStackOfAFullChest(t *testing.T) {
	var items []*protocol.Item
	for i := range assets.MaxCapacity {
		items = append(items, &protocol.Item{Ref: uint64(100 + i), Holder: chest, Record: []string{"apple", "coin", "bag"}[i%3]})
	}
	rows := rowsOf(newListing(Holder{Ref: chest, Capacity: assets.MaxCapacity}, items, record), false, 6)
	for _, height := range []int{64, 350, 514} {
		seen := map[ref.Num]bool{}
		for first := range lastFirst(rows, height) + 1 {
			room := height
			for _, r := range rows[first:] {
				if room -= r.height(); room < 0 {
					break
				}
				for _, e := range r.entries {
					seen[e.ref] = true
				}
			}
		}
		if len(seen) != len(items) {
			t.Errorf("a pane %d high shows %d of %d", height, len(seen), len(items))
		}
	}
}

func TestWhatLettingGoWouldDo(t *testing.T) {
	hat, parcel := &assets.Record{Portable: true, Stack: 1, Point: "head"}, &assets.Record{Stack: 9}
	w := new(Window)
	w.own.listing, w.chest.listing = listings()
	worn, pack := &shelf{Ref: avatar, worn: true}, &shelf{Ref: avatar, Name: "Pack"}
	stored := &shelf{Ref: chest, Name: "Chest"}
	for name, c := range map[string]struct {
		item entry
		side *pane
		over *shelf
		want string
	}{
		"a hat on what is worn":    {entry{ref: 50, holder: avatar, record: hat}, &w.own, worn, "Wear"},
		"a worn hat on the pack":   {entry{ref: 50, holder: avatar, record: hat, point: "head"}, &w.own, pack, "Take off"},
		"a hat where it is":        {entry{ref: 50, holder: avatar, record: hat}, &w.own, pack, ""},
		"a hat on the chest":       {entry{ref: 50, holder: avatar, record: hat}, &w.chest, stored, "Into Chest"},
		"a parcel on the chest":    {entry{ref: 50, holder: avatar, record: parcel, bound: true}, &w.chest, stored, ""},
		"a parcel on what is worn": {entry{ref: 50, holder: avatar, record: parcel}, &w.own, worn, ""},
		"a bag on its own pouch":   {w.own.entries[1], &w.own, &shelf{Ref: pouch}, ""},
	} {
		w.drag = drag{item: c.item, side: &w.own, lifted: true}
		got := ""
		if w.aimAt(c.side, c.over); w.drag.aim != nil {
			got = w.drag.aim.label
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
