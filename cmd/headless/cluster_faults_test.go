//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/cluster"
	"github.com/farfield-engine/farfield/internal/bots"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

var faults = flag.Int("faults", 5, "how many faults TestFaultsLoseNothingConfirmed causes, of five kinds in turn")

// market are the regions on both sides of the border at which the bots trade.
var market = [][2]int{{-1, 0}, {0, 0}}

// ordeal is a fleet under bots.
type ordeal struct {
	*fleet
	dice   *rand.Rand
	ledger string
	// taken has the RefNums of what the bots have been confirmed to pick up.
	taken sync.Map
	// placed counts the bots that have begun their patterns. Until then a fault would end them.
	placed atomic.Int64
	// takeovers are the times from a fault until the market had owners again.
	takeovers []time.Duration
	// divided counts the faults that found the market on two nodes.
	divided int
}

func TestFaultsLoseNothingConfirmed(t *testing.T) {
	o := &ordeal{fleet: newFleet(t), dice: rand.New(rand.NewPCG(1, 1)), ledger: filepath.Join(t.TempDir(), "ledger")}
	for range 3 {
		o.add(true, "--scatter", "--idle-life=10s")
	}
	o.whole()
	stop := o.play()
	defer stop()
	eventually(t, func() error {
		if placed := o.placed.Load(); placed < ordealBots {
			return fmt.Errorf("only %d bots are in their places", placed)
		}
		return nil
	})
	kinds := []struct {
		name  string
		cause func(*member)
	}{{"kill", o.kill}, {"PostgreSQL", o.restartPostgres}, {"freeze", o.freeze}, {"NATS", o.restartNATS}, {"cut", o.cut}}
	for i := range *faults {
		o.awaitPlay()
		time.Sleep(time.Duration(o.dice.Int64N(int64(time.Second))))
		kind, began := kinds[i%len(kinds)], time.Now()
		kind.cause(o.victim())
		o.whole()
		o.audit()
		t.Logf("fault %d, %s: whole again after %v", i+1, kind.name, time.Since(began).Round(time.Millisecond))
	}
	o.awaitPlay()
	stop()
	o.audit()
	slices.Sort(o.takeovers)
	t.Logf("%d of %d faults found the market divided; takeovers took %v", o.divided, *faults, o.takeovers)
	if o.divided*len(kinds) < *faults {
		t.Error("too few of the faults met trade between two nodes to prove anything")
	}
}

