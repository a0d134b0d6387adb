package server

import (
	"maps"
	"net/netip"
	"sync"

	"golang.org/x/time/rate"

	"github.com/farfield-engine/farfield/server/gate"
)

// limiters apply one rate to each address.
type limiters struct {
	limit rate.Limit
	burst int

	mu        sync.Mutex
	byAddress map[netip.Addr]*rate.Limiter
	// pruneAt is the size at which addresses that have gone quiet are forgotten.
	pruneAt int
}

func newLimiters(limit rate.Limit, burst int) *limiters {
	return &limiters{limit: limit, burst: burst, byAddress: map[netip.Addr]*rate.Limiter{}}
}

func (l *limiters) allow(peer gate.Peer) bool {
	if peer.Exempt {
		return true
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.byAddress) >= l.pruneAt {
		maps.DeleteFunc(l.byAddress, func(_ netip.Addr, r *rate.Limiter) bool { return r.Tokens() >= float64(l.burst) })
		l.pruneAt = 2*len(l.byAddress) + 64
	}
	limiter := l.byAddress[peer.Addr]
	if limiter == nil {
		limiter = rate.NewLimiter(l.limit, l.burst)
		l.byAddress[peer.Addr] = limiter
	}
	return limiter.Allow()
}
