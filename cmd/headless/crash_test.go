package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/internal/bots"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

var kills = flag.Int("kills", 4, "how many times TestKillLosesNothingConfirmed kills the server")

type ledgerLine struct {
	Player, Record string
	Held           int
}

const (
	travellers = 4
	// staleTicks is the five seconds between saves of idle state, and one for the commit.
	staleTicks tick.Tick = 6 * tick.PerSecond
)

// gear is an attachment as the save has it.
type gear struct {
	point string
	beats int
	// due is its next beat, which dates the row.
	due tick.Tick
}

// savedGear returns the instances of a record by owner, and the tick of the last commit.
func savedGear(t *testing.T, data, record string) (map[string][]gear, tick.Tick) {
	t.Helper()
	save, err := store.OpenReader(data)
	if err != nil {
		t.Fatal(err)
	}
	defer save.Close()
	var matches []store.Match
	for match, err := range save.Find(t.Context(), store.Query{Record: record}) {
		if err != nil {
			t.Fatal(err)
		}
		matches = append(matches, match)
	}
	owned := map[string][]gear{}
	for _, match := range matches {
		rows, err := save.Tree(t.Context(), match.Ref)
		var state struct{ Script components.SavedScript }
		if err == nil {
			err = json.Unmarshal(rows[0].State, &state)
		}
		if err != nil {
			t.Fatal(err)
		}
		g := gear{point: rows[0].Point}
		if _, err := fmt.Sscanf(state.Script.State, `{"count"=%d`, &g.beats); err == nil {
			g.due = state.Script.Timers[0].Due
		}
		owned[match.Owner] = append(owned[match.Owner], g)
	}
	return owned, save.Meta().Tick
}

// awaitBeats waits until every traveller is in play, with a higher count than it had.
func awaitBeats(t *testing.T, data string, beats map[string]int) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		owned, _ := savedGear(t, data, "metronome")
		var beating int
		for owner, items := range owned {
			if items[0].beats > beats[owner] {
				beating++
			}
		}
		if beating == travellers {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("the saved metronomes are %+v, after counts of %v", owned, beats)
		}
	}
}

// checkTravellers checks the save of a killed server, and notes each traveller's count.
func checkTravellers(t *testing.T, data string, beats map[string]int) {
	t.Helper()
	for _, record := range []string{"metronome", "step-counter"} {
		owned, now := savedGear(t, data, record)
		if len(owned) != travellers {
			t.Fatalf("%d travellers have these of %s: %+v", travellers, record, owned)
		}
		for owner, items := range owned {
			if !strings.HasPrefix(owner, "travel") || len(items) != 1 || items[0].point == "" {
				t.Fatalf("%q should wear one %s, and has %+v", owner, record, items)
			}
			if record != "metronome" {
				continue
			}
			if g := items[0]; g.beats <= beats[owner] || g.due+staleTicks < now {
				t.Fatalf("in tick %d the metronome of %s is saved as %+v, after a count of %d", now, owner, g, beats[owner])
			}
			beats[owner] = items[0].beats
		}
	}
}

func TestKillLosesNothingConfirmed(t *testing.T) {
	data, ledgerPath := t.TempDir(), filepath.Join(t.TempDir(), "ledger")
	s := start(t, data, "--sandbox", "--seed=1")
	address, err := transport.ParseAddress(s.join)
	if err != nil {
		t.Fatal(err)
	}
	ledger, err := os.Create(ledgerPath)
	if err != nil {
		t.Fatal(err)
	}
	defer ledger.Close()

	ctx, stop := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop()
	for pattern, count := range map[string]int{"gather": 20, "trade": 20, "travel": travellers} {
		playing.Go(func() {
			summary, err := bots.Run(ctx, bots.Config{
				Dial: address.Dial, Content: demo.Content(), Count: count, Pattern: pattern, Prefix: pattern,
				Duration: time.Hour, Ledger: ledger, Log: slog.New(slog.DiscardHandler),
			})
			if t.Logf("%s: %+v", pattern, summary); err != nil || summary.Actions == 0 || summary.AttachmentFaults > 0 {
				t.Errorf("%s: %v", pattern, err)
			}
		})
	}

	confirmed := func() []ledgerLine {
		text, err := os.ReadFile(ledgerPath)
		if err != nil {
			t.Fatal(err)
		}
		return jsonLines[ledgerLine](t, text[:bytes.LastIndexByte(text, '\n')+1])
	}
	dice := rand.New(rand.NewPCG(1, 1))
	beats := map[string]int{}
	for kill := range *kills {
		awaitBeats(t, data, beats)
		if kill == 0 {
			time.Sleep(staleTicks.Duration()) // Any sooner, and no count could be too stale.
		}
		// Each kill lands among actions: after the next pick-up, and a random while more.
		for lines, deadline := len(confirmed()), time.Now().Add(time.Minute); len(confirmed()) == lines; time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the bots have stopped gathering")
			}
		}
		time.Sleep(time.Duration(dice.Int64N(int64(time.Second))))
		if s.kill(); strings.Contains(s.log.String(), "ERROR") {
			t.Fatalf("the server logged:\n%s", &s.log)
		}

		headless(t, "check", "--data", data)
		total, held := map[string]int{}, map[[2]string]int{}
		for _, f := range jsonLines[found](t, headless(t, "find", "--data", data, "--json")) {
			if total[f.Record] += f.Count; f.Owner != nil {
				held[[2]string{*f.Owner, f.Record}] += f.Count
			}
		}
		if total["marble"] != 10*total["player"] || total["bag"] < total["player"] {
			t.Fatalf("after kill %d there are %v", kill+1, total)
		}
		for _, line := range confirmed() {
			if has := held[[2]string{line.Player, line.Record}]; has < line.Held {
				t.Fatalf("after kill %d, %+v was confirmed but the save has %d", kill+1, line, has)
			}
		}
		checkTravellers(t, data, beats)
		s = start(t, data, "--sandbox", "--listen", fmt.Sprint("127.0.0.1:", address.Port))
	}
}
