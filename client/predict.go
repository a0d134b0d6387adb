package client

import (
	"math"
	"slices"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

// Steer sets how the avatar moves from the next tick on. It is cheap to repeat,
// since only a change is sent. The intent lasts through doors and teleports.
func (c *Client) Steer(intent motion.Intent) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.self.wish = intent
	c.predict()
	c.sendIntent()
}

// Avatar returns the player's own pose as predicted for this moment.
func (c *Client) Avatar() Pose {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ownPose()
}

func (c *Client) ownPose() Pose {
	p := &c.self
	if c.status.Phase != Playing {
		return newPose(p.spot, motion.Velocity{}, p.heading)
	}
	// Each tick is shown over the time that follows it.
	part := min(max(c.predict()-float64(p.now), 0), 1)
	pose := newPose(p.spot, p.velocity, p.heading)
	pose.Pos = pose.Pos.Add(p.velocity.Over(part - 1)).Add(p.errorAt(c.now()))
	pose.Flying = p.intentOn(p.now).Fly
	return pose
}

// predict steps the avatar up to the present, and returns that time in ticks.
func (c *Client) predict() float64 {
	if c.status.Phase != Playing {
		return 0
	}
	now := c.clock.ahead(c.now())
	c.self.advance(&c.view, tick.Tick(now))
	return now
}

func (c *Client) sendIntent() {
	if c.status.Phase == Playing && c.self.wish != c.self.intentOn(math.MaxInt64) {
		c.stampIntent()
	}
}

func (c *Client) stampIntent() {
	p := &c.self
	stamp := p.now + 1
	if n := len(p.intents); n > 0 && p.intents[n-1].tick >= stamp {
		// A tap shorter than a tick still moves the avatar.
		stamp = max(stamp+1, p.intents[n-1].tick)
	}
	p.intents = append(p.intents, stamped{stamp, p.wish})
	p.unanswered = append(p.unanswered, c.now())
	c.link.send(&protocol.Request{Kind: &protocol.Request_Intent{Intent: &protocol.Intent{
		Tick: int64(stamp), X: p.wish.X, Y: p.wish.Y, Fly: p.wish.Fly, Arrival: p.arrival,
	}}})
}

// rewind restarts prediction from the server's word, if the clock has jumped back.
func (c *Client) rewind() {
	p, now := &c.self, tick.Tick(c.clock.ahead(c.now()))
	t, seen := c.view.things[c.avatar()]
	if c.status.Phase != Playing || p.now <= now+1 || !seen {
		return
	}
	p.spot.Pos = t.On(c.view.now)
	p.start(c.view.now)
	for i := range p.intents {
		p.intents[i].tick = min(p.intents[i].tick, now)
	}
	// This also brings forward those that the server is holding for later.
	p.advance(&c.view, now)
	c.stampIntent()
}

// reconcile checks the prediction for a tick against the server's feeds.
func (c *Client) reconcile(at tick.Tick) {
	t, seen := c.view.things[c.avatar()]
	switch {
	case !seen || t.left != 0 && at > t.left+1:
		c.status.MissingGround++
	case t.left != 0 || t.space != c.self.spot.Space:
		// The avatar is in no feed for the tick in which it changes region.
	case c.self.correct(&c.view, at, t.On(at), c.now()):
		c.status.Corrections++
	}
}

const (
	// trailTicks is how far back a prediction can be checked.
	trailTicks = 4 * tick.PerSecond
	// errorHalfLife is how quickly a correction is blended in.
	errorHalfLife = 60 * time.Millisecond
)

// predictor runs the avatar ahead of the server, with the server's own routine.
type predictor struct {
	arrival uint32
	wish    motion.Intent
	intents []stamped // oldest first
	// unanswered holds when each intent that has not yet applied was sent.
	unanswered []time.Duration
	answered   uint32

	began, now        tick.Tick
	spot              grid.Spot
	velocity, heading motion.Velocity
	trail             [trailTicks]gmath.Vec

	// shownError hides the last correction, fading from the time correctedAt.
	shownError  gmath.Vec
	correctedAt time.Duration
}

type stamped struct {
	tick   tick.Tick
	intent motion.Intent
}

func (p *predictor) place(arrival uint32, spot grid.Spot) {
	*p = predictor{arrival: arrival, wish: p.wish, heading: p.heading, spot: spot}
}

func (p *predictor) start(now tick.Tick) {
	p.began, p.now = now, now
	p.trail[slotOf(now)] = p.spot.Pos
}

func slotOf(t tick.Tick) uint64 { return uint64(t) % trailTicks }

func (p *predictor) intentOn(t tick.Tick) motion.Intent {
	for _, sent := range slices.Backward(p.intents) {
		if sent.tick <= t {
			return sent.intent
		}
	}
	return motion.Intent{}
}

func (p *predictor) advance(ground motion.Ground, to tick.Tick) {
	// After a long sleep the next frame will say where the avatar got to.
	p.now = max(p.now, to-tick.In(maxQuiet))
	for p.now < to {
		p.now++
		intent := p.intentOn(p.now)
		p.spot.Pos, p.velocity = motion.Step(ground, p.spot, intent)
		if !intent.IsZero() {
			p.heading = intent.Velocity
		}
		p.trail[slotOf(p.now)] = p.spot.Pos
	}
	for len(p.intents) > 1 && p.intents[1].tick <= p.now-trailTicks {
		p.intents = p.intents[1:]
	}
}

// correct replays from the server's position at a tick, if the prediction for
// that tick was wrong, and reports whether it was.
func (p *predictor) correct(ground motion.Ground, at tick.Tick, truth gmath.Vec, local time.Duration) bool {
	p.advance(ground, at)
	if at < p.began || at <= p.now-trailTicks || p.trail[slotOf(at)] == truth {
		return false
	}
	present, shown := p.now, p.spot.Pos.Add(p.errorAt(local))
	p.now, p.spot.Pos, p.trail[slotOf(at)] = at, truth, truth
	p.advance(ground, present)
	p.shownError, p.correctedAt = shown.Sub(p.spot.Pos), local
	return true
}

func (p *predictor) errorAt(local time.Duration) gmath.Vec {
	return p.shownError.Mulf(math.Exp2(-float64(local-p.correctedAt) / float64(errorHalfLife)))
}

// applied notes that the server has applied count intents since the arrival.
func (p *predictor) applied(count uint32, local time.Duration, onEffect func(time.Duration)) {
	for ; p.answered < count && len(p.unanswered) > 0; p.answered++ {
		if onEffect != nil {
			onEffect(local - p.unanswered[0])
		}
		p.unanswered = p.unanswered[1:]
	}
}
