package world_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

// The model's cells: two in one region, one over the border, and an interior.
var modelSpots = []grid.Spot{east, at(40, 5), west, {Space: testworld.Room(), Pos: east.Pos}}

// thing is an instance in the model. It is on the ground at a spot, or in or on a
// holder.
type thing struct {
	record string
	count  int
	holder ref.Num
	point  string
	spot   int
}

type model map[ref.Num]thing

func (m model) root(num ref.Num) thing {
	for m[num].holder != 0 {
		num = m[num].holder
	}
	return m[num]
}

func (m model) within(num, other ref.Num) bool {
	for num != 0 && num != other {
		num = m[num].holder
	}
	return num != 0
}

func (m model) total(record string) (n int) {
	for _, t := range m {
		if t.record == record {
			n += t.count
		}
	}
	return n
}

// machine runs a world beside its model.
type machine struct {
	*rig
	now model
	// durable is what a crash may leave: the last state known to be committed, and
	// every state since.
	durable  []model
	releases map[int]func()
	issued   map[ref.Num]bool
}

func seedRapid(t *testing.T, checks int) {
	for name, value := range map[string]int{"rapid.seed": 1, "rapid.checks": checks} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = f.Value.Set(fmt.Sprint(value))
			t.Cleanup(func() { _ = f.Value.Set(f.DefValue) })
		}
	}
}

func modelSetup() setup {
	loot := spawn("chest", 1, east, spawn("gem", 7, east), spawn("bag", 1, east, spawn("sword", 1, east)))
	s := outside(loot, spawn("gem", 9, west), spawn("bag", 1, west, spawn("gem", 2, west)))
	s.settings = world.Settings{IdleLife: 1, CellCapacity: 6}
	return s
}

func newMachine(t *rapid.T) *machine {
	m := &machine{rig: newRig(t, modelSetup()), releases: map[int]func(){}, issued: map[ref.Num]bool{}}
	m.now = m.loadAll()
	m.durable = []model{maps.Clone(m.now)}
	return m
}

func (m *machine) pin(spot int) {
	if m.releases[spot] == nil {
		m.releases[spot] = m.Pin(modelSpots[spot].Cell())
	}
	m.until("it loads", func() bool { return m.Cell(modelSpots[spot].Cell()) != nil })
}

func (m *machine) loadAll() model {
	for spot := range modelSpots {
		m.pin(spot)
	}
	return m.inMemory()
}

func (m *machine) inMemory() model {
	seen := model{}
	for i, spot := range modelSpots {
		if m.Cell(spot.Cell()) == nil {
			continue
		}
		for root := range m.Cell(spot.Cell()).Instances() {
			for inst := range root.Tree() {
				t := thing{record: inst.Record().ID, count: inst.Count(), spot: i}
				if inst.Holder() != nil {
					t.holder, t.point, t.spot = inst.Holder().Ref(), inst.Point(), 0
				}
				if _, twice := seen[inst.Ref()]; twice || m.region(spot).Instance(inst.Ref()) != inst {
					m.t.Fatalf("%v is doubled, or not in the registry", inst.Ref())
				}
				seen[inst.Ref()] = t
			}
		}
	}
	equal(m.rig, "census", m.Census().Instances, len(seen))
	return seen
}

func (m *machine) pick(t *rapid.T, from model) (*world.Instance, *world.Region) {
	if len(from) == 0 {
		t.Skip("nothing to pick")
	}
	num := rapid.SampledFrom(slices.Sorted(maps.Keys(from))).Draw(t, "ref")
	spot := from.root(num).spot
	m.pin(spot)
	region := m.region(modelSpots[spot])
	return region.Instance(num), region
}

