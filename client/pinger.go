package client

import (
	"time"

	"github.com/farfield-engine/farfield/protocol"
)

const (
	// quickPing is the first gap between pings when the clock needs samples. Each
	// gap is twice the last, up to [protocol.PingEvery].
	quickPing = 100 * time.Millisecond
	// hurryEvery is how often the gaps may start short again. An overloaded server
	// makes every client doubt its clock, and must not get more work for that.
	hurryEvery = 15 * time.Second
	// pingAlong is how soon a ping goes along with an intent, which spares the server
	// from waking for it.
	pingAlong = 3 * time.Second
)

// pinger decides when a connection pings. Its times are the client's own.
type pinger struct {
	timer *time.Timer
	// gap is how long to wait after the next ping.
	gap           time.Duration
	last, hurried time.Duration
}

func newPinger(now time.Duration) pinger {
	return pinger{timer: time.NewTimer(protocol.PingEvery), gap: quickPing, hurried: now - hurryEvery}
}

// next returns a ping to send now, and sets the timer for the one after.
func (p *pinger) next(now time.Duration) *protocol.Request {
	p.timer.Reset(p.gap)
	p.last, p.gap = now, min(2*p.gap, protocol.PingEvery)
	return &protocol.Request{Kind: &protocol.Request_Ping{Ping: &protocol.Ping{Sent: now.Microseconds()}}}
}

func (p *pinger) nearlyDue(now time.Duration) bool { return now-p.last >= pingAlong }

// hurry brings the next few pings forward, unless they are still coming quickly.
func (p *pinger) hurry(now time.Duration) {
	if p.gap == protocol.PingEvery && now-p.hurried >= hurryEvery {
		p.timer.Reset(quickPing)
		p.gap, p.hurried = quickPing, now
	}
}
