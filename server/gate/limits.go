package gate

import (
	"errors"
	"net/netip"
	"sync"
)

// Telling somebody that they are past a limit takes a connection too, so those
// have limits of their own, past which a socket is closed unanswered.
const (
	refusalsPerAddress = 8
	maxRefusals        = 256
)

var (
	errFull    = errors.New("the server is full: try again later")
	errCrowded = errors.New("the server has too many connections from your address: close some, or ask its operator to raise --connections-per-address")
)

type limits struct {
	sockets, refusals *quota
	// forwarded counts the requests and players behind a proxy, whose sockets all
	// have the proxy's address.
	forwarded *quota
}

func newLimits(perAddress, total int) *limits {
	return &limits{newQuota(perAddress, total), newQuota(refusalsPerAddress, maxRefusals), newQuota(perAddress, total)}
}

// quota counts connections, in all and by address.
type quota struct {
	perAddress, total int

	mu        sync.Mutex
	taken     int
	byAddress map[netip.Addr]int
}

func newQuota(perAddress, total int) *quota {
	return &quota{perAddress: perAddress, total: total, byAddress: map[netip.Addr]int{}}
}

// take counts one connection until giveBack is called, once. An exempt one is
// held only to the total.
func (q *quota) take(addr netip.Addr, exempt bool) (giveBack func(), err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case !exempt && q.byAddress[addr] >= q.perAddress:
		return nil, errCrowded
	case q.taken >= q.total:
		return nil, errFull
	}
	q.taken++
	q.byAddress[addr]++
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.taken--
		if q.byAddress[addr]--; q.byAddress[addr] == 0 {
			delete(q.byAddress, addr)
		}
	}, nil
}

// enter admits a request, which counts against the limits until leave is called,
// even if its socket closes first.
func (g *Gate) enter(v *visit, peer Peer) (leave func(), err error) {
	if v.refusal != nil {
		return nil, v.refusal
	}
	giveBack := func() {}
	if g.isProxy(v.from) {
		if giveBack, err = g.limits.forwarded.take(peer.Addr, false); err != nil {
			return nil, err
		}
	}
	v.holders.Add(1)
	return func() {
		giveBack()
		v.letGo()
	}, nil
}
