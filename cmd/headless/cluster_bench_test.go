//go:build linux

package main

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/bots"
	"github.com/farfield-engine/farfield/protocol/transport"
)

var (
	players = flag.Int("players", 400, "how many bots walk in BenchmarkWalkers and BenchmarkGrowth")
	perNode = flag.Bool("per-node", false, "have that many on each node, and not in all")
	window  = flag.Duration("window", 30*time.Second, "how long the benchmarks of a cluster measure")
)

// cpuSeconds returns the time that a process and its living children have run.
func cpuSeconds(pid int) (seconds float64) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", pid))
	for _, thread := range threads {
		var nanoseconds float64
		stat, _ := os.ReadFile(thread + "/schedstat")
		_, _ = fmt.Sscan(string(stat), &nanoseconds) // A thread that has just ended counts for nothing.
		seconds += nanoseconds / 1e9
		children, _ := os.ReadFile(thread + "/children")
		for word := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(word)
			seconds += cpuSeconds(child)
		}
	}
	return seconds
}

// counters returns running totals, each summed over the nodes, by the unit of its rate.
func (f *fleet) counters() map[string]float64 {
	totals := map[string]float64{"postgres-µs": 1e6 * cpuSeconds(f.postgres.Pid()), "nats-µs": 1e6 * cpuSeconds(f.nats.Pid())}
	for _, m := range f.nodes {
		s, err := m.status()
		if err != nil {
			f.t.Error(err)
		}
		totals["node-µs"] += 1e6 * cpuSeconds(m.Process.Pid)
		totals["commits"] += float64(s.CommitsTotal)
		totals["rows"] += float64(s.RowsTotal)
		totals["cells"] += float64(s.CellsLoadedTotal)
		if c := s.Cluster; c != nil {
			totals["messages"] += float64(c.Messages)
			totals["published"] += float64(c.Published)
			totals["published-B"] += float64(c.Bytes)
			totals["crossings"] += float64(c.Crossings)
		}
	}
	return totals
}

// rates deals bots out to the nodes, and returns each counter's rate for one player.
func (f *fleet) rates(pattern string, count int) map[string]float64 {
	var dialled atomic.Int64
	rates := map[string]float64{"ns/op": 0}
	summary, err := bots.Run(f.t.Context(), bots.Config{
		Dial: func(ctx context.Context) (transport.Conn, error) {
			return f.nodes[int(dialled.Add(1))%len(f.nodes)].address.Dial(ctx)
		},
		Content: demo.Content(), Count: count, Pattern: pattern, Prefix: pattern, Log: slog.New(slog.DiscardHandler),
		WarmUp: 10 * time.Second, Duration: *window,
		Watch: func([]*client.Client) {
			before, began := f.counters(), time.Now()
			time.Sleep(*window)
			for unit, total := range f.counters() {
				rates[unit+"/player/s"] = (total - before[unit]) / float64(count) / time.Since(began).Seconds()
			}
		},
	})
	if err != nil || summary.Connected != int64(count) || summary.OutfitMismatches+summary.AttachmentFaults > 0 {
		f.t.Errorf("%+v: %v", summary, err)
	}
	rates["input-p99-ms"], rates["corrections/player"] = float64(summary.InputP99MS), float64(summary.Corrections)/float64(count)
	return rates
}

func (f *fleet) measure(b *testing.B, pattern string, count int) {
	for unit, rate := range f.rates(pattern, count) {
		b.ReportMetric(rate, unit)
	}
}

// walkingFleet returns a cluster, and how many are to walk on it.
func walkingFleet(b *testing.B, nodes int) (f *fleet, walkers int) {
	f = newFleet(b)
	for range nodes {
		f.add(false)
	}
	if f.whole(); *perNode {
		return f, *players * nodes
	}
	return f, *players
}

// BenchmarkWalkers has the same players walk on one server, and on clusters. Run it with -benchtime 1x.
func BenchmarkWalkers(b *testing.B) {
	for _, save := range []string{"sqlite", "postgres"} {
		b.Run("single-"+save, func(b *testing.B) {
			f := newFleet(b)
			f.add(false, "--nats=", "--store="+map[string]string{"postgres": f.store}[save])
			f.measure(b, "walk", *players)
		})
	}
	for _, nodes := range []int{1, 2, 4} {
		b.Run(fmt.Sprint("nodes-", nodes), func(b *testing.B) {
			f, walkers := walkingFleet(b, nodes)
			f.measure(b, "walk", walkers)
		})
	}
}

// BenchmarkGrowth compares clusters of two and four nodes. They run at the same time, since a
// machine's speed wanders by more than they differ. Run it with -benchtime 1x.
func BenchmarkGrowth(b *testing.B) {
	two, onTwo := walkingFleet(b, 2)
	four, onFour := walkingFleet(b, 4)
	const cpu = "node-µs/player/s"
	smaller := make(chan float64)
	go func() { smaller <- two.rates("walk", onTwo)[cpu] }()
	more, fewer := four.rates("walk", onFour)[cpu], <-smaller
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(fewer, "two-"+cpu)
	b.ReportMetric(more, "four-"+cpu)
	b.ReportMetric(more/fewer, "four/two")
}

// BenchmarkBorder has one group, connected to three nodes, meet in one place. Those that travel
// or trade keep crossing between two nodes. Run it with -benchtime 1x.
func BenchmarkBorder(b *testing.B) {
	for _, pattern := range []string{"travel", "trade", "groups", "dress"} {
		b.Run(pattern, func(b *testing.B) {
			f := newFleet(b)
			for range 3 {
				f.add(false, "--scatter")
			}
			f.whole()
			f.measure(b, pattern, bots.GroupSize)
			var p50, p99, crossings float64
			for _, m := range f.nodes {
				if s, err := m.status(); err == nil {
					p50, p99 = max(p50, s.Cluster.CrossingP50MS), max(p99, s.Cluster.CrossingP99MS)
					crossings += float64(s.Cluster.Crossings)
				}
			}
			b.ReportMetric(crossings, "crossings")
			b.ReportMetric(p50, "crossing-p50-ms")
			b.ReportMetric(p99, "crossing-p99-ms")
		})
	}
}
