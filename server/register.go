package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/maphash"
	"time"

	"github.com/farfield-engine/farfield/world/store"
)

// ErrNoCharacter means that nobody has the name that an operator gave.
var ErrNoCharacter = errors.New("there is no such character")

// ErrDeferred means that an operator's decision is queued behind writes that are failing.
var ErrDeferred = errors.New("a running server will do that once it can save again")

// Register is a save's characters, and who may play them. Any goroutine may use it.
type Register struct {
	save *store.Store
	// turnOut is [Server.turnOut], if a server runs the save.
	turnOut func(judge func(*connection) error) int
	// spread is [Server.spread], likewise.
	spread func(news any)
	// turns make everything that is done to one name happen in order.
	turns [64]chan struct{}
	seed  maphash.Seed
}

// NewRegister returns the register of a save that no server is running.
func NewRegister(save *store.Store) *Register {
	r := &Register{save: save, seed: maphash.MakeSeed(), turnOut: func(func(*connection) error) int { return 0 }, spread: func(any) {}}
	for i := range r.turns {
		r.turns[i] = make(chan struct{}, 1)
	}
	return r
}

// Register returns the running save's register. Changes to it take hold at once.
func (s *Server) Register() *Register { return s.accounts.Register }

// Meta describes the world whose register this is.
func (r *Register) Meta() store.Meta { return r.save.Meta() }

// withCharacter calls f with the character that has a key, or with just the key if
// there is none. Nothing else reads or writes that character meanwhile.
func (r *Register) withCharacter(ctx context.Context, key string, f func(c *store.Character, exists bool) error) error {
	turn := r.turns[maphash.String(r.seed, key)%uint64(len(r.turns))]
	turn <- struct{}{}
	defer func() { <-turn }()
	release, err := ownName(ctx, r.save, key)
	defer release()
	if err != nil {
		return err
	}
	// A claim to the name may still be queued, from a time when writes failed.
	if err := r.save.Wait(ctx, r.save.Submitted()); err != nil {
		return err
	}
	c, exists, err := r.save.Character(ctx, key)
	if err != nil {
		return err
	}
	c.Key = key
	return f(&c, exists)
}

func (r *Register) withExisting(ctx context.Context, name string, f func(*store.Character) error) error {
	missing := fmt.Errorf("%w as %.40q: they must join once first", ErrNoCharacter, name)
	named, err := parseName(name)
	if err != nil || named.guest {
		return missing
	}
	return r.withCharacter(ctx, named.key, func(c *store.Character, exists bool) error {
		if !exists {
			return missing
		}
		return f(c)
	})
}

func batchOf(c *store.Character) store.Batch { return store.Batch{Characters: []store.Character{*c}} }

func (r *Register) write(ctx context.Context, c *store.Character) error {
	return r.save.Wait(ctx, r.save.Submit(batchOf(c)))
}

// decide commits an operator's decision, and then has enforce turn out whom it concerns.
// What is queued will be saved, so that follows even if the operator has stopped
// waiting, or writes are failing for now.
func (r *Register) decide(ctx context.Context, b store.Batch, enforce func(context.Context) (int, error)) (turnedOut int, err error) {
	ctx, seq := context.WithoutCancel(ctx), r.save.Submit(b)
	failure := r.save.Wait(ctx, seq)
	if failure == nil {
		return enforce(ctx)
	}
	go func() {
		for err := failure; !errors.Is(err, store.ErrClosed); time.Sleep(time.Second) {
			if err = r.save.Wait(ctx, seq); err == nil {
				_, _ = enforce(ctx) // Nobody is left to tell, and each login is judged anyway.
				return
			}
		}
	}()
	return 0, fmt.Errorf("%w: %w", ErrDeferred, failure)
}

// amend changes a character, and ends its login for a reason.
func (r *Register) amend(ctx context.Context, name string, why error, change func(*store.Character)) error {
	return r.withExisting(ctx, name, func(c *store.Character) error {
		change(c)
		news := turningOut(givenName{key: c.Key}, true, why)
		_, err := r.decide(ctx, batchOf(c), func(context.Context) (int, error) {
			r.spread(news)
			return r.turnOut(news.judge), nil
		})
		return err
	})
}

// SetOperator makes a character an operator for good, or an ordinary player. If
// they are online their game logs in again.
func (r *Register) SetOperator(ctx context.Context, name string, operator bool) error {
	why := errors.New("your rights on this server have changed")
	return r.amend(ctx, name, why, func(c *store.Character) { c.Operator = operator })
}

// Reclaim takes a character from every device that could play it. Only a code
// brings it to one again.
func (r *Register) Reclaim(ctx context.Context, name string) error {
	why := finalf("an operator has reclaimed this name: ask them for a one-time code if it is yours")
	// With no token at all it would go to the first login from this machine.
	return r.amend(ctx, name, why, func(c *store.Character) { c.TokenHashes = [][]byte{tokenHash([]byte(rand.Text()))} })
}
