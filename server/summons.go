package server

import (
	"context"
	"errors"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// Entrance returns where a visitor to a space arrives: outdoors, the start.
func (s *Server) Entrance(space grid.Space) grid.Spot {
	if space == grid.Exterior {
		return s.world.Generator().Start()
	}
	described, _ := s.world.Generator().Space(space)
	return grid.Spot{Space: space, Pos: described.Entrance}
}

// SpaceName returns the name of a space in the form that [grid.ParseSpace] reads.
func (s *Server) SpaceName(space grid.Space) string { return s.world.SpaceName(space) }

// Teleport moves a player to the free ground nearest to a spot, and waits until
// that is saved.
func (s *Server) Teleport(ctx context.Context, name string, to grid.Spot) error {
	v, err := s.online(name)
	if err != nil {
		return err
	}
	outcome := make(chan error, 1)
	m := &summons{avatar: v.Avatar, to: to}
	err = s.Do(func(w *world.World) {
		s.hall.summoned++
		m.number, s.hall.summonses[s.hall.summoned] = s.hall.summoned, outcome
		w.Send(world.ToAvatar(v.Avatar), m)
	})
	if err != nil {
		return err
	}
	defer s.post(nil, func() { delete(s.hall.summonses, m.number) })
	ctx, cancel := context.WithTimeoutCause(ctx, groundTime, errors.New("the player did not arrive, and may have left"))
	defer cancel()
	select {
	case err := <-outcome:
		return err
	case <-s.halted:
		return world.ErrClosed
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// summons is an operator's teleport, on its way to the avatar's region.
type summons struct {
	avatar ref.Num
	to     grid.Spot
	number uint64
}

// Deliver implements [world.Message].
func (m *summons) Deliver(r *world.Region) {
	if avatar := r.Instance(m.avatar); avatar != nil {
		r.Teleport(avatar, m.to, &summoned{to: avatar.Caller(), number: m.number})
	}
}

// summoned is how a summons has ended. It goes to the player's connection, as a note would.
type summoned struct {
	to     world.Caller
	number uint64
	err    error
}

// Arrived implements [world.Outcome].
func (m *summoned) Arrived(r *world.Region, err error) {
	r.Confirm(m.to, &summoned{m.to, m.number, err})
}

func (h *hall) conclude(m *summoned) {
	if outcome := h.summonses[m.number]; outcome != nil {
		delete(h.summonses, m.number)
		outcome <- m.err
	}
}
