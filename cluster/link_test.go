package cluster

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/world/store"
)

// Whatever is dropped or repeated, packets arrive once, whole, in order, and no sooner than
// their batches are committed.
func TestLinkOutlastsLoss(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var from, to link
		var committed store.Seq
		var sent, got [][]byte
		var after []store.Seq
		carry := func(copies int) bool {
			h, data, _ := from.next(committed)
			for range copies {
				h, data, _ := readHeader(append(h.appendTo(nil), data...))
				if packet := to.take(h, data); packet != nil {
					if after[len(got)] > committed {
						t.Fatalf("packet %d left before batch %d", len(got), after[len(got)])
					}
					got = append(got, packet)
				}
			}
			return h.kind != kindBeat
		}
		acknowledge := func(*rapid.T) { from.take(header{acked: to.received}, nil) }
		timeOut := func(*rapid.T) { from.progressAt = time.Time{} }
		t.Repeat(map[string]func(*rapid.T){
			"push": func(t *rapid.T) {
				size := rapid.SampledFrom([]int{1, 2, 3, 4, maxPiece + 1}).Draw(t, "size")
				sent, after = append(sent, bytes.Repeat([]byte{byte(len(sent))}, size)), append(after, committed+store.Seq(size%2))
				from.push(sent[len(sent)-1], after[len(sent)-1])
			},
			"commit":      func(*rapid.T) { committed++ },
			"carry":       func(t *rapid.T) { carry(rapid.IntRange(0, 2).Draw(t, "copies")) },
			"acknowledge": acknowledge, "time out": timeOut,
		})
		committed++
		for timeOut(t); carry(1); {
			acknowledge(t)
		}
		if acknowledge(t); !slices.EqualFunc(sent, got, bytes.Equal) || from.queued != 0 {
			t.Fatalf("%d of %d packets came, and %d bytes are still queued", len(got), len(sent), from.queued)
		}
	})
}

func TestClockOnlyGoesForward(t *testing.T) {
	c := clock{began: time.Now()}
	if c.reach(0); c.known() {
		t.Error("a node that does not know the time has set it")
	}
	c.reach(time.Hour)
	c.reach(time.Minute)
	if now := c.now(); now < time.Hour || now > 2*time.Hour {
		t.Errorf("the time is %v", now)
	}
}
