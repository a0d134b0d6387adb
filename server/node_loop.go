package server

import (
	"fmt"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/cluster"
	"github.com/farfield-engine/farfield/internal/alarm"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// framesAfter is how long after a tick is due the other nodes have to send their part of
	// its frames. What comes later goes in a frame of its own.
	framesAfter = 15 * time.Millisecond
	// ordersBefore is how long before a tick intents go to avatars on other nodes. It is
	// within the slack that a client allows, so they apply in the tick that it predicted.
	ordersBefore = 7 * time.Millisecond
	// drainTime bounds how long a stopping node waits for what is on its way to others.
	drainTime = cluster.Lease
)

// nodeLoop is the loop of a server in a cluster. It cannot give up time after a stall, as
// a single server does, since the others' ticks go on.
type nodeLoop struct {
	*Server
	alarm *alarm.Alarm
	tasks []task
	// busy is the time spent in ticks in this second, and lately its mean over about ten.
	busy, lately time.Duration
}

func (s *Server) runNode() {
	defer close(s.stopped)
	l := nodeLoop{Server: s, alarm: alarm.New(s.config.RealTime)}
	defer l.alarm.Close()
	go func() { // The tick may be what has hung, so players cannot wait for it.
		select {
		case <-s.node.Done():
			s.sendAway()
		case <-s.halted:
		}
	}()
	for s.ctx.Err() == nil && s.node.Err() == nil {
		l.tick()
	}
	for deadline := time.Now().Add(drainTime); s.node.Err() == nil && time.Now().Before(deadline) && !s.world.Drain(); {
		l.tick()
	}
	if s.node.Err() == nil {
		s.shutDown()
		return
	}
	s.log.Error("this node has been given up, and drops what it had not committed", "reason", s.node.Err())
	s.closeErr = fmt.Errorf("this node had been given up, and dropped what it had not committed: %w", s.node.Err())
	s.sendAway()
	close(s.halted)
	s.world.Abandon()
	s.serving.Wait()
	close(s.lost)
}

// sendAway has the players of a node that was given up try another, and lets no more in.
func (s *Server) sendAway() {
	s.beginClosing()
	s.refuseAll(errRejoining)
}

// tick waits for the next tick and runs it, unless the node is given up first.
func (l *nodeLoop) tick() {
	w := l.world
	if behind := l.node.Time() - w.Now().Duration(); behind > cluster.Lease {
		w.SkipTo(tick.In(l.node.Time()))
	}
	now := w.Now()
	if w.Entangled() && l.until(now.Duration()-ordersBefore) {
		l.tasks = l.runTasks(l.tasks)
		w.Forward()
	}
	if l.until(now.Duration()); l.node.Err() != nil {
		return
	}
	started := time.Now()
	began := started.Add(now.Duration() - l.node.Time())
	l.clock.follow(l.node.Time())
	l.receive(now)
	l.tasks = l.runTasks(l.tasks)
	l.step(began)
	l.dropDoubtful()
	if now%tick.PerSecond == 0 {
		l.busy, l.lately = 0, l.lately+(min(l.busy, time.Second)-l.lately)/10
		l.reportNode(l.lately)
	}
	l.sendWholeFrames()
	l.busy += time.Since(started)
	if w.Entangled() {
		l.until(now.Duration() + framesAfter)
		l.receive(now)
		l.sendFrames()
	}
	if l.config.AfterTick != nil {
		l.config.AfterTick(time.Since(began))
	}
}

// until waits for a world time, and reports whether that was still to come.
func (l *nodeLoop) until(t time.Duration) bool {
	wait := t - l.node.Time()
	if wait > 0 {
		l.alarm.Sleep(wait, l.node.Done())
	}
	return wait > 0
}

// receive passes on what other nodes have sent, and leaves the hall at a tick.
func (l *nodeLoop) receive(now tick.Tick) {
	l.world.Receive(l.frameFor)
	l.frameFor(now)
}

// frameFor has what follows go into frames of a tick.
func (l *nodeLoop) frameFor(of tick.Tick) {
	if h := &l.hall; of != h.now {
		for _, c := range h.framed {
			c.unsent.end()
		}
		h.now = of
	}
}

// sendWholeFrames is [Server.sendFrames] for the players who need nothing of other nodes.
// A client takes a frame to be all that happened in its tick.
func (l *nodeLoop) sendWholeFrames() {
	var partial []*connection
	if l.world.Entangled() {
		l.hall.framed = slices.DeleteFunc(l.hall.framed, func(c *connection) bool {
			spans := l.world.Spans(c.avatar)
			if spans {
				partial = append(partial, c)
			}
			return spans
		})
	}
	l.sendFrames()
	l.hall.framed = append(l.hall.framed, partial...)
}
