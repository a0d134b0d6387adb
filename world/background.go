package world

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
)

// background runs slow work off the tick, and brings its results back in.
type background struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	log     *slog.Logger

	mu       sync.Mutex
	finished []func()
}

func (b *background) start(log *slog.Logger) {
	b.log = log
	b.ctx, b.cancel = context.WithCancel(context.Background())
}

func (b *background) stop() {
	b.cancel()
	b.running.Wait()
}

// run calls work on a goroutine of its own, and what that returns in a later step.
func (b *background) run(work func(context.Context) func()) {
	b.running.Go(func() {
		defer func() {
			if fault := recover(); fault != nil {
				b.log.Error("background work failed", "panic", fault, "stack", string(debug.Stack()))
			}
		}()
		then := work(b.ctx)
		b.mu.Lock()
		defer b.mu.Unlock()
		b.finished = append(b.finished, then)
	})
}

func (b *background) finish() {
	b.mu.Lock()
	finished := b.finished
	b.finished = nil
	b.mu.Unlock()
	for _, then := range finished {
		then()
	}
}
