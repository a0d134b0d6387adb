package overlay

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
)

func TestPanelsFitAndLeaveTheAvatarVisible(t *testing.T) {
	for _, size := range []image.Point{{640, 480}, {800, 600}, {1280, 480}, {640, 1080}, {1280, 720}, {1920, 1080}} {
		for _, operator := range []bool{false, true} {
			screen := image.Rectangle{Max: size}
			l := layOut(screen, operator)
			if !kit.Centred(screen, 140, 140).In(l.free) {
				t.Errorf("%v: only %v is free", size, l.free)
			}
			places := []image.Rectangle{l.free, l.memory, l.counts, l.events, l.chart, l.details}
			if operator {
				places = append(places, l.search)
			}
			for i, a := range places {
				if !a.In(screen) || a.Dy() < detailsHeight {
					t.Errorf("%v: panel %d is at %v", size, i, a)
				}
				for _, b := range places[:i] {
					if a.Overlaps(b) {
						t.Errorf("%v: %v overlaps %v", size, a, b)
					}
				}
			}
		}
	}
}

func TestPointingFindsTheCellThatIsDrawnThere(t *testing.T) {
	for _, centre := range []gmath.Vec{{}, {X: -45.3, Y: 17.9}, {X: grid.EdgeTiles - 0.5, Y: 3 - grid.EdgeTiles}} {
		m := cellMap{centre: centre, zoom: minZoom, size: image.Pt(267, 201)}
		for ; m.zoom < maxZoom; m.zoomBy(1) {
			for cell := range (grid.Spot{Pos: centre}).Cell().Around(2).Cells() {
				r := m.rect(cell.Around(0))
				if r.Dx() != m.zoom || m.cellAt(r.Min) != cell || m.cellAt(r.Max.Sub(image.Pt(1, 1))) != cell {
					t.Fatalf("zoom %d: %v is drawn at %v, where pointing finds %v", m.zoom, cell, r, m.cellAt(r.Min))
				}
			}
		}
	}
}

func TestBudgetScale(t *testing.T) {
	scale := logScale{least: 700_001, most: 1 << 30}
	if lo, hi := scale.bytes(0), scale.bytes(1); lo != scale.least || hi != scale.most {
		t.Errorf("the ends are %d and %d", lo, hi)
	}
	if got := scale.bytes(scale.share(64 << 20)); got != 64<<20 {
		t.Errorf("64 MiB came back as %d", got)
	}
	if a, b := scale.share(4<<20)-scale.share(2<<20), scale.share(512<<20)-scale.share(256<<20); math.Abs(a-b) > 1e-9 {
		t.Errorf("doublings take %v and %v of the slider", a, b)
	}
}

func TestGraphShowsTheBudgetOnlyWhenItIsNear(t *testing.T) {
	if top := graphCeiling(300<<10, 256<<20); top < 300<<10 || top > 1<<20 {
		t.Errorf("far below the budget, the top is %v", top)
	}
	if top := graphCeiling(3<<20, 4<<20); top <= 4<<20 {
		t.Errorf("near the budget, the top is %v", top)
	}
}

func TestHistoryIsBounded(t *testing.T) {
	var h history
	for i := range 1000 {
		h.add(sample{clientCells: i})
	}
	if len(h) != historyLength || h.latest().clientCells != 999 {
		t.Errorf("%d samples, ending in %+v", len(h), h.latest())
	}
}

func TestMapFitsTheTrailOfAFlightUntilZoomed(t *testing.T) {
	trail := grid.Area{MinX: -24, MinY: -1, MaxX: 4, MaxY: 2}
	var cells []*protocol.CellReport
	for c := range trail.Cells() {
		cells = append(cells, &protocol.CellReport{X: c.X, Y: c.Y})
	}
	m := newCellMap()
	m.size = image.Pt(268, 268)
	for range 30 {
		m.fit(grid.Spot{}, cells)
		m.follow(grid.Spot{})
	}
	if !m.rect(trail).In(image.Rectangle{Max: m.size}) {
		t.Errorf("the trail is at %v", m.rect(trail))
	}
	m.zoomBy(3)
	chosen := m.zoom
	if m.fit(grid.Spot{}, cells); m.zoom != chosen {
		t.Errorf("the zoom went from the chosen %d to %d", chosen, m.zoom)
	}
}

func TestEventsAreGroupedAndCountedOnce(t *testing.T) {
	events := []*protocol.EventReport{{Tick: 1, Reason: "a"}, {Tick: 1, Reason: "b"}, {Tick: 1, Reason: "a"}, {Tick: 2, Reason: "a"}}
	var list bursts
	list.add(events[:3])
	list.add(events)
	if want := (bursts{{events[3], 0}, {events[1], 0}, {events[0], 1}}); !slices.Equal(list, want) {
		t.Errorf("got %v, want %v", list, want)
	}
	for tick := range int64(100) {
		list.add([]*protocol.EventReport{{Tick: tick}})
	}
	if len(list) != maxEvents || list[0].Tick != 99 {
		t.Errorf("%d bursts, the newest at %d", len(list), list[0].Tick)
	}
}

func TestEvictionCountsAsPressure(t *testing.T) {
	for share, want := range map[float64]string{0.5: "50.0% of the budget, no pressure", 0.8: "80.0%: idle cells are unloading early"} {
		if got, pressed := describePressure(share, ""); got != want || pressed != (share > 0.5) {
			t.Errorf("at %v: %q, %v", share, got, pressed)
		}
	}
}
