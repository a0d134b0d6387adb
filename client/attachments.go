package client

import (
	"slices"
	"time"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// Attach puts an item on a point, or on the one last used if point is empty. Unless
// add is set, what is there goes back to the inventory.
func (c *Client) Attach(item ref.Num, point string, add bool) Pending {
	return c.AttachAll(add, &protocol.Attach_Item{Ref: uint64(item), Point: point})
}

// AttachAll attaches several items from the inventory, all or none.
func (c *Client) AttachAll(add bool, items ...*protocol.Attach_Item) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Attach{Attach: &protocol.Attach{Items: items, Add: add}}})
}

// Detach takes an attachment off, into the inventory or onto the ground in front.
func (c *Client) Detach(item ref.Num, drop bool) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Detach{Detach: &protocol.Detach{Item: uint64(item), Drop: drop}}})
}

// Sit takes a seat, or stands up if seat is zero.
func (c *Client) Sit(seat ref.Num) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Sit{Sit: &protocol.Sit{Seat: uint64(seat)}}})
}

// Asks returns the requests for powers that the player has yet to answer.
func (c *Client) Asks() []*protocol.Ask {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.scripted.asks)
}

// Grant answers an ask, or with allow false takes a power back.
func (c *Client) Grant(item ref.Num, power protocol.Power, allow bool) Pending {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.scripted.forgetAsk(uint64(item), power)
	return c.act(&protocol.Action{Kind: &protocol.Action_Grant{Grant: &protocol.Grant{Item: uint64(item), Power: power, Allow: allow}}})
}

// Grants returns the powers that the player has lent, or nil. Whoever steers and
// draws must carry them out.
func (c *Client) Grants() *protocol.Grants {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.scripted.grants
}

// Hud is what an attachment on a HUD point draws.
type Hud struct {
	*protocol.Item
	// Elements is empty until its script has drawn.
	Elements []*protocol.Hud_Element
}

// Huds returns the attachments on the HUD points.
func (c *Client) Huds() (huds []Hud) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, item := range c.private.inventory.GetItems() {
		if appearance.IsHUD(item.Point) {
			huds = append(huds, Hud{item, c.scripted.huds[item.Ref].GetElements()})
		}
	}
	return huds
}

// Speech is something that a thing said, and when.
type Speech struct {
	*protocol.Speech
	Heard time.Time
}

// Speeches returns the latest things that scripts have said nearby, oldest first.
func (c *Client) Speeches() []Speech {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.scripted.speeches
}

// TakeSounds returns the sounds that have come since the last call.
func (c *Client) TakeSounds() []*protocol.Sound {
	c.mu.Lock()
	defer c.mu.Unlock()
	sounds := c.scripted.sounds
	c.scripted.sounds = nil
	return sounds
}

// scriptedKept bounds each of the lists in scripted.
const scriptedKept = 64

// scripted is what scripts have shown or asked the player.
type scripted struct {
	huds map[uint64]*protocol.Hud
	// lastHuds are the items that have drawn in this frame.
	lastHuds  []uint64
	speeches  []Speech
	sounds    []*protocol.Sound
	choices   *protocol.Choices
	objective *protocol.Objective
	trails    map[ref.Num]*trail
	asks      []*protocol.Ask
	grants    *protocol.Grants
}

// appendLatest never changes what an earlier caller was given.
func appendLatest[T any](list []T, item T, limit int) []T {
	return append(list[max(len(list)+1-limit, 0):], item)
}

func (c *Client) readScripted(note *protocol.Note) {
	s := &c.scripted
	switch n := note.Kind.(type) {
	case *protocol.Note_Hud:
		if s.huds == nil {
			s.huds = map[uint64]*protocol.Hud{}
		}
		s.huds[n.Hud.Item] = n.Hud
		s.lastHuds = append(s.lastHuds, n.Hud.Item)
	case *protocol.Note_Speech:
		s.speeches = appendLatest(s.speeches, Speech{n.Speech, time.Now()}, scriptedKept)
	case *protocol.Note_Sound:
		s.sounds = appendLatest(s.sounds, n.Sound, scriptedKept)
	case *protocol.Note_Choices:
		s.choices = n.Choices
	case *protocol.Note_Objective:
		s.objective = n.Objective
	case *protocol.Note_Ask:
		s.forgetAsk(n.Ask.Item, n.Ask.Power)
		s.asks = appendLatest(s.asks, n.Ask, scriptedKept)
	case *protocol.Note_Grants:
		s.grants = n.Grants
	}
}

func (s *scripted) forgetAsk(item uint64, power protocol.Power) {
	s.asks = slices.DeleteFunc(s.asks, func(a *protocol.Ask) bool { return a.Item == item && a.Power == power })
}

// forgetDetached drops what is left of attachments that are no longer worn. It runs
// at the end of a frame, whose notes may come in any order.
func (c *Client) forgetDetached() {
	s, items := &c.scripted, c.private.inventory.GetItems()
	find := func(num uint64) int {
		return slices.IndexFunc(items, func(i *protocol.Item) bool { return i.Ref == num })
	}
	for num := range s.huds {
		if find(num) >= 0 {
			continue
		}
		if delete(s.huds, num); slices.Contains(s.lastHuds, num) {
			c.status.StrayHuds++
		}
	}
	s.lastHuds = s.lastHuds[:0]
	s.asks = slices.DeleteFunc(s.asks, func(a *protocol.Ask) bool {
		at := find(a.Item)
		return at < 0 || items[at].Point == ""
	})
}
