package bots

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
)

// Summary is what a run saw. Scripts rely on its JSON names.
type Summary struct {
	// Connected bots got to their places, and Refused ones were turned away.
	Connected int64 `json:"connected"`
	Refused   int64 `json:"refused"`
	Errors    int64 `json:"errors"`
	// Actions were confirmed. Refusing one, as when another bot was quicker, is
	// no error.
	Actions        int64 `json:"actions"`
	ActionsRefused int64 `json:"actions_refused"`
	// These four cover only the duration. OfflineShare is how much of it the bots
	// spent without a connection, which the rate of bytes leaves out.
	OfflineShare      float64 `json:"offline_share"`
	BytesPerBotSecond float64 `json:"bytes_per_bot_s"`
	InputP99MS        int     `json:"input_p99_ms"`
	OthersSeen        float64 `json:"others_seen"`

	MissingGround    int64   `json:"missing_ground"`
	Interiors        int64   `json:"interiors"`
	Crossings        int64   `json:"crossings"`
	Corrections      int64   `json:"corrections"`
	Reconnects       int64   `json:"reconnects"`
	OutfitMaxMS      int64   `json:"outfit_max_ms"`
	OutfitMismatches int64   `json:"outfit_mismatches"`
	AttachmentFaults int64   `json:"attachment_faults"`
	JoinSeconds      float64 `json:"join_s"`
}

type tally struct {
	connected, refused, errors, actions, actionsRefused          atomic.Int64
	missingGround, interiors, crossings, corrections, reconnects atomic.Int64

	outfitMismatches, attachmentFaults atomic.Int64

	measuring atomic.Bool
	// delays counts input delays by the millisecond. The last takes all the rest.
	delays [10_000]atomic.Int64

	mu                  sync.Mutex
	firstError, firstNo error
	slowestOutfit       time.Duration
}

func (t *tally) effect(delay time.Duration) {
	if t.measuring.Load() {
		t.delays[min(delay.Milliseconds(), int64(len(t.delays)-1))].Add(1)
	}
}

func (t *tally) outfitSeen(after time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.slowestOutfit = max(t.slowestOutfit, after)
}

func (t *tally) fail(err error) {
	t.errors.Add(1)
	t.keepFirst(&t.firstError, err)
}

func (t *tally) note(refusal error) { t.keepFirst(&t.firstNo, refusal) }

func (t *tally) keepFirst(first *error, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if *first == nil {
		*first = err
	}
}

// retire adds a client's own counts.
func (t *tally) retire(b *bot) {
	status := b.Status()
	t.missingGround.Add(int64(status.MissingGround))
	t.attachmentFaults.Add(int64(status.StrayHuds))
	t.corrections.Add(int64(status.Corrections))
	t.reconnects.Add(int64(max(status.Logins-1, 0)))
	if status.Faults > 0 {
		t.fail(fmt.Errorf("%s got a frame that it could not read", b.name))
	} else if b.placed && status.Phase == client.Ended {
		t.fail(fmt.Errorf("%s was dropped: %s", b.name, status.Reason))
	}
}

// observe lets the bots warm up, and then measures them beside the caller's Watch.
func (r *run) observe(ctx context.Context) Summary {
	select {
	case <-time.After(r.WarmUp):
	case <-ctx.Done():
	}
	var watching sync.WaitGroup
	defer watching.Wait()
	if r.Watch != nil {
		clients := make([]*client.Client, len(r.bots))
		for i, b := range r.bots {
			clients[i] = b.Client
		}
		watching.Go(func() { r.Watch(clients) })
	}
	return r.measure(ctx, r.bots)
}

// measure watches the bots for the duration.
func (r *run) measure(ctx context.Context, bots []*bot) Summary {
	received := func() (bytes int64) {
		for _, b := range bots {
			bytes += b.Status().BytesReceived
		}
		return bytes
	}
	began, before := time.Now(), received()
	r.tally.measuring.Store(true)
	ctx, cancel := context.WithTimeout(ctx, r.Duration)
	defer cancel()

	// Bots take turns to count who is in view, so that counting disturbs little.
	var seen, counts, turns, offline int
	var things []client.Thing
	ticker := time.NewTicker(min(20*time.Millisecond, r.Duration))
	defer ticker.Stop()
	for turn := 0; ctx.Err() == nil; turn++ {
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
		// The stride is a prime above MaxCount, so it reaches every bot.
		b := bots[turn%len(bots)*20_011%len(bots)]
		if !b.placed {
			continue
		}
		turns++
		if phase := b.Status().Phase; phase == client.Connecting || phase == client.Ended {
			offline++
		} else if phase == client.Playing {
			things = b.Things(things[:0])
			counts++
			for _, thing := range things {
				if thing.Record == assets.PlayerRecord {
					seen++
				}
			}
		}
	}
	r.tally.measuring.Store(false)
	share := float64(offline) / float64(max(turns, 1))
	if offline > 0 {
		r.Log.Warn("the bots were without a connection for part of the run", "share", share)
	}
	return Summary{
		OfflineShare:      share,
		BytesPerBotSecond: float64(received()-before) / float64(r.tally.connected.Load()) / (time.Since(began).Seconds() * max(1-share, 1e-3)),
		OthersSeen:        float64(seen) / float64(max(counts, 1)),
	}
}

// fill completes a summary, and returns an error if the run had any.
func (t *tally) fill(s *Summary) error {
	s.Connected, s.Refused, s.Errors = t.connected.Load(), t.refused.Load(), t.errors.Load()
	s.Actions, s.ActionsRefused = t.actions.Load(), t.actionsRefused.Load()
	s.MissingGround, s.Interiors, s.Crossings = t.missingGround.Load(), t.interiors.Load(), t.crossings.Load()
	s.Corrections, s.Reconnects = t.corrections.Load(), t.reconnects.Load()
	s.OutfitMaxMS, s.OutfitMismatches = t.slowestOutfit.Milliseconds(), t.outfitMismatches.Load()
	s.AttachmentFaults = t.attachmentFaults.Load()

	var total, below int64
	for i := range t.delays {
		total += t.delays[i].Load()
	}
	for ; below*100 < total*99; s.InputP99MS++ {
		below += t.delays[s.InputP99MS].Load()
	}

	switch {
	case t.firstError != nil:
		return fmt.Errorf("%w (the first of %d errors)", t.firstError, s.Errors)
	case s.Connected == 0 && t.firstNo != nil:
		return fmt.Errorf("every bot was refused: %w", t.firstNo)
	case s.Connected == 0:
		return errors.New("stopped before any bot was in place")
	}
	return nil
}
