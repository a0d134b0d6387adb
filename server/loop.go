package server

import (
	"errors"
	"runtime/debug"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/internal/alarm"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// maxCatchUp is how far the server runs ticks back to back to make up for a
// stall. Past it, world time gives up the difference.
const maxCatchUp = time.Second

// clock relates ticks to the time package's clock, which tests replace with
// testing/synctest.
type clock struct {
	mu sync.RWMutex
	// The tick numbered base was due at since.
	base  tick.Tick
	since time.Time
}

func (c *clock) set(now tick.Tick) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.base, c.since = now, time.Now()
}

// follow sets the clock to a cluster's world time.
func (c *clock) follow(t time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.base, c.since = 0, time.Now().Add(-t)
}

// worldTime returns the present, on a scale where tick n is due at n tick lengths.
func (c *clock) worldTime() time.Duration {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.base.Duration() + time.Since(c.since)
}

func (s *Server) run() {
	defer close(s.stopped)
	next := alarm.New(s.config.RealTime)
	defer next.Close()
	var tasks []task
	for s.ctx.Err() == nil {
		now := s.world.Now()
		late := s.clock.worldTime() - now.Duration()
		if late < 0 {
			next.Sleep(-late, s.ctx.Done())
			continue
		}
		began := time.Now().Add(-late)
		if late > maxCatchUp {
			s.clock.set(now)
		}

		s.hall.now = now
		tasks = s.runTasks(tasks)
		s.step(began)
		s.sendFrames()
		if s.config.AfterTick != nil {
			s.config.AfterTick(time.Since(began))
		}
	}
	s.shutDown()
}

// step runs a tick that was due at some time, and all that follows it but sending its frames.
func (s *Server) step(due time.Time) {
	s.world.Step()
	s.meter.record(s.world, time.Since(due))
	s.keepPlayersInformed()
	if s.hall.now%tick.PerSecond == 0 {
		s.keepMemoryPromise()
	}
}

func (s *Server) shutDown() {
	close(s.halted)
	s.closeErr = s.world.Close()
	s.refuseAll(world.ErrClosed)
	s.serving.Wait()
}

func (s *Server) refuseAll(why error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.open {
		c.refuse(why)
	}
}

// task is work for the goroutine that ticks, on behalf of a connection or of nobody.
type task struct {
	conn *connection
	run  func()
}

func (s *Server) post(conn *connection, run func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inbox = append(s.inbox, task{conn, run})
}

// runTasks empties the inbox, swapping it for spare, and returns the next spare.
func (s *Server) runTasks(spare []task) []task {
	s.mu.Lock()
	tasks := s.inbox
	s.inbox = spare
	s.mu.Unlock()
	for _, t := range tasks {
		s.contain(t.conn, t.run)
	}
	clear(tasks)
	return tasks[:0]
}

var errInternal = errors.New("the server had a fault while serving you")

// contain runs work for a connection. A panic ends that connection and no other.
func (s *Server) contain(c *connection, work func()) {
	defer func() {
		if fault := recover(); fault != nil {
			s.log.Error("a fault ended a connection", "panic", fault, "stack", string(debug.Stack()))
			if c != nil {
				c.refuse(errInternal)
			}
		}
	}()
	work()
}
