package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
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
	*Register
	world             *world.World
	codes             codes
	logins, newcomers *limiters
}

func newAccounts(s *Server) *accounts {
	a := &accounts{
		Register: NewRegister(s.world.Store()), world: s.world,
		logins: newLimiters(loginsPerSecond, loginBurst), newcomers: newLimiters(rate.Every(newcomerEvery), newcomerBurst),
	}
	a.turnOut, a.spread, a.codes.spread = s.turnOut, s.spread, s.spread
	return a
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
		if !who.solo {
			if err := a.judge(ctx, suspect{key: key, peer: who.peer, established: exists, operator: c.Operator}); err != nil {
				return err
			}
		}
		if exists {
			return a.recognise(ctx, c, who)
		}
		c.Name = name
		return a.enrol(ctx, c, who)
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
	return a.write(ctx, c)
}

func (a *accounts) enrol(ctx context.Context, c *store.Character, who applicant) error {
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
	return a.world.NewCharacter(ctx, c, who.Costume.Wanted())
}

// NewCode returns a one-time code that brings a character to another device.
func (s *Server) NewCode(ctx context.Context, name string) (code string, err error) {
	err = s.accounts.withExisting(ctx, name, func(c *store.Character) error {
		code = s.accounts.codes.issue(c.Key)
		return nil
	})
	return code, err
}
