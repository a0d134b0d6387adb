package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/store"
)

// Limits for each address that is not exempt.
const (
	loginsPerSecond = 2
	loginBurst      = 128
	newcomerEvery   = 5 * time.Minute
	newcomerBurst   = 32
	// maxDevices is how many tokens a character has. Another displaces the oldest.
	maxDevices = 8
)

var errTooManyLogins = errors.New("there have been too many logins from your address: wait a moment")

// accounts decides who may play which character.
type accounts struct {
	world             *world.World
	codes             codes
	logins, newcomers *limiters
	// turns make everything that is done to one name happen in order.
	turns [64]chan struct{}
	seed  maphash.Seed
}

func newAccounts(w *world.World) *accounts {
	a := &accounts{
		world: w, seed: maphash.MakeSeed(),
		logins: newLimiters(loginsPerSecond, loginBurst), newcomers: newLimiters(rate.Every(newcomerEvery), newcomerBurst),
	}
	for i := range a.turns {
		a.turns[i] = make(chan struct{}, 1)
	}
	return a
}

// withCharacter calls f with the character that has a key, or with just the key if
// there is none. Nothing else reads or writes that character meanwhile.
func (a *accounts) withCharacter(ctx context.Context, key string, f func(c *store.Character, exists bool) error) error {
	turn := a.turns[maphash.String(a.seed, key)%uint64(len(a.turns))]
	turn <- struct{}{}
	defer func() { <-turn }()
	// A claim to the name may still be queued, from a time when writes failed.
	save := a.world.Store()
	if err := save.Wait(ctx, save.Submitted()); err != nil {
		return err
	}
	c, exists, err := save.Character(ctx, key)
	if err != nil {
		return err
	}
	c.Key = key
	return f(&c, exists)
}

func (a *accounts) save(ctx context.Context, c *store.Character) error {
	save := a.world.Store()
	return save.Wait(ctx, save.Submit(store.Batch{Characters: []store.Character{*c}}))
}

// applicant is someone who asks to log in.
type applicant struct {
	*protocol.Hello
	peer gate.Peer
	solo bool
}

var errUninvited = finalf("a newcomer needs an invitation: ask the operator for the whole join address")

func (a applicant) invited() bool {
	return a.peer.Invitation == "" || same([]byte(a.peer.Invitation), []byte(a.Invitation))
}

// authenticate returns the character that an applicant may play, and makes it if
// the name is free. It calls claim before anything else can be done to the name.
func (a *accounts) authenticate(ctx context.Context, who applicant, claim func(key string)) (character store.Character, err error) {
	name, key, err := protocol.CleanName(who.Name)
	switch {
	case err != nil:
		return character, final{err}
	case !who.solo && (len(who.Token) < protocol.MinTokenBytes || len(who.Token) > protocol.MaxTokenBytes):
		return character, finalf("a token is %d to %d bytes", protocol.MinTokenBytes, protocol.MaxTokenBytes)
	case !a.logins.allow(who.peer):
		return character, errTooManyLogins
	}
	err = a.withCharacter(ctx, key, func(c *store.Character, exists bool) error {
		defer func() { character = *c }()
		claim(key)
		if exists {
			return a.recognise(ctx, c, who)
		}
		c.Name = name
		return a.register(ctx, c, who)
	})
	return character, err
}

// tokenHash needs no salt or stretching, because a token is random.
func tokenHash(token []byte) []byte {
	hash := sha256.Sum256(token)
	return hash[:]
}

func same(a, b []byte) bool { return subtle.ConstantTimeCompare(a, b) == 1 }

func (a *accounts) recognise(ctx context.Context, c *store.Character, who applicant) error {
	hash := tokenHash(who.Token)
	switch {
	case who.solo || slices.ContainsFunc(c.TokenHashes, func(known []byte) bool { return same(known, hash) }):
		return nil
	case who.Code != "":
		if !a.codes.redeem(c.Key, who.Code) {
			return finalf("that code is wrong, used or more than %v old: ask for a new one", codeLife)
		}
	case len(c.TokenHashes) > 0 || !who.peer.Exempt:
		// A character from solo play has no token, and belongs to this machine.
		return finalf("the name %s is taken: choose another, or bring it here with a one-time code", c.Name)
	}
	c.TokenHashes = append(c.TokenHashes[max(len(c.TokenHashes)+1-maxDevices, 0):], hash)
	return a.save(ctx, c)
}

func (a *accounts) register(ctx context.Context, c *store.Character, who applicant) error {
	switch {
	case who.Code != "":
		return finalf("nobody here is called %s, so the code is not for that name: check the spelling", c.Name)
	case !who.invited():
		return errUninvited
	case !a.newcomers.allow(who.peer):
		return finalf("too many characters have been made from your address: try again in %v", newcomerEvery)
	}
	if !who.solo {
		c.TokenHashes = [][]byte{tokenHash(who.Token)}
	}
	return a.world.NewCharacter(ctx, c)
}

// ErrNoCharacter means that nobody has the name that an operator gave.
var ErrNoCharacter = errors.New("there is no such character")

func (a *accounts) withExisting(ctx context.Context, name string, f func(*store.Character) error) error {
	missing := fmt.Errorf("%w as %q: they must join once first", ErrNoCharacter, name)
	_, key, err := protocol.CleanName(name)
	if err != nil {
		return missing
	}
	return a.withCharacter(ctx, key, func(c *store.Character, exists bool) error {
		if !exists {
			return missing
		}
		return f(c)
	})
}

// NewCode returns a one-time code that brings a character to another device.
func (s *Server) NewCode(ctx context.Context, name string) (code string, err error) {
	err = s.accounts.withExisting(ctx, name, func(c *store.Character) error {
		code = s.accounts.codes.issue(c.Key)
		return nil
	})
	return code, err
}

var errRightsChanged = errors.New("your rights on this server have changed")

// SetOperator makes a character an operator for good, or an ordinary player. If
// they are online their game logs in again.
func (s *Server) SetOperator(ctx context.Context, name string, operator bool) error {
	return s.accounts.withExisting(ctx, name, func(c *store.Character) error {
		c.Operator = operator
		if err := s.accounts.save(ctx, c); err != nil {
			return err
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		for conn := range s.open {
			if conn.key == c.Key {
				conn.refuse(errRightsChanged)
			}
		}
		return nil
	})
}
