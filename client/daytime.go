package client

import (
	"time"

	"github.com/farfield-engine/farfield/world/tick"
)

// WorldAge returns the world's time as things are shown, which is the duration of
// its tick. Without a connection it stands still.
func (c *Client) WorldAge() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.clock.set() {
		return c.view.now.Duration()
	}
	return time.Duration(c.clock.behind(c.now()) * float64(tick.Length))
}
