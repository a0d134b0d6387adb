package client

import (
	"time"

	"golang.org/x/time/rate"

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
	gap, last time.Duration
	hurries   *rate.Limiter
}

// newPinger starts slowly, since the server reads nothing while it checks a hello, and
// an early ping would take that time for the network's. The welcome hurries it.
func newPinger() pinger {
	return pinger{timer: time.NewTimer(protocol.PingEvery), gap: protocol.PingEvery, hurries: rate.NewLimiter(rate.Every(hurryEvery), 2)}
}

// next returns a ping to send now, and sets the timer for the one after.
func (p *pinger) next(now time.Duration) *protocol.Request {
	p.timer.Reset(p.gap)
	p.last, p.gap = now, min(2*p.gap, protocol.PingEvery)
	return &protocol.Request{Kind: &protocol.Request_Ping{Ping: &protocol.Ping{Sent: now.Microseconds()}}}
}

func (p *pinger) nearlyDue(now time.Duration) bool { return now-p.last >= pingAlong }

// hurry brings the next few pings forward, unless they are still coming quickly.
func (p *pinger) hurry() {
	if p.gap == protocol.PingEvery && p.hurries.Allow() {
		p.timer.Reset(0)
		p.gap = quickPing
	}
}