// place draws a destination, which need not be loaded or able to hold anything.
func (m *machine) place(t *rapid.T) (world.Place, thing) {
	if len(m.now) == 0 || rapid.Bool().Draw(t, "ground") {
		spot := rapid.IntRange(0, len(modelSpots)-1).Draw(t, "spot")
		return world.On(modelSpots[spot]), thing{spot: spot}
	}
	holder := rapid.SampledFrom(slices.Sorted(maps.Keys(m.now))).Draw(t, "holder")
	point := rapid.SampledFrom([]string{"", "", "head", "hud-top"}).Draw(t, "point")
	via := world.ToRegion(modelSpots[m.now.root(holder).spot].Cell().Region())
	return world.Place{Holder: holder, Point: point, Via: via}, thing{holder: holder, point: point}
}

// arrive puts count of a record in the model, under num if it keeps its RefNum. The
// world chooses a new RefNum or a stack to join, and the model checks the choice.
func (m *machine) arrive(to thing, record string, count int, num ref.Num) {
	to.record, to.count = record, count
	m.now[0] = to
	m.pin(m.now.root(0).spot)
	delete(m.now, 0)
	actual := m.inMemory()
	if _, kept := actual[num]; kept {
		m.now[num] = to
		return
	}
	delete(m.now, num)
	for other, t := range actual {
		known, old := m.now[other]
		switch {
		case !old && num == 0 && !m.issued[other]:
			m.now[other], m.issued[other] = to, true
			return
		case old && to.holder != 0 && known.holder == to.holder && known.point == "" && known.record == record && t.count == known.count+count:
			m.now[other] = t
			return
		}
	}
	m.t.Fatalf("%d of %s did not arrive at %+v", count, record, to)
}

func (m *machine) changed() { m.durable = append(m.durable, maps.Clone(m.now)) }

func (m *machine) reopened() {
	clear(m.releases)
	got := m.loadAll()
	if !slices.ContainsFunc(m.durable, func(state model) bool { return maps.Equal(state, got) }) {
		m.t.Fatalf("the save holds\n%v\nwhich is none of\n%v", got, m.durable)
	}
	m.now, m.durable = got, []model{maps.Clone(got)}
	m.check()
}

func (m *machine) actions() map[string]func(*rapid.T) {
	move := func(t *rapid.T) {
		inst, _ := m.pick(t, m.now)
		num, was := inst.Ref(), m.now[inst.Ref()]
		count := rapid.IntRange(1, was.count).Draw(t, "count")
		to, where := m.place(t)
		err := m.move(inst, count, to)
		switch {
		case err != nil:
			return
		case count == was.count && m.now.within(to.Holder, num):
			t.Fatalf("%v went inside itself", num)
		case count < was.count:
			was.count -= count
			m.now[num], num = was, 0
		}
		m.arrive(where, was.record, count, num)
		m.changed()
	}
	return map[string]func(*rapid.T){
		"move": move, "move again": move, "move more": move,
		"add": func(t *rapid.T) {
			record := m.record(rapid.SampledFrom([]string{"gem", "bag", "sword"}).Draw(t, "record"))
			count := rapid.IntRange(1, record.Stack).Draw(t, "count")
			to, where := m.place(t)
			spot := where.spot
			if where.holder != 0 {
				spot = m.now.root(where.holder).spot
			}
			m.pin(spot)
			if _, err := m.region(modelSpots[spot]).Add(record, count, to); err == nil {
				m.arrive(where, record.ID, count, 0)
				m.changed()
			}
		},
		"attach or detach": func(t *rapid.T) {
			inst, region := m.pick(t, m.now)
			point := rapid.SampledFrom([]string{"", "back"}).Draw(t, "point")
			if inst.Holder() == nil || region.Movable(inst) != nil {
				return
			}
			worn := m.now[inst.Ref()]
			worn.holder, worn.point = inst.Root().Ref(), point
			region.Wear(inst, point, 0)
			m.now[inst.Ref()] = worn
			m.changed()
		},
		"delete": func(t *rapid.T) {
			inst, region := m.pick(t, m.now)
			num, before := inst.Ref(), maps.Clone(m.now)
			m.ok(region.Remove(inst))
			maps.DeleteFunc(m.now, func(other ref.Num, _ thing) bool { return before.within(other, num) })
			m.changed()
		},
		"unload": func(t *rapid.T) {
			if spot := rapid.IntRange(0, len(modelSpots)-1).Draw(t, "spot"); m.releases[spot] != nil {
				m.releases[spot]()
				delete(m.releases, spot)
			}
			m.step(2)
		},
		"load": func(t *rapid.T) { m.pin(rapid.IntRange(0, len(modelSpots)-1).Draw(t, "spot")) },
		"step": func(*rapid.T) {
			m.step(1)
			if m.Store().Committed() == m.Store().Submitted() {
				m.durable = m.durable[len(m.durable)-1:]
			}
		},
		"disk": func(t *rapid.T) {
			full := rapid.IntRange(0, 2).Draw(t, "disk") == 0
			if m.disk.Full.Store(full); !full {
				m.step(12)
			}
		},
		"crash": func(*rapid.T) {
			m.crash()
			m.reopened()
		},
		"restart": func(*rapid.T) {
			m.disk.Full.Store(false)
			m.restart()
			m.durable = m.durable[len(m.durable)-1:]
			m.reopened()
		},
		"": func(t *rapid.T) {
			want := maps.Clone(m.now)
			maps.DeleteFunc(want, func(num ref.Num, _ thing) bool { return m.Cell(modelSpots[m.now.root(num).spot].Cell()) == nil })
			if got := m.inMemory(); !maps.Equal(got, want) {
				t.Fatalf("memory holds\n%v\nand the model\n%v", got, want)
			}
		},
	}
}

