package gate

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const hushTime = time.Minute

// hush logs what strangers can cause at will. It passes one record of each level
// a minute, with a count of those that it left out, so that chatter cannot hide
// a warning.
type hush struct {
	slog.Handler

	mu     sync.Mutex
	levels map[slog.Level]hushed
}

type hushed struct {
	until   time.Time
	omitted int
}

func (h *hush) Handle(ctx context.Context, record slog.Record) error {
	h.mu.Lock()
	if h.levels == nil {
		h.levels = map[slog.Level]hushed{}
	}
	level := h.levels[record.Level]
	if record.Time.Before(level.until) {
		h.levels[record.Level] = hushed{level.until, level.omitted + 1}
		h.mu.Unlock()
		return nil
	}
	h.levels[record.Level] = hushed{until: record.Time.Add(hushTime)}
	h.mu.Unlock()
	if level.omitted > 0 {
		record = record.Clone()
		record.Add("omitted", level.omitted)
	}
	return h.Handler.Handle(ctx, record)
}
