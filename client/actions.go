package client

import (
	"context"
	"slices"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// Outcome is how an action ended.
type Outcome struct {
	// Result is nil if the connection was lost.
	Result *protocol.Result
	// Err is nil once the server has confirmed the action, which then survives
	// any crash. Otherwise it is a [Refusal] or [ErrDisconnected].
	Err error
}

// Pending delivers the outcome of an action, once.
type Pending <-chan Outcome

// Wait returns the outcome.
func (p Pending) Wait(ctx context.Context) (*protocol.Result, error) {
	select {
	case o := <-p:
		return o.Result, o.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Move puts count of an item, or all if count is zero, into a container or
// another avatar's hands, or on the ground if to is zero.
func (c *Client) Move(item ref.Num, count int, to ref.Num) Pending {
	move := &protocol.Move{Item: uint64(item), Count: uint32(count), To: uint64(to)}
	if opened := c.Opened(); slices.ContainsFunc(opened.GetItems(), func(i *protocol.Item) bool { return i.Ref == move.Item }) {
		move.From = opened.Container
	}
	return c.Act(&protocol.Action{Kind: &protocol.Action_Move{Move: move}})
}

// Take moves all of an item into the inventory.
func (c *Client) Take(item ref.Num) Pending {
	return c.Move(item, 0, ref.Num(c.Status().Welcome.GetAvatar()))
}

// Split makes a new stack of count beside a stack in the inventory.
func (c *Client) Split(item ref.Num, count int) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Split{Split: &protocol.Split{Item: uint64(item), Count: uint32(count)}}})
}

// Use does what a thing in reach is for, or runs the script of one that is held.
func (c *Client) Use(target ref.Num) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Use{Use: &protocol.Use{Target: uint64(target)}}})
}

// CloseContainer shuts the open container.
func (c *Client) CloseContainer() Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Close{Close: &protocol.Close{}}})
}

// Rename gives a nameless creature a name.
func (c *Client) Rename(target ref.Num, name string) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Rename{Rename: &protocol.Rename{Target: uint64(target), Name: name}}})
}

// Teleport goes to the free ground nearest to a spot.
func (c *Client) Teleport(to grid.Spot) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Teleport{Teleport: &protocol.Teleport{Space: uint64(to.Space), X: to.Pos.X, Y: to.Pos.Y}}})
}

// Visit teleports to the entrance of a space.
func (c *Client) Visit(space grid.Space) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Teleport{Teleport: &protocol.Teleport{Space: uint64(space), Entrance: true}}})
}

// Say speaks to those near, or to everyone.
func (c *Client) Say(text string, global bool) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Say{Say: &protocol.Say{Text: text, Global: global}}})
}

// Who asks for the names of those online.
func (c *Client) Who() Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Who{Who: &protocol.Who{}}})
}

// Observe starts or stops the updates of [Client.Report], until the next login.
func (c *Client) Observe(on bool) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Observe{Observe: &protocol.Observe{On: on}}})
}

// SetBudget changes the server's memory budget. It is for operators.
func (c *Client) SetBudget(bytes int64) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_SetBudget{SetBudget: &protocol.SetBudget{Bytes: bytes}}})
}

// Search finds instances, loaded or not. It is for operators.
func (c *Client) Search(text string) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Search{Search: &protocol.Search{Text: text}}})
}

// NewCode asks for a one-time code that logs in to this character elsewhere.
func (c *Client) NewCode() Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_NewCode{NewCode: &protocol.NewCode{}}})
}

// Act numbers an action and sends it. It never waits.
func (c *Client) Act(action *protocol.Action) Pending {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.act(action)
}

func refused(why string) Pending {
	outcome := make(chan Outcome, 1)
	outcome <- Outcome{Err: Refusal(why)}
	return outcome
}

func (c *Client) act(action *protocol.Action) Pending {
	outcome := make(chan Outcome, 1)
	switch {
	case c.link == nil:
		outcome <- Outcome{Err: ErrDisconnected}
	case action.SizeVT() > protocol.MaxRequestBytes-64:
		return refused("that is too long to send")
	default:
		action.Id = c.actions.add(outcome)
		c.link.send(&protocol.Request{Kind: &protocol.Request_Action{Action: action}})
	}
	return outcome
}

// actions are those that await an answer.
type actions struct {
	lastID  uint32
	waiting map[uint32]chan<- Outcome
}

func (a *actions) add(outcome chan<- Outcome) uint32 {
	if a.waiting == nil {
		a.waiting = map[uint32]chan<- Outcome{}
	}
	a.lastID++
	a.waiting[a.lastID] = outcome
	return a.lastID
}

func (a *actions) answer(result *protocol.Result) {
	outcome, ok := a.waiting[result.Id]
	if !ok {
		return
	}
	delete(a.waiting, result.Id)
	if result.Error != "" {
		outcome <- Outcome{result, Refusal(result.Error)}
	} else {
		outcome <- Outcome{Result: result}
	}
}

func (a *actions) abandon() {
	for _, outcome := range a.waiting {
		outcome <- Outcome{Err: ErrDisconnected}
	}
	a.waiting = nil
}
