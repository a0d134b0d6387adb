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
	character, err := s.accounts.authenticate(s.ctx, applicant{hello, c.peer, c.solo})
	if _, isFinal := errors.AsType[final](err); isFinal || errors.Is(err, errTooManyLogins) {
		return err
	} else if err != nil {
		return s.explain(err)
	}
	c.avatar, c.name, c.key, c.operator = character.Ref, character.Name, character.Key, character.Operator || c.solo
	s.post(c, func() { s.world.Enter(c.avatar, c) })
	return nil
}

// explain logs an error from the save, and returns one that is fit for a player.
func (s *Server) explain(err error) error {
	switch {
	case s.ctx.Err() != nil:
		return world.ErrClosed
	case s.world.Store().Failing() != nil:
		return world.ErrCannotSave
	}
	s.log.Error("cannot use the save", "error", err)
	return errInternal
}
