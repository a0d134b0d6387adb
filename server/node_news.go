package server

import (
	"context"
	"errors"
	"time"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/store"
)

// nodeMessages has a value of each of this package's types that goes from node to node.
func nodeMessages() []any {
	return []any{&summons{}, &summoned{}, codeNews{}, turnOutNews{}, rulingNews{}}
}

// codeNews says that a character has a new one-time code, or with no letters none.
type codeNews struct{ key, letters string }

// turnOutNews ends the logins of a name.
type turnOutNews struct {
	name givenName
	// characters spares guests.
	characters, final bool
	why               string
}

// rulingNews says that the rulings have changed.
type rulingNews struct{}

// spread has every other node [Server.hear] something. Any goroutine may call it.
func (s *Server) spread(news any) {
	if s.node != nil {
		s.post(nil, func() { s.world.Broadcast(news) })
	}
}

// hear runs between ticks. A note is for every player.
func (s *Server) hear(news any) {
	switch n := news.(type) {
	case *protocol.Note:
		s.hall.broadcast(n)
	case world.Loss:
		s.hall.losses = append(s.hall.losses, s.world.Now())
	case codeNews:
		s.accounts.codes.set(n.key, n.letters)
	case turnOutNews:
		s.turnOut(n.judge)
	case rulingNews:
		s.serving.Go(func() {
			if _, err := s.accounts.enforce(s.ctx); err != nil && s.Running() {
				s.log.Error("cannot apply another node's ruling to those who are online here", "error", err)
			}
		})
	}
}

// tellEveryone sends a note to the players of every node. It runs between ticks.
func (s *Server) tellEveryone(note *protocol.Note) {
	s.hall.broadcast(note)
	s.world.Broadcast(note)
}

func turningOut(name givenName, characters bool, why error) turnOutNews {
	_, isFinal := errors.AsType[final](why)
	return turnOutNews{name, characters, isFinal, why.Error()}
}

// judge is for [Server.turnOut].
func (n turnOutNews) judge(c *connection) error {
	switch {
	case !n.name.matches(c) || n.characters && c.guest:
		return nil
	case n.final:
		return finalf("%s", n.why)
	}
	return errors.New(n.why)
}

// distant returns the players of other nodes who have a name. It runs between ticks.
func (s *Server) distant(name givenName) (found []world.Distant) {
	for d := range s.world.Distant {
		if theirs, err := parseName(d.Name); err == nil && theirs.key == name.key && (theirs.guest || !name.guest) {
			found = append(found, d)
		}
	}
	return found
}

// nameRetry is how long a node waits for another to be done with a name.
const nameRetry = 50 * time.Millisecond

// ownName keeps every other node from reading or writing a character until release is called,
// which it must be even after an error.
func ownName(ctx context.Context, save *store.Store, key string) (release func(), err error) {
	self, key := save.Member().Node, "name "+key
	if self == 0 {
		return func() {}, nil
	}
	release = func() {
		var b store.Batch
		b.Ledger.Release(key)
		save.Submit(b)
	}
	ctx, cancel := context.WithTimeout(ctx, joinTime)
	defer cancel()
	for {
		if award, err := save.Acquire(ctx, store.NewBid(key)); err != nil || award.Node == self {
			return release, err
		}
		select {
		case <-time.After(nameRetry):
		case <-ctx.Done():
			return release, ctx.Err()
		}
	}
}

// Client implements [world.Client].
func (c *connection) Client() uint64 { return c.client }

// rivalled reports whether another running game has the connection's character.
func (c *connection) rivalled() bool {
	w := c.server.world
	if v, online := w.Viewer(c.avatar); online {
		return v.Player.(*connection).client != c.client
	}
	d, online := w.DistantPlayer(c.avatar)
	return online && d.Client != c.client
}
