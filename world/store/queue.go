package store

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

const (
	firstRetry   = 10 * time.Millisecond
	longestRetry = 250 * time.Millisecond
)

// Seq numbers the batches submitted since the store was opened, from 1.
type Seq uint64

// Submit queues b and returns its number. The caller must not touch b's slices
// afterwards. A batch submitted after Close is never committed.
func (s *Store) Submit(b Batch) Seq {
	q, size := s.queue, b.bytes()
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.phase == running {
		q.batches = append(q.batches, b)
		q.pendingBytes.Add(size)
		q.work.Signal()
	}
	return Seq(q.submitted.Add(1))
}

// Submitted returns the number of the latest batch, or zero.
func (s *Store) Submitted() Seq { return Seq(s.queue.submitted.Load()) }

// Committed returns the number up to which every batch is durable, and seen by
// reads that start from now on.
func (s *Store) Committed() Seq { return Seq(s.queue.committed.Load()) }

// Written returns how many transactions have been committed, and the instances' rows in them.
func (s *Store) Written() (commits, rows uint64) { return s.queue.commits.Load(), s.queue.rows.Load() }

// PendingBytes returns the memory held by uncommitted batches.
func (s *Store) PendingBytes() int64 { return s.queue.pendingBytes.Load() }

// Failing returns the last write error while writes are failing, or else nil.
func (s *Store) Failing() error {
	if err := s.queue.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Wait blocks until batch seq is committed. If writes are failing, or start to,
// it returns their error at once, and the batch stays queued.
func (s *Store) Wait(ctx context.Context, seq Seq) error {
	q := s.queue
	for {
		q.mu.Lock()
		committed, failure, attempted, stopped := s.Committed(), s.Failing(), q.attempted, q.phase == stopped
		q.mu.Unlock()
		switch {
		case committed >= seq:
			return nil
		case stopped:
			return errors.Join(ErrClosed, failure)
		case failure != nil:
			return failure
		}
		select {
		case <-attempted:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

type phase uint8

const (
	running phase = iota
	flushing
	abandoning
	stopped
)

// queue holds the uncommitted batches, and runs the goroutine that commits them.
type queue struct {
	// These change under mu, and are atomic so that a tick reads them freely.
	submitted, committed atomic.Uint64
	commits, rows        atomic.Uint64
	pendingBytes         atomic.Int64
	failure              atomic.Pointer[error]

	mu      sync.Mutex
	work    sync.Cond
	batches []Batch
	phase   phase
	// attempted is closed and replaced after each attempt to commit.
	attempted chan struct{}

	stopping, done chan struct{}
}

// commitFunc writes batches in one transaction. It calls proceed last, and rolls
// back if that reports false.
type commitFunc func(batches []Batch, proceed func() bool) error

func startQueue(commit commitFunc, log *slog.Logger) *queue {
	q := &queue{attempted: make(chan struct{}), stopping: make(chan struct{}), done: make(chan struct{})}
	q.work.L = &q.mu
	go q.run(commit, log)
	return q
}

func (q *queue) run(commit commitFunc, log *slog.Logger) {
	defer close(q.done)
	var delay time.Duration // Zero while writes work.
	for {
		group, phase := q.next()
		if len(group) == 0 || phase == abandoning {
			return
		}
		err := commit(group, q.wanted)
		if err != nil && !q.wanted() {
			return
		}
		switch {
		case err != nil && delay == 0:
			log.Error("writes to the save are failing; changes are kept in memory and retried", "error", err)
		case err == nil && delay != 0:
			log.Info("writes to the save work again")
		}
		q.settle(group, err)
		if err == nil {
			delay = 0
			continue
		}
		if phase == flushing {
			return
		}
		delay = min(max(2*delay, firstRetry), longestRetry)
		select {
		case <-time.After(delay):
		case <-q.stopping:
		}
	}
}

// next waits for work, and returns every queued batch. They stay in the queue,
// to which Submit only appends.
func (q *queue) next() ([]Batch, phase) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.batches) == 0 && q.phase == running {
		q.work.Wait()
	}
	return q.batches, q.phase
}

func (q *queue) wanted() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.phase != abandoning
}

// settle publishes the outcome of an attempt to commit group.
func (q *queue) settle(group []Batch, err error) {
	var freed int64
	if err == nil {
		for i := range group {
			freed += group[i].bytes()
			q.rows.Add(uint64(len(group[i].Rows)))
		}
		q.commits.Add(1)
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if err != nil {
		q.failure.Store(&err)
	} else {
		// A new array, so that the old one does not keep a backlog alive.
		q.batches = slices.Concat(q.batches[len(group):])
		q.failure.Store(nil)
		q.pendingBytes.Add(-freed)
		q.committed.Add(uint64(len(group)))
	}
	close(q.attempted)
	q.attempted = make(chan struct{})
}

// stop ends the goroutine. It returns the number of rows and characters left
// unwritten, and the write error if writes were failing.
func (q *queue) stop(how phase) (lost int, err error) {
	q.mu.Lock()
	q.phase = how
	q.work.Signal()
	q.mu.Unlock()
	close(q.stopping)
	<-q.done

	q.mu.Lock()
	defer q.mu.Unlock()
	for _, b := range q.batches {
		lost += len(b.Rows) + len(b.Characters)
	}
	if failure := q.failure.Load(); failure != nil {
		err = *failure
	}
	q.batches, q.phase = nil, stopped
	q.pendingBytes.Store(0)
	close(q.attempted)
	return lost, err
}

// bytes leaves out records' ids, which rows share with the content.
func (b *Batch) bytes() int64 {
	n := int(unsafe.Sizeof(*b)) + cap(b.Rows)*int(unsafe.Sizeof(Row{})) + cap(b.Characters)*int(unsafe.Sizeof(Character{}))
	for i := range b.Rows {
		n += len(b.Rows[i].Name) + cap(b.Rows[i].State)
	}
	for _, data := range b.Blobs {
		n += cap(data)
	}
	for _, c := range b.Characters {
		n += len(c.Key) + len(c.Name)
		for _, hash := range c.TokenHashes {
			n += int(unsafe.Sizeof(hash)) + cap(hash)
		}
	}
	return int64(n)
}
