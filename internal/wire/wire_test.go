package wire_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/internal/wire"
	"github.com/farfield-engine/farfield/world/feed"
)

type letter struct {
	inner
	count   int32
	weight  float64
	urgent  bool
	data    []byte
	corners [2]uint16
	stock   map[string][]int
	args    []any
	next    *letter
	err     error
	thing   *feed.Thing
	scratch func() `wire:"-"`
}

type inner struct{ text string }

var errKnown = errors.New("known")

func codec(t testing.TB) *wire.Codec {
	c, err := wire.New([]any{&letter{}, inner{}}, wire.As(
		func(err error) []byte { return []byte(err.Error()) },
		func([]byte) (error, error) { return errKnown, nil },
	))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func draw(t *rapid.T) *letter {
	l := &letter{
		inner: inner{rapid.String().Draw(t, "text")}, count: rapid.Int32().Draw(t, "count"), weight: rapid.Float64().Draw(t, "weight"),
		urgent: rapid.Bool().Draw(t, "urgent"), data: rapid.SliceOfN(rapid.Byte(), 1, 9).Draw(t, "data"),
		corners: [2]uint16{1, rapid.Uint16().Draw(t, "corner")},
		stock:   rapid.MapOf(rapid.String(), rapid.SliceOfN(rapid.Int(), 1, 3)).Draw(t, "stock"),
	}
	if l.urgent {
		l.args, l.next, l.err, l.thing = []any{1.5, "a", true, nil, inner{"b"}}, &letter{count: 1}, errKnown, &feed.Thing{Ref: 7}
	}
	return l
}

func TestWhatIsEncodedComesBack(t *testing.T) {
	c := codec(t)
	rapid.Check(t, func(t *rapid.T) {
		sent := draw(t)
		data, err := c.Append(nil, sent)
		if err != nil {
			t.Fatal(err)
		}
		got, rest, err := c.Decode(append(data, 9))
		if err != nil || len(rest) != 1 || !reflect.DeepEqual(got, sent) {
			t.Fatalf("sent %+v, got %+v with %d bytes left: %v", sent, got, len(rest), err)
		}
		if _, _, err := c.Decode(data[:rapid.IntRange(0, len(data)-1).Draw(t, "cut")]); err == nil {
			t.Fatal("half a message was accepted")
		}
	})
}

func TestWhatIsNotPlainIsRefused(t *testing.T) {
	type errand struct{ do func() }
	if _, err := wire.New([]any{errand{do: nil}}); err == nil || !strings.Contains(err.Error(), "field do") {
		t.Errorf("a function: %v", err)
	}
	loop := &letter{scratch: func() {}}
	loop.next = loop
	for want, value := range map[string]any{"not been declared": &letter{args: []any{int8(1)}}, "nested": loop} {
		if data, err := codec(t).Append([]byte{1}, value); len(data) != 1 || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v and %d bytes", want, err, len(data))
		}
	}
}

func FuzzDecode(f *testing.F) {
	c := codec(f)
	seed, _ := c.Append(nil, &letter{args: []any{"a", &letter{}}, stock: map[string][]int{"a": {1}}, thing: &feed.Thing{Ref: 1}})
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		if value, _, err := c.Decode(data); err == nil {
			if _, err := c.Append(nil, value); err != nil {
				t.Errorf("what was decoded cannot be encoded: %v", err)
			}
		}
	})
}
