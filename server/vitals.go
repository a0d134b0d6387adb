package server

import (
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// trendSeconds is how far back a trend goes.
const trendSeconds = 300

// Vitals explain a [Status]: where memory and time go, and what is waiting.
type Vitals struct {
	Status Status `json:"status"`
	// Tick is world time, and Ticks how many this server has run.
	Tick  tick.Tick `json:"tick"`
	Ticks int       `json:"ticks"`
	// Trouble is what is holding players back, if anything.
	Trouble string `json:"trouble"`
	// Memory is in bytes, by kind.
	Memory []Figure `json:"memory"`
	// Systems and the world's own Phases are in microseconds, over all those ticks.
	Systems []Figure `json:"systems"`
	Phases  []Figure `json:"phases"`
	Queues  []Figure `json:"queues"`
	// BakeHits and BakeMisses count the look-ups of a bake since the start.
	BakeHits   uint64 `json:"bake_hits"`
	BakeMisses uint64 `json:"bake_misses"`
	// Trend has the last five minutes, oldest first.
	Trend []Second `json:"trend"`
}

// Figure is a named amount.
type Figure struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
}

// Second is the end of one second of a trend, and the longest of its ticks.
type Second struct {
	Players    int     `json:"players"`
	Cells      int     `json:"cells"`
	Instances  int     `json:"instances"`
	WorldBytes int64   `json:"world_bytes"`
	TickMS     float64 `json:"tick_ms"`
}

type trend struct {
	seconds [trendSeconds]Second
	latest  int
}

func (t *trend) add(second int, s Status) {
	at := &t.seconds[second%trendSeconds]
	if second == t.latest {
		s.TickMS = max(s.TickMS, at.TickMS)
	}
	*at, t.latest = Second{s.Players, s.CellsLoaded, s.Instances, s.WorldBytes, s.TickMS}, second
}

func (m *meter) recent() (seconds []Second) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := max(m.trend.latest-trendSeconds+1, 0); i <= m.trend.latest; i++ {
		seconds = append(seconds, m.trend.seconds[i%trendSeconds])
	}
	return seconds
}

// Vitals waits for the next tick, and describes the server as it is then.
func (s *Server) Vitals() (Vitals, error) {
	v := Vitals{Trend: s.meter.recent(), Systems: []Figure{}}
	v.BakeHits, v.BakeMisses = s.world.Blobs().Aliased()
	err := s.Do(func(w *world.World) {
		v.Status, v.Tick, v.Ticks = s.Status(), w.Now(), s.meter.ticks
		if trouble := w.Trouble(); trouble != nil {
			v.Trouble = trouble.Error()
		}
		u := w.Usage()
		v.Memory = []Figure{
			{"Regions", u.Regions}, {"Cells", u.Cells}, {"Instances", u.Instances}, {"Mirrors", u.Mirrors},
			{"Records", u.Records}, {"Bakes", u.Blobs}, {"Writes", u.Writes},
		}
		for _, t := range w.Timings() {
			if figure := (Figure{t.Name, t.Total.Microseconds()}); t.System {
				v.Systems = append(v.Systems, figure)
			} else {
				v.Phases = append(v.Phases, figure)
			}
		}
		q := w.Queues()
		v.Queues = []Figure{
			{"Cells to load", int64(q.Wanted)}, {"Cells loading", int64(q.Loading)}, {"Cells saving", int64(q.Saving)},
			{"Arrivals", int64(q.Arrivals)}, {"Mail", int64(q.Mail)}, {"Batches to commit", int64(q.Batches)},
		}
	})
	return v, err
}

// CellReport describes one cell. Its State is empty if it is not in memory.
type CellReport struct {
	State  string `json:"state"`
	Reason string `json:"reason"`
	// Seconds is how long it has been in that state.
	Seconds   int64 `json:"seconds"`
	Instances int   `json:"instances"`
	Bytes     int   `json:"bytes"`
}

// Cell describes a cell without loading it.
func (s *Server) Cell(id grid.Cell) (report CellReport, err error) {
	err = s.Do(func(w *world.World) {
		for cell := range w.Streamer().Cells(id.Around(0)) {
			if cell.State != streaming.Unloaded {
				report = CellReport{State: cell.State.String(), Reason: cell.Reason, Seconds: int64((w.Now() - cell.Since) / tick.PerSecond)}
			}
		}
		if cell := w.Cell(id); cell != nil {
			report.Instances, report.Bytes = cell.Size()
		}
	})
	return report, err
}
