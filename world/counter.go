package world

import (
	"context"
	"errors"
	"math"
	"sync/atomic"

	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

// counterBlock is how many RefNums are reserved at a time. A restart skips what
// is left of a block.
const counterBlock = 1 << 24

var errCounter = errors.New("too much is being made at once: try again")

// counter issues the RefNums of made instances. It issues only those whose
// reservation is committed, so that none comes round again after a crash, not
// even one that was seen in a feed and never saved.
type counter struct {
	last, limit atomic.Uint64
	requested   uint64
}

func (c *counter) open(s *store.Store) error {
	start := uint64(s.Meta().Reserve)
	c.last.Store(start)
	c.requested = start + counterBlock
	c.limit.Store(c.requested)
	if err := s.Wait(context.Background(), s.Submit(store.Batch{Reserve: ref.Num(c.requested)})); err != nil {
		return cannotSave(err)
	}
	return nil
}

// confine has the counter issue a block that is reserved already, and no more.
func (c *counter) confine(first, limit ref.Num) {
	c.last.Store(uint64(first))
	c.limit.Store(uint64(limit))
	c.requested = math.MaxUint64
}

// next may be called from any goroutine.
func (c *counter) next() (ref.Num, error) {
	n := c.last.Add(1)
	if n >= c.limit.Load() {
		return 0, errCounter
	}
	return ref.Num(n), nil
}

// extend returns the bound to reserve, and whether it is a new one.
func (c *counter) extend() (ref.Num, bool) {
	low := c.last.Load()+counterBlock/2 > c.requested
	if low {
		c.requested += counterBlock
	}
	return ref.Num(c.requested), low
}
