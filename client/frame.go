package client

import (
	"errors"
	"math"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/feed"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

var errOutOfRange = errors.New("a number is out of range")

// maxWorldTime is a century. It keeps sums of times far from overflow.
const maxWorldTime = 100 * 365 * 24 * time.Hour

// receive applies one frame.
func (c *Client) receive(l *link, message []byte) error {
	var frame protocol.Frame
	if err := frame.UnmarshalVT(message); err != nil {
		return err
	}
	now := tick.Tick(frame.Tick)
	if now < 0 || now > tick.In(maxWorldTime) {
		return errOutOfRange
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.wakeWaiters()
	c.status.FramesReceived++
	c.status.BytesReceived += int64(len(message))
	// Prediction catches up first, so that ground which arrives now cannot
	// change what would have been predicted before.
	c.predict()
	if err := c.view.apply(frame.Feeds, now); err != nil {
		return err
	}
	if now != 0 && c.clock.doubts(now, c.now()) {
		l.hurryPings()
	}
	for _, note := range frame.Notes {
		if err := c.read(l, note); err != nil {
			return err
		}
	}
	if len(frame.Notes) > 0 {
		c.forgetDetached()
	}
	c.fetchLooks()
	switch {
	case c.status.Phase == Arriving:
		c.finishArriving()
	case c.status.Phase == Playing && now != 0:
		c.reconcile(now)
	}
	return nil
}

func (c *Client) read(l *link, note *protocol.Note) error {
	switch n := note.Kind.(type) {
	case *protocol.Note_Refusal:
		return dismissal{n.Refusal}
	case *protocol.Note_Welcome:
		if n.Welcome.Radius < 1 || 2*n.Welcome.Radius >= feed.KeySpan {
			return errOutOfRange
		}
		c.link, c.view, c.private = l, newView(), private{chat: c.private.chat}
		c.status.Welcome, c.status.Reason, c.status.Refused = n.Welcome, "", false
		c.guises, c.wardrobe, c.scripted = newGuises(), wardrobe{}, scripted{}
		c.status.Logins++
		l.hurryPings()
		c.chooseLibrary()
	case *protocol.Note_Arrival:
		return c.arrive(n.Arrival)
	case *protocol.Note_Applied:
		c.self.applied(n.Applied, c.now(), c.config.OnEffect)
	case *protocol.Note_Pong:
		return c.takePong(l, n.Pong)
	case *protocol.Note_Result:
		c.actions.answer(n.Result)
	case *protocol.Note_Contents:
		c.private.setContents(n.Contents, c.avatar())
	case *protocol.Note_Notice:
		c.status.Notice = n.Notice
	case *protocol.Note_Chat:
		c.private.hear(n.Chat)
	case *protocol.Note_Report:
		c.private.report = n.Report
	case *protocol.Note_Wearables:
		c.takeWearables(n.Wearables)
	case *protocol.Note_Rebake:
		if n.Rebake.Slot < uint32(appearance.Slots) {
			c.wardrobe.requested[n.Rebake.Slot] = blob.From(n.Rebake.CacheId)
		}
	case *protocol.Note_Guises:
		return c.takeGuises(n.Guises)
	case *protocol.Note_Blobs:
		c.takeBlobs(n.Blobs)
	case *protocol.Note_Nodes:
		c.route.learn(n.Nodes)
	case *protocol.Note_Pieces:
		c.pieces = n.Pieces
	default:
		c.readScripted(note)
	}
	return nil
}

func (c *Client) takePong(l *link, pong *protocol.Pong) error {
	sent, world, waited := pong.Sent, pong.WorldTime, pong.Waited
	if min(sent, world, waited) < 0 || max(sent, world, waited) > maxWorldTime.Microseconds() || pong.HoldTicks > protocol.MaxHoldTicks {
		return errOutOfRange
	}
	const unit = time.Microsecond
	c.clock.hold = tick.Tick(pong.HoldTicks).Duration()
	if c.clock.sample(time.Duration(sent)*unit, time.Duration(world)*unit, time.Duration(waited)*unit, c.now()) {
		l.hurryPings()
	}
	c.rewind()
	return nil
}

func (c *Client) arrive(a *protocol.Arrival) error {
	if c.link == nil || !(math.Abs(a.X) <= grid.EdgeTiles && math.Abs(a.Y) <= grid.EdgeTiles) {
		return errOutOfRange
	}
	c.status.Phase, c.status.SpaceName, c.status.Bounds = Arriving, a.SpaceName, a.Bounds.Grid()
	c.status.Arrivals++
	c.self.place(a.Number, grid.Spot{Space: c.status.Bounds.Space, Pos: gmath.Vec{X: a.X, Y: a.Y}})
	return nil
}

func (c *Client) finishArriving() {
	if !c.clock.set() || !c.hasGround(c.self.spot.Cell().Around(c.status.Welcome.Radius)) {
		return
	}
	c.status.Phase = Playing
	c.clock.jump()
	c.self.start(tick.Tick(c.clock.ahead(c.now())))
	c.sendIntent()
}