// play starts each pattern's bots on each node.
func (o *ordeal) play() (stop func()) {
	ledger, err := os.Create(o.ledger)
	if err != nil {
		o.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(o.t.Context())
	var playing sync.WaitGroup
	for i, m := range o.nodes {
		for pattern, count := range map[string]int{"gather": 2, "trade": 3, "travel": 1} {
			address := m.address
			playing.Go(func() {
				summary, err := bots.Run(ctx, bots.Config{
					Dial: address.Dial, DialNode: address.DialNode, Content: demo.Content(), Count: count, Pattern: pattern,
					Prefix: fmt.Sprintf("%s%c", pattern, 'a'+i), Duration: 24 * time.Hour, Ledger: ledger, Took: o.took,
					Watch: func([]*client.Client) { o.placed.Add(int64(count)) },
					Log:   slog.New(slog.NewTextHandler(o.t.Output(), &slog.HandlerOptions{Level: slog.LevelError})),
				})
				o.t.Logf("%s: %+v", pattern, summary)
				if err != nil || summary.Connected != int64(count) || summary.AttachmentFaults > 0 {
					o.t.Errorf("%s: %v", pattern, err)
				}
			})
		}
	}
	return sync.OnceFunc(func() {
		cancel()
		playing.Wait()
		_ = ledger.Close() // Nothing is buffered.
	})
}

// took relies on gatherers keeping all that they take.
func (o *ordeal) took(num ref.Num) {
	if _, again := o.taken.LoadOrStore(num, true); again {
		o.t.Errorf("%v was picked up twice", num)
	}
}

const ordealBots = 3 * (2 + 3 + 1)

// awaitPlay waits until every bot is in the world, one has been confirmed a pick-up, and
// marbles are changing hands.
func (o *ordeal) awaitPlay() {
	o.t.Helper()
	lines, marbles := len(o.confirmed()), o.find(store.Query{Record: "marble"})
	eventually(o.t, func() error {
		var players int
		for _, m := range o.nodes {
			s, err := m.status()
			if players += s.Players; err != nil {
				return err
			}
		}
		switch {
		case players < ordealBots:
			return fmt.Errorf("only %d bots are playing", players)
		case len(o.confirmed()) == lines:
			return errors.New("the bots have stopped gathering")
		case slices.Equal(marbles, o.find(store.Query{Record: "marble"})):
			return errors.New("the bots have stopped trading")
		}
		return nil
	})
}

func (o *ordeal) confirmed() []ledgerLine {
	text, err := os.ReadFile(o.ledger)
	if err != nil {
		o.t.Fatal(err)
	}
	return jsonLines[ledgerLine](o.t, text[:bytes.LastIndexByte(text, '\n')+1])
}

func (o *ordeal) open() *store.Reader {
	save, err := store.OpenReader(o.store)
	if err != nil {
		o.t.Fatal(err)
	}
	return save
}

// find sees one committed state.
func (o *ordeal) find(q store.Query) (matches []store.Match) {
	save := o.open()
	defer save.Close()
	for match, err := range save.Find(o.t.Context(), q) {
		if err != nil {
			o.t.Fatal(err)
		}
		matches = append(matches, match)
	}
	return matches
}

// audit checks the save while play goes on.
func (o *ordeal) audit() {
	t := o.t
	t.Helper()
	confirmed := o.confirmed()
	headless(t, "check", "--store", o.store)
	total, held := map[string]int{}, map[[2]string]int{}
	for _, m := range o.find(store.Query{}) {
		total[m.Record] += m.Count
		held[[2]string{m.Owner, m.Record}] += m.Count
	}
	if total["player"] != ordealBots || total["marble"] != 10*ordealBots || total["bag"] < ordealBots {
		t.Fatalf("%d bots have %v", ordealBots, total)
	}
	for _, line := range confirmed {
		if has := held[[2]string{line.Player, line.Record}]; has < line.Held {
			t.Fatalf("%+v was confirmed, but the save has %d", line, has)
		}
	}
	o.auditTaken()
}

// auditTaken checks that nothing that was picked up is still on the ground too.
func (o *ordeal) auditTaken() {
	save := o.open()
	defer save.Close()
	for key := range o.taken.Range {
		num := key.(ref.Num)
		cells, err := save.Cells(o.t.Context(), store.CellQuery{Cell: num.Home(), Spawns: true})
		lies := func(row store.Row) bool { return row.Ref == num }
		if err != nil || slices.ContainsFunc(cells[0].Rows, lies) || !slices.Contains(cells[0].Claimed, num) {
			o.t.Fatalf("%v was picked up, but its cell would load it again: %v", num, err)
		}
	}
}

func (m *member) name() string {
	s, err := m.status()
	if err != nil {
		return ""
	}
	return fmt.Sprint("node ", s.Cluster.Node)
}

// victim picks the node that has one side of the market, where most is at stake.
func (o *ordeal) victim() (victim *member) {
	side, divided := market[o.dice.IntN(len(market))], false
	eventually(o.t, func() error {
		owners, err := o.nodes[0].owners()
		for _, m := range o.nodes {
			if err == nil && m.name() == owners[side] {
				victim, divided = m, owners[market[0]] != owners[market[1]]
				return nil
			}
		}
		return fmt.Errorf("no node has the market in %v: %w", owners, err)
	})
	if divided {
		o.divided++
	}
	return victim
}

// outlast causes a fault, and waits until the other nodes run the whole market.
func (o *ordeal) outlast(victim *member, cause func()) {
	o.t.Helper()
	name, witness := victim.name(), o.nodes[(slices.Index(o.nodes, victim)+1)%len(o.nodes)]
	cause()
	o.takeovers = append(o.takeovers, eventually(o.t, func() error {
		owners, err := witness.owners()
		for _, side := range market {
			if err == nil && (owners[side] == "" || owners[side] == name) {
				err = fmt.Errorf("%s has failed, and the regions are %v", name, owners)
			}
		}
		return err
	}).Round(100*time.Millisecond))
}

func (o *ordeal) kill(m *member) {
	o.outlast(m, func() { o.end(m) })
	o.start(m)
}

func (o *ordeal) signal(m *member, s syscall.Signal) {
	if err := m.Process.Signal(s); err != nil {
		o.t.Fatal(err)
	}
}

func (o *ordeal) freeze(m *member) {
	o.outlast(m, func() { o.signal(m, syscall.SIGSTOP) })
	o.signal(m, syscall.SIGCONT)
}

func (o *ordeal) cut(m *member) {
	cables := [][]*cable{{m.toStore, m.toBus}, {m.toStore}, {m.toBus}}[o.dice.IntN(3)]
	o.outlast(m, func() {
		for _, c := range cables {
			c.cut.Lock()
		}
	})
	for _, c := range cables {
		c.cut.Unlock()
	}
}

// outage is how long a service is away: now within a lease, and now beyond it.
func (o *ordeal) outage() { time.Sleep(time.Duration(o.dice.Int64N(int64(cluster.Lease * 3 / 2)))) }

func (o *ordeal) restartPostgres(*member) {
	o.postgres.Stop()
	o.outage()
	if err := o.postgres.Resume(); err != nil {
		o.t.Fatal(err)
	}
}

func (o *ordeal) restartNATS(*member) {
	o.nats.Stop()
	o.outage()
	o.nats.Resume()
}
