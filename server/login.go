package server

import (
	"errors"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
)

// logIn proves who the client is, and asks the world to bring its character in.
func (c *connection) logIn(hello *protocol.Hello) error {
	if hello.Version != protocol.Version {
		behind := "your game"
		if hello.Version > protocol.Version {
			behind = "the server"
		}
		return finalf("this server speaks protocol version %d and your game speaks %d: update %s",
			protocol.Version, hello.Version, behind)
	}
	s := c.server
	if hello.Guest {
		return c.visit(applicant{hello, c.peer, c.solo})
	}
	character, err := s.accounts.authenticate(s.ctx, applicant{hello, c.peer, c.solo}, func(key string) { c.claim(key, false) })
	if err != nil {
		return s.explain(err)
	}
	c.avatar, c.name, c.operator, c.client = character.Ref, character.Name, character.Operator || c.solo, hello.Client
	s.post(c, func() {
		// A game that is only coming back must not turn out one that was started since.
		if hello.Resuming && c.rivalled() {
			c.refuse(world.ErrReplaced)
			return
		}
		s.world.Enter(c.avatar, c)
	})
	return nil
}

// claim shows whom the connection is logging in as to [Server.turnOut].
func (c *connection) claim(key string, guest bool) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	c.key, c.guest = key, guest
}

// visit lets a guest in under a name that no character can have.
func (c *connection) visit(who applicant) error {
	s := c.server
	name, key, err := protocol.CleanName(who.Name)
	switch {
	case !s.config.Guests:
		return finalf("this server does not let guests in: join as a character, or ask its operator for --guests")
	case err != nil:
		return final{err}
	case !who.invited():
		return errUninvited
	case !s.accounts.logins.allow(c.peer):
		return errTooManyLogins
	}
	c.claim(key, true)
	if err := s.accounts.judge(s.ctx, suspect{key: key, peer: c.peer, guest: true}); err != nil {
		return s.explain(err)
	}
	c.name = name + guestSuffix
	visitor, err := s.world.NewVisitor(c.name)
	if err != nil {
		return s.explain(err)
	}
	c.avatar = visitor.Avatar()
	s.post(c, func() { s.world.Visit(visitor, c) })
	return nil
}

// explain logs an error from the save, and returns one that is fit for a player. A
// refusal is that already.
func (s *Server) explain(err error) error {
	switch _, isFinal := errors.AsType[final](err); {
	case isFinal || errors.Is(err, errTooManyLogins):
		return err
	case s.ctx.Err() != nil:
		return world.ErrClosed
	case s.world.Store().Failing() != nil || s.node != nil && s.node.Trouble() != nil:
		return world.ErrCannotSave
	}
	s.log.Error("cannot use the save", "error", err)
	return errInternal
}
