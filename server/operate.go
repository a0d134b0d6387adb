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
	// Node is set for a player of another node of a cluster, of whom only the name is known.
	Node string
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
		w.Distant(func(d world.Distant) bool {
			players = append(players, Player{Name: d.Name, Node: nodeName(d.Home)})
			return spend(playerCost)
		})
	})
	return players, err
}

// Player returns the player who has a name, in any of its spellings.
func (s *Server) Player(name string) (Player, error) {
	v, err := s.online(name)
	return playerOf(v), err
}

// SpotOf returns where the player who has a name is, on any node of a cluster.
func (s *Server) SpotOf(ctx context.Context, name string) (grid.Spot, error) {
	v, err := s.online(name)
	far, distant := errors.AsType[distantError](err)
	if !distant {
		return v.Spot, err
	}
	located := make(chan world.Location, 1)
	s.post(nil, func() { s.world.Locate(far.Avatar, func(at world.Location, _ error) { located <- at }) })
	select {
	case at := <-located:
		if at.Standing != world.Live {
			return grid.Spot{}, notOnline(name)
		}
		return at.Spot, nil
	case <-s.halted:
		return grid.Spot{}, world.ErrClosed
	case <-ctx.Done():
		return grid.Spot{}, ctx.Err()
	}
}

// distantError refuses a command that needs a player's connection, which another node has.
type distantError world.Distant

func (e distantError) Error() string {
	return fmt.Sprintf("%s is connected to %s: give the command there", e.Name, nodeName(e.Home))
}

// online prefers a character to a guest of the same name.
func (s *Server) online(name string) (found world.Viewer, err error) {
	named, err := parseName(name)
	if err != nil {
		return found, err
	}
	var distant []world.Distant
	err = s.Do(func(w *world.World) {
		distant = s.distant(named)
		for c := range s.hall.players {
			if named.matches(c) && (found.Player == nil || !c.guest) {
				found, _ = w.Viewer(c.avatar)
			}
		}
	})
	switch {
	case err != nil || found.Player != nil:
	case len(distant) > 0:
		err = distantError(distant[0])
	default:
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
	news := turningOut(named, false, finalf("an operator has sent you off this server%s", because(reason)))
	kicked := s.turnOut(news.judge)
	if s.node != nil {
		s.spread(news)
		err = s.Do(func(*world.World) { kicked += len(s.distant(named)) })
	}
	if err == nil && kicked == 0 {
		err = notOnline(name)
	}
	return kicked, err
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
		s.tellEveryone(&protocol.Note{Kind: &protocol.Note_Chat{Chat: &protocol.Chat{From: announcer, Text: text, Global: true}}})
		players = len(s.hall.players)
		for range s.world.Distant {
			players++
		}
	})
	return players, err
}

// awaitSaved waits until every change so far is committed.
func (s *Server) awaitSaved(ctx context.Context) error {
	// What was changed between two ticks is submitted by the next.
	if err := s.Do(func(*world.World) {}); err != nil {
		return err
	}
	save := s.world.Store()
	return save.Wait(ctx, save.Submitted())
}
