package store

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/farfield-engine/farfield/world/ref"
)

func TestBatchesQueuedDuringACommitShareTheNext(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		synctest.Test(t, func(t *testing.T) {
			gate, commits := make(chan struct{}), 0
			s := openStore(t, fresh(t), Options{BeforeCommit: func() error { commits++; <-gate; return nil }})
			for i := range 50 {
				seq := s.Submit(Batch{Rows: []Row{lying(1, "apple", float64(i), 0)}})
				equal(t, "seq", seq, Seq(i+1))
				synctest.Wait()
			}
			equal(t, "committed", s.Committed(), 0)
			equal(t, "visible before the commit", found(t, s.Reader, Query{}), nil)
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			equal(t, "Wait", s.Wait(ctx, 1), context.DeadlineExceeded)

			close(gate)
			must(t, s.Wait(t.Context(), s.Submitted()))
			equal(t, "commits", commits, 2)
			equal(t, "last position", search(t, s.Reader, Query{})[0].Spot.Pos.X, 49)
			time.Sleep(time.Hour)
			equal(t, "commits after idling", commits, 2)
		})
	})
}

func TestFailedWritesAreKeptAndResumeByThemselves(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		synctest.Test(t, func(t *testing.T) {
			var broken atomic.Bool
			var log bytes.Buffer
			s := openStore(t, fresh(t), Options{BeforeCommit: failWhile(&broken), Log: slog.New(slog.NewTextHandler(&log, nil))})
			save(t, s, lying(1, "apple", 0, 0))
			broken.Store(true)
			big := lying(2, "book", 0, 0)
			big.State = []byte(`"` + strings.Repeat("a", 10_000) + `"`)
			if err := s.Wait(t.Context(), s.Submit(Batch{Rows: []Row{big}})); !errors.Is(err, errInjected) {
				t.Fatalf("Wait returned %v", err)
			}
			last := s.Submit(Batch{Rows: []Row{{Ref: 1}}})
			time.Sleep(10 * time.Second)
			equal(t, "failing", errors.Is(s.Failing(), errInjected), true)
			equal(t, "committed", s.Committed(), 1)
			equal(t, "saved", found(t, s.Reader, Query{}), []ref.Num{1})
			must(t, s.Wait(t.Context(), 1))
			if n := s.PendingBytes(); n < 10_000 || n > 12_000 {
				t.Fatalf("PendingBytes is %d for a state of 10,000", n)
			}

			broken.Store(false)
			synctest.Sleep(500 * time.Millisecond)
			must(t, s.Failing())
			equal(t, "committed", s.Committed(), last)
			equal(t, "pending", s.PendingBytes(), 0)
			equal(t, "saved", found(t, s.Reader, Query{}), []ref.Num{2})
			equal(t, "log lines", strings.Count(log.String(), "\n"), 2)
		})
	})
}

func TestCloseFlushesOrSaysWhatWasLost(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		synctest.Test(t, func(t *testing.T) {
			dir := fresh(t)
			var broken atomic.Bool
			s := openStore(t, dir, Options{BeforeCommit: failWhile(&broken)})
			broken.Store(true)
			s.Submit(Batch{Rows: []Row{lying(1, "apple", 0, 0)}})
			synctest.Wait()
			broken.Store(false)
			must(t, s.Close())
			must(t, s.Close())
			equal(t, "a log is left", folder(dir).has(walFile), false)
			equal(t, "closed", errors.Is(s.Wait(t.Context(), s.Submit(Batch{})), ErrClosed), true)

			s = openStore(t, dir, Options{BeforeCommit: failWhile(&broken)})
			broken.Store(true)
			s.Submit(Batch{Rows: []Row{{Ref: 1}, lying(2, "apple", 0, 0)}, Characters: []Character{{Key: "a"}}})
			if err := s.Close(); !errors.Is(err, errInjected) || !strings.Contains(err.Error(), "3 in all") {
				t.Fatalf("Close returned %v", err)
			}
			equal(t, "saved", found(t, openStore(t, dir, Options{}).Reader, Query{}), []ref.Num{1})
		})
	})
}

func TestAbandonDropsWhatIsUncommitted(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		synctest.Test(t, func(t *testing.T) {
			dir := fresh(t)
			var disk time.Duration
			s := openStore(t, dir, Options{BeforeCommit: func() error { time.Sleep(disk); return nil }})
			save(t, s, lying(1, "apple", 0, 0))
			disk = time.Second
			waited := make(chan error)
			go func() { waited <- s.Wait(t.Context(), s.Submit(Batch{Rows: []Row{{Ref: 1}}})) }()
			synctest.Wait()
			s.Abandon()
			equal(t, "closed", errors.Is(<-waited, ErrClosed), true)
			equal(t, "a log is left", folder(dir).size(walFile) > 0, !IsURL(dir))
			equal(t, "saved", found(t, openStore(t, dir, Options{}).Reader, Query{}), []ref.Num{1})
		})
	})
}

func TestEveryGoroutineReadsWhatItWaitedFor(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		s := openStore(t, fresh(t), Options{})
		var writers sync.WaitGroup
		for w := range 8 {
			writers.Go(func() {
				for count := 1; count <= 25; count++ {
					row := lying(ref.Num(w+1), "apple", 0, 0)
					row.Count = count
					err := s.Wait(t.Context(), s.Submit(Batch{Rows: []Row{row}}))
					rows, readErr := s.Tree(t.Context(), row.Ref)
					if err := errors.Join(err, readErr); err != nil || len(rows) != 1 || rows[0].Count != count {
						t.Errorf("wrote %+v, read %+v, %v", row, rows, err)
						return
					}
				}
			})
		}
		writers.Wait()
		equal(t, "committed", s.Committed(), 200)
	})
}
