package client

import (
	"time"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// chatLines is how much chat is remembered.
const chatLines = 100

// Line is a line of chat, and when it came.
type Line struct {
	*protocol.Chat
	Heard time.Time
}

// private is what the server tells this player alone. Each part is replaced and
// never changed, so callers can keep what they are given.
type private struct {
	inventory, opened *protocol.Contents
	chat              []Line
	report            *protocol.Report
}

// Inventory returns what the avatar carries, each bag before what it holds.
func (c *Client) Inventory() []*protocol.Item {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.private.inventory.GetItems()
}

// Opened returns the container that the player has open, or nil.
func (c *Client) Opened() *protocol.Contents {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.private.opened
}

// Chat returns the latest lines, oldest first.
func (c *Client) Chat() []Line {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.private.chat
}

// Report returns the latest state of streaming, or nil before [Client.Observe]
// has brought one.
func (c *Client) Report() *protocol.Report {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.private.report
}

func (p *private) setContents(contents *protocol.Contents, avatar ref.Num) {
	switch ref.Num(contents.Container) {
	case 0:
		p.opened = nil
	case avatar:
		p.inventory = contents
	default:
		p.opened = contents
	}
}

func (p *private) hear(chat *protocol.Chat) {
	p.chat = appendLatest(p.chat, Line{chat, time.Now()}, chatLines)
}
