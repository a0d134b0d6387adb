package server

import (
	"errors"

	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

// How often one player can chat, list players, ask for a code or send a texture.
const (
	costlyPerSecond = 2
	costlyBurst     = 10
)

var (
	errNotOperator = errors.New("only an operator can do that")
	errNoSandbox   = errors.New("teleporting needs an operator, or a server started with --sandbox")
	errGuestCode   = errors.New("a visitor has no character to take to another device")
	errTooOften    = errors.New("not so fast: wait a moment")
	errNotInWorld  = errors.New("you are not in the world yet")
)

// handle acts on a request from a client that has logged in. An error ends the
// connection.
func (c *connection) handle(request *protocol.Request) error {
	switch r := request.Kind.(type) {
	case *protocol.Request_Ping:
		c.pong(r.Ping)
	case *protocol.Request_Intent:
		return c.steer(r.Intent)
	case *protocol.Request_Inspect:
		return c.inspect(r.Inspect)
	case *protocol.Request_Fetch:
		return c.fetch(r.Fetch)
	case *protocol.Request_Download:
		return c.download(r.Download)
	case *protocol.Request_Action:
		if err := c.act(r.Action); err != nil {
			c.send(protocol.NewResult(r.Action.Id, err).Note())
		}
	default:
		return finalf("that is not a request that this server knows")
	}
	return nil
}

func (c *connection) steer(i *protocol.Intent) error {
	m := &systems.Steer{
		Avatar: c.avatar, Arrival: i.Arrival, From: tick.Tick(i.Tick),
		Intent: motion.Intent{Velocity: motion.Velocity{X: i.X, Y: i.Y}, Fly: i.Fly},
	}
	switch {
	case i.Fly && !c.unbound():
		return finalf("flying needs an operator, or a server started with --sandbox")
	case !m.Intent.Legal():
		return finalf("that is faster than anyone can move")
	}
	c.server.post(c, func() {
		if c.seated() {
			c.server.world.Send(world.ToAvatar(c.avatar), m)
		}
	})
	return nil
}

// act starts an action, or says why not. What is not the server's own business
// goes to the avatar's region.
func (c *connection) act(action *protocol.Action) error {
	if err := c.permit(action); err != nil {
		return err
	}
	s, result := c.server, &protocol.Result{Id: action.Id}
	switch a := action.Kind.(type) {
	case *protocol.Action_Say:
		return c.say(a.Say, result)
	case *protocol.Action_Search:
		return c.search(a.Search.Text, result)
	case *protocol.Action_NewCode:
		result.Code = s.accounts.codes.issue(c.key)
		c.send(result.Note())
	case *protocol.Action_Who:
		c.onTick(result, func() error {
			result.Names, result.More = s.names()
			return nil
		})
	case *protocol.Action_Observe:
		c.onTick(result, func() error {
			if delete(s.hall.observers, c); a.Observe.On {
				s.hall.observers[c] = s.hall.now
			}
			return nil
		})
	case *protocol.Action_SetBudget:
		c.onTick(result, func() error { return s.world.SetBudget(a.SetBudget.Bytes) })
	default:
		s.post(c, func() {
			if c.seated() {
				c.asked(action.Id)
				s.world.Send(world.ToAvatar(c.avatar), &systems.Act{Avatar: c.avatar, Action: action})
			} else {
				c.send(protocol.NewResult(action.Id, errNotInWorld).Note())
			}
		})
	}
	return nil
}

func (c *connection) permit(action *protocol.Action) error {
	if c.guest && action.GetNewCode() != nil {
		return errGuestCode
	}
	switch action.Kind.(type) {
	case *protocol.Action_Teleport:
		if !c.unbound() {
			return errNoSandbox
		}
	case *protocol.Action_Search, *protocol.Action_SetBudget:
		if !c.operator {
			return errNotOperator
		}
	case *protocol.Action_Say, *protocol.Action_Who, *protocol.Action_NewCode, *protocol.Action_Observe, *protocol.Action_Retexture:
		if !c.solo && !c.costly.Allow() {
			return errTooOften
		}
	}
	return nil
}

// onTick does an action between ticks, and answers with result or the error.
func (c *connection) onTick(result *protocol.Result, do func() error) {
	c.server.post(c, func() {
		err := errNotInWorld
		if c.seated() {
			err = do()
		}
		if err != nil {
			result = protocol.NewResult(result.Id, err)
		}
		c.Tell(result.Note())
	})
}
