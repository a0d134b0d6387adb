package server

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// groundTime is how long an operator waits for ground to load.
const groundTime = 20 * time.Second

// announcer is a name that no player can have.
const announcer = "[Server]"

// Player is someone in the world.
type Player struct {
	Name            string
	Spot            grid.Spot
	Address         netip.Addr
	Operator, Guest bool
}

func playerOf(v world.Viewer) Player {
	p := Player{Name: v.Name, Spot: v.Spot}
	if c, ok := v.Player.(*connection); ok {
		p.Address, p.Operator, p.Guest = c.peer.Addr, c.operator, c.guest
	}
	return p
}

// Players lists who is in the world, in no order.
func (s *Server) Players(ctx context.Context) (players []Player, err error) {
	err = s.inSlices(ctx, func(w *world.World, spend func(int) bool) {
		for v := range w.Viewers() {
			if players = append(players, playerOf(v)); !spend(playerCost) {
				return
			}
		}
	})
	return players, err
}

// Player returns the player who has a name, in any of its spellings.
func (s *Server) Player(name string) (Player, error) {
	v, err := s.online(name)
	return playerOf(v), err
}

// online prefers a character to a guest of the same name.
func (s *Server) online(name string) (found world.Viewer, err error) {
	named, err := parseName(name)
	if err != nil {
		return found, err
	}
	err = s.Do(func(w *world.World) {
		for c := range s.hall.players {
			if named.matches(c) && (found.Player == nil || !c.guest) {
				found, _ = w.Viewer(c.avatar)
			}
		}
	})
	if err == nil && found.Player == nil {
		err = notOnline(name)
	}
	return found, err
}

func notOnline(name string) error { return fmt.Errorf("nobody called %q is online", name) }

// Kick ends the connection of whoever has a name, and returns how many there were,
// since guests can share one. They may come back, but their games will not by
// themselves.
func (s *Server) Kick(name, reason string) (int, error) {
	named, err := parseName(name)
	if err == nil {
		reason, err = cleanReason(reason)
	}
	if err != nil {
		return 0, err
	}
	why := finalf("an operator has sent you off this server%s", because(reason))
	if kicked := s.turnOut(named.refusal(why)); kicked > 0 {
		return kicked, nil
	}
	return 0, notOnline(name)
}

// turnOut ends each login that judge has an error for, and returns how many.
func (s *Server) turnOut(judge func(*connection) error) (count int) {
	// Judging takes too long to be done under a lock that the tick needs. A claim
	// never changes once it is made.
	s.mu.Lock()
	claimants := make([]*connection, 0, len(s.open))
	for c := range s.open {
		if c.key != "" {
			claimants = append(claimants, c)
		}
	}
	s.mu.Unlock()
	for _, c := range claimants {
		if why := judge(c); why != nil {
			c.refuse(why)
			count++
		}
	}
	return count
}

// Announce sends a line of chat to every player, and returns how many they are.
func (s *Server) Announce(text string) (players int, err error) {
	if text, err = protocol.CleanChat(text); err != nil {
		return 0, err
	}
	err = s.Do(func(*world.World) {
		s.hall.broadcast(&protocol.Note{Kind: &protocol.Note_Chat{Chat: &protocol.Chat{From: announcer, Text: text, Global: true}}})
		players = len(s.hall.players)
	})
	return players, err
}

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
	avatar := v.Player.(*connection).avatar
	if err := s.Do(func(w *world.World) { w.Send(world.ToAvatar(avatar), &summons{avatar, to, outcome}) }); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, groundTime, errors.New("the player did not arrive, and may have left"))
	defer cancel()
	select {
	case err := <-outcome:
		if err != nil {
			return err
		}
		return s.awaitSaved(ctx)
	case <-s.halted:
		return world.ErrClosed
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// summons is an operator's teleport, on its way to the avatar's region.
type summons struct {
	avatar  ref.Num
	to      grid.Spot
	outcome chan<- error
}

// Deliver implements [world.Message].
func (m *summons) Deliver(r *world.Region) {
	if avatar := r.Instance(m.avatar); avatar != nil {
		r.Teleport(avatar, m.to, m)
	} else {
		m.outcome <- world.ErrBusy
	}
}

// Arrived implements [world.Outcome].
func (m *summons) Arrived(_ *world.Region, err error) { m.outcome <- err }

// awaitSaved waits until every change so far is committed.
func (s *Server) awaitSaved(ctx context.Context) error {
	// What was changed between two ticks is submitted by the next.
	if err := s.Do(func(*world.World) {}); err != nil {
		return err
	}
	save := s.world.Store()
	return save.Wait(ctx, save.Submitted())
}