func TestWorldAgreesWithAModel(t *testing.T) {
	seedRapid(t, 60)
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			m := newMachine(t)
			defer func() { m.discard() }()
			actions := m.actions()
			t.Repeat(actions)
			actions["restart"](t)
		})
	})
}

// Here moves overlap, and a crash or a failed write can come in the middle of any.
func TestOverlappingMovesConserveEverything(t *testing.T) {
	seedRapid(t, 60)
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			m := newMachine(t)
			defer func() { m.discard() }()
			start := maps.Clone(m.now)
			for range 40 {
				m.now = m.inMemory()
				for range rapid.IntRange(0, 6).Draw(t, "moves") {
					m.startMove(t)
				}
				switch spot := rapid.IntRange(0, len(modelSpots)-1).Draw(t, "spot"); rapid.IntRange(0, 12).Draw(t, "event") {
				case 0:
					m.crash()
					clear(m.releases)
					m.conserved(start)
				case 1:
					m.disk.Full.Store(!m.disk.Full.Load())
				case 2, 3:
					if release := m.releases[spot]; release != nil {
						release()
						delete(m.releases, spot)
					}
				default:
					if m.releases[spot] == nil {
						m.releases[spot] = m.Pin(modelSpots[spot].Cell())
					}
				}
				m.step(1)
			}
			m.disk.Full.Store(false)
			m.step(15)
			settled := m.conserved(start)
			m.restart()
			m.durable = []model{settled}
			m.reopened()
		})
	})
}

func (m *machine) startMove(t *rapid.T) {
	if len(m.now) == 0 {
		return
	}
	num := rapid.SampledFrom(slices.Sorted(maps.Keys(m.now))).Draw(t, "ref")
	region := m.region(modelSpots[m.now.root(num).spot])
	to, _ := m.place(t)
	if inst := region.Instance(num); inst != nil {
		region.Move(inst, rapid.IntRange(0, inst.Count()).Draw(t, "count"), to, func(error) {})
	}
}

func (m *machine) conserved(start model) model {
	got := m.loadAll()
	for _, record := range []string{"gem", "bag", "sword", "chest"} {
		equal(m.rig, record+" in memory", got.total(record), start.total(record))
		for _, match := range m.find(store.Query{Record: record}) {
			equal(m.rig, "saved count of "+match.Ref.String(), match.Count, got[match.Ref].count)
		}
	}
	m.check()
	return got
}
