package server

import (
	"errors"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/cluster"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// Status is a server's vital signs. Scripts rely on its JSON names.
type Status struct {
	Players            int    `json:"players"`
	Connections        int    `json:"connections"`
	Regions            int    `json:"regions"`
	CellsLoaded        int    `json:"cells_loaded"`
	CellsLoadedTotal   uint64 `json:"cells_loaded_total"`
	CellsUnloadedTotal uint64 `json:"cells_unloaded_total"`
	Instances          int    `json:"instances"`
	Records            int    `json:"records"`
	WorldBytes         int64  `json:"world_bytes"`
	BudgetBytes        int64  `json:"budget_bytes"`
	// Pressure is a [streaming.Pressure].
	Pressure      int  `json:"pressure"`
	WritesFailing bool `json:"writes_failing"`
	// CommitsTotal and RowsTotal count what has been written to the save.
	CommitsTotal uint64         `json:"commits_total"`
	RowsTotal    uint64         `json:"rows_total"`
	Cluster      *ClusterStatus `json:"cluster,omitempty"`
	// A tick's time runs from when it is due until its feeds are handed out.
	TickMS    float64 `json:"tick_ms"`
	TickP99MS float64 `json:"tick_p99_ms"`
	// These are of the whole process. The heap counts garbage until it is collected,
	// and the live heap is what the last collection left.
	Goroutines    int    `json:"goroutines"`
	HeapBytes     uint64 `json:"heap_bytes"`
	LiveHeapBytes uint64 `json:"live_heap_bytes"`
}

// meter keeps the status as of the last tick, and the times of the last 10 s.
type meter struct {
	mu     sync.Mutex
	status Status
	times  [10 * tick.PerSecond]time.Duration
	ticks  int
	// at is when the last tick ended.
	at    time.Time
	trend trend
}

func (m *meter) record(w *world.World, took time.Duration) {
	census, streamer := w.Census(), w.Streamer()
	status := Status{
		Players: census.Players, Regions: census.Regions, CellsLoaded: census.Cells, Instances: census.Instances,
		Records: w.Records().Len(), WorldBytes: w.Used(), BudgetBytes: streamer.Budget(),
		Pressure: int(streamer.Pressure()), WritesFailing: errors.Is(w.Trouble(), world.ErrCannotSave) || w.Store().Failing() != nil, TickMS: milliseconds(took),
	}
	status.CellsLoadedTotal, status.CellsUnloadedTotal = streamer.Totals()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.status, m.times[m.ticks%len(m.times)] = status, took
	m.ticks, m.at = m.ticks+1, time.Now()
	m.trend.add(m.ticks/tick.PerSecond, status)
}

// Status returns the vital signs as of the last tick.
func (s *Server) Status() Status {
	s.meter.mu.Lock()
	status, all := s.meter.status, s.meter.times
	times := all[:min(s.meter.ticks, len(all))]
	s.meter.mu.Unlock()
	status.CommitsTotal, status.RowsTotal = s.world.Store().Written()
	status.Cluster = s.clusterStatus()
	slices.Sort(times)
	status.TickP99MS = milliseconds(arith.Percentile(times, 99))
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	status.Goroutines, status.HeapBytes, status.LiveHeapBytes = runtime.NumGoroutine(), heap[0].Value.Uint64(), heap[1].Value.Uint64()
	status.Connections = s.connections()
	return status
}

func (s *Server) connections() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.open)
}

// Running reports whether the server has not begun to close.
func (s *Server) Running() bool { return s.ctx.Err() == nil }

// Hung reports whether no tick has ended for as long as a cluster would wait for one.
func (s *Server) Hung() bool {
	s.meter.mu.Lock()
	defer s.meter.mu.Unlock()
	return time.Since(s.meter.at) > cluster.Lease
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
