package main

import (
	"bytes"
	"context"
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
	"github.com/farfield-engine/farfield/internal/bots"
	"github.com/farfield-engine/farfield/protocol/transport"
)

var kills = flag.Int("kills", 4, "how many times TestKillLosesNothingConfirmed kills the server")

type ledgerLine struct {
	Player, Record string
	Held           int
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

	const each = 20
	ctx, stop := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop()
	for _, pattern := range []string{"gather", "trade"} {
		playing.Go(func() {
			summary, err := bots.Run(ctx, bots.Config{
				Dial: address.Dial, Content: demo.Content(), Count: each, Pattern: pattern, Prefix: pattern,
				Duration: time.Hour, Ledger: ledger, Log: slog.New(slog.DiscardHandler),
			})
			if t.Logf("%s: %+v", pattern, summary); err != nil || summary.Actions == 0 {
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
	for kill := range *kills {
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
		s = start(t, data, "--sandbox", "--listen", fmt.Sprint("127.0.0.1:", address.Port))
	}
}
