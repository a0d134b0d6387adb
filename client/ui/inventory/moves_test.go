package inventory

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/protocol"
)

const (
	avatar = iota + 1
	chest
	friend
	bag
	pouch
	marbles
	coin
	apple
)

func record(id string) *assets.Record {
	r := assets.Placeholder(id)
	if id == "bag" || id == "pouch" {
		r.Capacity = 2
	}
	return r
}

func listings() (own, open listing) {
	own = newListing(Holder{Ref: avatar}, []*protocol.Item{
		{Ref: bag, Holder: avatar, Record: "bag"},
		{Ref: marbles, Holder: avatar, Record: "marble", Count: 10},
		{Ref: pouch, Holder: bag, Record: "pouch"},
		{Ref: coin, Holder: pouch, Record: "coin", Name: "lucky coin"},
	}, record)
	return own, newListing(Holder{Ref: chest}, []*protocol.Item{{Ref: apple, Holder: chest, Record: "apple", Count: 3}}, record)
}

func TestListingNestsBagsAfterLooseItems(t *testing.T) {
	own, _ := listings()
	var got []string
	for _, e := range own.entries {
		got = append(got, strings.Repeat(">", e.depth)+e.name)
	}
	if want := []string{"marble", "bag", ">pouch", ">>lucky coin"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMoves(t *testing.T) {
	own, open := listings()
	marbleStack, outer, inner := own.entries[0], own.entries[1], own.entries[2]
	for name, c := range map[string]struct{ got, want []move }{
		"a stack beside a chest and a friend": {
			movesFor(marbleStack, 4, own, open, []Holder{{Ref: friend, Name: "Ann"}}),
			[]move{{"Store", chest, carry}, {"Into bag", bag, carry}, {"Into pouch", pouch, carry}, {"Split", 0, split}, {"Drop", 0, carry}, {"Give to Ann", friend, carry}},
		},
		"a bag never goes inside itself": {movesFor(outer, 1, own, listing{}, nil), []move{{"Drop", 0, carry}}},
		"something in a bag":             {movesFor(inner, 1, own, listing{}, nil), []move{{"Out of bag", avatar, carry}, {"Drop", 0, carry}}},
		"something in a chest": {
			movesFor(open.entries[0], 3, own, open, []Holder{{Ref: friend}}),
			[]move{{"Take", avatar, carry}, {"Into bag", bag, carry}, {"Into pouch", pouch, carry}},
		},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestSplitLeavesSomethingOnBothSides(t *testing.T) {
	for _, c := range [][3]int{{10, 10, 5}, {3, 3, 1}, {10, 9, 9}, {2, 1, 1}} {
		if got := splitCount(c[0], c[1]); got != c[2] {
			t.Errorf("splitCount(%d, %d) = %d, want %d", c[0], c[1], got, c[2])
		}
	}
}

func TestPanesFitSideBySide(t *testing.T) {
	for _, screen := range []image.Rectangle{image.Rect(0, 0, 640, 480), image.Rect(0, 0, 1920, 1080)} {
		if own, open, columns := layOut(screen); !own.In(screen) || !open.In(screen) || own.Overlaps(open) || columns < 6 {
			t.Errorf("%v: panes at %v and %v", screen, own, open)
		}
	}
}

func TestMergeIsOfferedOnlyIfTheStacksFit(t *testing.T) {
	for stack, want := range map[int]bool{9: false, 10: true} {
		own := newListing(Holder{Ref: avatar}, []*protocol.Item{
			{Ref: marbles, Holder: avatar, Count: 7}, {Ref: marbles + 1, Holder: avatar, Count: 3},
		}, func(string) *assets.Record { return &assets.Record{Stack: stack} })
		if moves := movesFor(own.entries[1], 3, own, listing{}, nil); slices.Contains(moves, move{"Merge", avatar, carry}) != want {
			t.Errorf("in stacks of %d, the moves are %v", stack, moves)
		}
	}
}

func TestWornAndBoundItems(t *testing.T) {
	records := map[string]*assets.Record{
		"lamp":  {Name: "lamp", Portable: true, Stack: 1, Script: "lamp", Point: "head"},
		"shirt": {Name: "shirt", Portable: true, Stack: 1, Wearable: &assets.Wearable{Type: appearance.TypeShirt}},
	}
	own := newListing(Holder{Ref: avatar}, []*protocol.Item{
		{Ref: 20, Holder: avatar, Record: "shirt", Point: "layer"},
		{Ref: 21, Holder: avatar, Record: "shirt", NoTransfer: true},
		{Ref: 22, Holder: avatar, Record: "lamp"},
		{Ref: 23, Holder: avatar, Record: "lamp", Point: "head"},
	}, func(id string) *assets.Record { return records[id] })
	var got []string
	for _, e := range own.entries {
		var labels []string
		for _, m := range movesFor(e, 1, own, listing{}, []Holder{{Ref: friend, Name: "Ann"}}) {
			labels = append(labels, m.label)
		}
		got = append(got, strings.Join(labels, "/"))
	}
	want := []string{"Use/Take off/Attach to…/Drop/Give to Ann", "Use/Wear/Wear on top/Attach to…/Drop/Give to Ann", "Wear/Wear on top"}
	if !slices.Equal(got, want) || own.stacks(avatar) != 2 {
		t.Errorf("got %q in %d stacks, want %q in 2", got, own.stacks(avatar), want)
	}
}
