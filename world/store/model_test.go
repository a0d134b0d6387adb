package store

import (
	"cmp"
	"flag"
	"maps"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/quasilyte/gmath"
	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// model is a save as maps. A removed row in it is a tombstone.
type model struct {
	rows       map[ref.Num]Row
	characters map[string]Character
	tick       tick.Tick
}

func (m model) with(b Batch) model {
	m.rows, m.characters, m.tick = maps.Clone(m.rows), maps.Clone(m.characters), max(m.tick, b.Tick)
	for _, row := range b.Rows {
		if row.Moved {
			if was := m.rows[row.Ref]; !was.Removed() && was.Holder == 0 {
				was.Spot = row.Spot
				m.rows[row.Ref] = was
			}
			continue
		}
		m.rows[row.Ref] = row
		if row.Removed() && row.Ref.Kind() == ref.Made {
			delete(m.rows, row.Ref)
		}
	}
	for _, c := range b.Characters {
		m.characters[c.Key] = c
	}
	return m
}

// live returns the live rows that pass a test, in order of RefNum.
func (m model) live(keep func(Row) bool) (rows []Row) {
	for _, num := range slices.Sorted(maps.Keys(m.rows)) {
		if row := m.rows[num]; !row.Removed() && keep(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// chain returns a row's RefNum and those of its holders, outermost last.
func (m model) chain(num ref.Num) (nums []ref.Num) {
	for ; num != 0; num = m.rows[num].Holder {
		nums = append(nums, num)
	}
	return nums
}

func (m model) root(num ref.Num) Row {
	chain := m.chain(num)
	return m.rows[chain[len(chain)-1]]
}

func (m model) tree(root ref.Num) []Row {
	return m.live(func(r Row) bool { return slices.Contains(m.chain(r.Ref), root) })
}

func (m model) find(q Query) (matches []Match) {
	for _, row := range m.live(func(Row) bool { return true }) {
		root := m.root(row.Ref)
		var owner Character
		for _, c := range m.characters {
			if c.Ref == root.Ref && row.Holder != 0 {
				owner = c
			}
		}
		if cmp.Or(q.Ref, row.Ref) == row.Ref && cmp.Or(q.Record, row.Record) == row.Record && cmp.Or(q.Owner, owner.Key) == owner.Key &&
			(q.Within == nil || q.Within.Space == root.Spot.Space && q.Within.Rect.Contains(root.Spot.Pos)) {
			matches = append(matches, Match{row.Ref, row.Record, row.Count, row.Name, row.Holder, root.Ref, root.Spot, owner.Name, false})
		}
	}
	return matches
}

// machine drives a store and a model alike. It has few enough items that they
// cannot nest too deeply.
type machine struct {
	dir    string
	store  *Store
	broken atomic.Bool
	// history holds the model after each batch, from before the first.
	history []model
	cells   []grid.Cell
	items   []ref.Num
}

func (m *machine) open(t *rapid.T, saved model) {
	var err error
	m.store, err = Open(m.dir, Options{BeforeCommit: failWhile(&m.broken)})
	must(t, err)
	m.history = []model{saved}
	equal(t, "tick", m.store.Meta().Tick, saved.tick)
}

func (m *machine) latest() model { return m.history[len(m.history)-1] }

func (m *machine) submit(t *rapid.T, b Batch) {
	b.Reserve, b.Tick = testReserve, tick.Tick(rapid.IntRange(0, 1000).Draw(t, "tick"))
	m.history = append(m.history, m.latest().with(b))
	equal(t, "seq", m.store.Submit(b), Seq(len(m.history)-1))
}

func pick[T any](t *rapid.T, label string, options ...T) T {
	return rapid.SampledFrom(options).Draw(t, label)
}

func (m *machine) spot(t *rapid.T) grid.Spot {
	cell := pick(t, "cell", m.cells...)
	offset := gmath.Vec{X: pick(t, "x", 0, 7.1, 31.999), Y: pick(t, "y", 0, 7.1, 31.999)}
	return grid.Spot{Space: cell.Space, Pos: cell.Origin().Add(offset)}
}

func (m *machine) put(t *rapid.T) {
	row := Row{
		Ref: pick(t, "ref", m.items...), Record: pick(t, "record", "bag", "gem"), Count: rapid.IntRange(1, 99).Draw(t, "count"),
		Name: rapid.String().Draw(t, "name"), PlacedAt: pick[tick.Tick](t, "placed", 0, 1<<40), State: pick(t, "state", nil, []byte(`{"é":1}`)),
	}
	now := m.latest()
	holders := now.live(func(r Row) bool { return !slices.Contains(now.chain(r.Ref), row.Ref) })
	if len(holders) > 0 && rapid.Bool().Draw(t, "held") {
		row.Holder = pick(t, "holder", holders...).Ref
	} else {
		row.Spot = m.spot(t)
	}
	// Within a batch, the later row wins.
	m.submit(t, Batch{Rows: []Row{{Ref: row.Ref}, row}[rapid.IntRange(0, 1).Draw(t, "skip"):]})
}

func (m *machine) walk(t *rapid.T) {
	num := pick(t, "ref", append([]ref.Num{100, 101}, m.items...)...)
	m.submit(t, Batch{Rows: []Row{{Ref: num, Record: playerRecord, Spot: m.spot(t), Moved: true}}})
}

func (m *machine) remove(t *rapid.T) {
	root := pick(t, "ref", m.items...)
	rows := []Row{{Ref: root}}
	for _, row := range m.latest().tree(root) {
		rows = append(rows, Row{Ref: row.Ref})
	}
	m.submit(t, Batch{Rows: rows})
}

func (m *machine) logIn(t *rapid.T) {
	c := pick(t, "character", Character{Key: "a", Name: "A", Ref: 100}, Character{Key: "ß", Name: "ẞ", Ref: 101})
	c.Operator = rapid.Bool().Draw(t, "operator")
	c.TokenHashes = pick(t, "tokens", nil, [][]byte{{9, 0}}, [][]byte{{7}, {0, 255}, {7}})
	m.submit(t, Batch{Characters: []Character{c}, Rows: []Row{{Ref: c.Ref, Record: playerRecord, Count: 1, Spot: m.spot(t)}}})
}

func (m *machine) crash(t *rapid.T) {
	m.store.Abandon()
	m.open(t, m.history[m.store.Committed()])
}

func (m *machine) restart(t *rapid.T) {
	if err := m.store.Close(); !m.broken.Load() || err == nil {
		must(t, err)
		equal(t, "committed", m.store.Committed(), m.store.Submitted())
	}
	m.open(t, m.history[m.store.Committed()])
}

// inOrder checks that holders come first, and then sorts the rows.
func inOrder(t *rapid.T, rows []Row) []Row {
	for i, row := range rows {
		if slices.ContainsFunc(rows[i:], func(later Row) bool { return later.Ref == row.Holder }) {
			t.Fatalf("%v comes before its holder", row.Ref)
		}
	}
	return slices.SortedFunc(slices.Values(rows), func(a, b Row) int { return cmp.Compare(a.Ref, b.Ref) })
}

func (m *machine) compare(t *rapid.T) {
	synctest.Sleep(longestRetry)
	s, ctx := m.store, t.Context()
	if !m.broken.Load() {
		equal(t, "committed", s.Committed(), s.Submitted())
	}
	equal(t, "failing", s.Failing() != nil, s.Committed() < s.Submitted())
	want := m.history[s.Committed()]
	for _, cell := range m.cells {
		got, err := s.Cell(ctx, cell)
		must(t, err)
		equal(t, "rows", inOrder(t, got.Rows), want.live(func(r Row) bool {
			root := want.root(r.Ref)
			return root.Record != playerRecord && root.Spot.Cell() == cell
		}))
		var claims []ref.Num
		for _, num := range slices.Sorted(maps.Keys(want.rows)) {
			if num.Kind() == ref.Generated && num.Home() == cell {
				claims = append(claims, num)
			}
		}
		equal(t, "claimed with the cell", got.Claimed, claims)
		alone, err := s.Claimed(ctx, cell)
		must(t, err)
		equal(t, "claimed", alone, claims)
	}
	for _, num := range append([]ref.Num{100, 101}, m.items...) {
		got, err := s.Tree(ctx, num)
		must(t, err)
		equal(t, "tree", inOrder(t, got), want.tree(num))
	}
	for _, key := range []string{"a", "ß"} {
		got, ok, err := s.Character(ctx, key)
		must(t, err)
		equal(t, "character", got, want.characters[key])
		equal(t, "character found", ok, got.Key != "")
	}
	corner := m.spot(t)
	bounds := &Bounds{corner.Space, gmath.Rect{Min: corner.Pos.Sub(gmath.Vec{X: 32, Y: 32}), Max: corner.Pos.Add(gmath.Vec{X: 32, Y: 32})}}
	mixed := Query{
		Ref: pick(t, "by ref", 0, 0, pick(t, "ref", m.items...)), Record: pick(t, "by record", "", "bag", playerRecord),
		Owner: pick(t, "by owner", "", "a"), Within: pick(t, "by area", nil, bounds),
	}
	for _, q := range []Query{{}, {Within: bounds}, mixed} {
		equal(t, "matches", search(t, s.Reader, q), want.find(q))
	}
	equal(t, "instances", sound(t, s.Reader).Instances, len(want.find(Query{})))
}

// seedRapid makes a run short and repeatable, unless flags say otherwise.
func seedRapid(t *testing.T) {
	defaults := map[string]string{"rapid.seed": "1", "rapid.checks": "30"}
	if testing.Short() || underRace() {
		defaults["rapid.checks"] = "3"
	}
	flag.Visit(func(given *flag.Flag) { delete(defaults, given.Name) })
	for name, value := range defaults {
		must(t, flag.Set(name, value))
	}
}

func TestTheStoreAgreesWithAModel(t *testing.T) {
	seedRapid(t)
	onBoth(t, func(t *testing.T, fresh place) {
		cells := []grid.Cell{{}, {X: -1}, {X: grid.EdgeCells - 1, Y: -grid.EdgeCells}, {Space: grid.Interior(grid.Cell{}, 1)}}
		items := []ref.Num{1, 2, 3, authored + 1, ref.First(cells[0]), ref.First(cells[0]) + ref.PerCell - 1, ref.First(cells[2]), ref.First(cells[3])}
		rapid.Check(t, func(rt *rapid.T) {
			m := &machine{dir: fresh(t), cells: cells, items: items}
			rapid.SyncTest(rt, func(t *rapid.T) {
				m.open(t, model{rows: map[ref.Num]Row{}, characters: map[string]Character{}})
				defer func() { m.store.Abandon() }()
				t.Repeat(map[string]func(*rapid.T){
					"add": m.put, "move": m.put, "put": m.put, "walk": m.walk, "remove": m.remove, "log in": m.logIn,
					"crash": m.crash, "restart": m.restart, "compare": m.compare,
					"set the disk": func(t *rapid.T) { m.broken.Store(pick(t, "broken", false, false, true)) },
				})
				m.compare(t)
			})
		})
	})
}
