package server

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/world/store"
)

// suspect is whom rulings are applied to.
type suspect struct {
	key  string
	peer gate.Peer
	// established says that the name is that of a character which exists.
	established, operator bool
	guest                 bool
}

// verdict returns why rulings keep someone out, or nil.
func verdict(rulings []store.Ruling, who suspect) error {
	listOn, listed, like := false, who.operator, likenesses(who.key)
	for _, r := range rulings {
		switch r.Kind {
		case store.Ban:
			key, guestsOnly := strings.CutSuffix(r.Key, guestSuffix)
			if guestsOnly && !who.guest {
				continue
			}
			if key == who.key {
				return finalf("you are banned from this server%s", because(r.Reason))
			}
			// A character that already has a similar name is somebody else.
			if !who.established && slices.Contains(like[:], r.Likeness) {
				return finalf("that name is too like one that is banned from this server")
			}
		case store.Block:
			if network, err := netip.ParsePrefix(r.Key); err == nil && !who.peer.Exempt && network.Contains(who.peer.Addr) {
				return finalf("your address is blocked from this server%s", because(r.Reason))
			}
		case store.Allowance:
			// A guest can type any name.
			listed = listed || r.Key == who.key && !who.guest
		case store.AllowList:
			listOn = true
		}
	}
	if listOn && !listed {
		return finalf("only characters on this server's allow-list can join: ask its operator to add yours")
	}
	return nil
}

// judge returns the verdict on a login. The connection has claimed its name by now,
// so a ruling that this misses will find it in [Register.enforce].
func (r *Register) judge(ctx context.Context, who suspect) error {
	rulings, err := r.save.RulingsOn(ctx, likenesses(who.key))
	if err != nil {
		return err
	}
	return verdict(rulings, who)
}

// enforce ends the logins that the rulings keep out, and returns how many.
func (r *Register) enforce(ctx context.Context) (int, error) {
	rulings, err := r.save.Rulings(ctx)
	if err != nil {
		return 0, err
	}
	operators, err := r.save.Operators(ctx)
	if err != nil {
		return 0, err
	}
	bearing := map[string][]store.Ruling{}
	for _, ruling := range rulings {
		bearing[ruling.Likeness] = append(bearing[ruling.Likeness], ruling)
	}
	return r.turnOut(func(c *connection) error {
		if c.solo {
			return nil
		}
		like := likenesses(c.key)
		return verdict(slices.Concat(bearing[like[0]], bearing[like[1]], bearing[""]), suspect{
			key: c.key, peer: c.peer, established: !c.guest, guest: c.guest,
			operator: !c.guest && slices.ContainsFunc(operators, func(o store.Character) bool { return o.Key == c.key }),
		})
	}), nil
}

// NewRuling checks what an operator typed. The subject is a name, or for a
// [store.Block] an address or a network, or for a [store.AllowList] ignored.
func NewRuling(kind store.RulingKind, subject, reason string) (r store.Ruling, err error) {
	r = store.Ruling{Kind: kind, Made: time.Now()}
	if r.Reason, err = cleanReason(reason); err != nil {
		return r, err
	}
	switch kind {
	case store.Ban, store.Allowance:
		named, err := parseName(subject)
		r.Key, r.Likeness, r.Name = named.key, likeness(named.key), named.shown
		if named.guest && kind == store.Allowance {
			return r, errors.New("the allow-list admits no guests: give a character's name")
		} else if named.guest {
			// A guest can type any name, and the character who has it is not to blame.
			r.Key, r.Name = r.Key+guestSuffix, r.Name+guestSuffix
		}
		return r, err
	case store.Block:
		network, err := parseNetwork(subject)
		if r.Key, r.Name = network.String(), network.String(); network.IsSingleIP() {
			r.Name = network.Addr().String()
		}
		return r, err
	default:
		return r, nil
	}
}

func parseNetwork(text string) (netip.Prefix, error) {
	text = strings.TrimSpace(text)
	network, err := netip.ParsePrefix(text)
	if addr, notAddr := netip.ParseAddr(text); notAddr == nil {
		network, err = addr.Unmap().Prefix(addr.Unmap().BitLen())
	}
	switch {
	case err != nil || network.Addr().Is4In6():
		return network, fmt.Errorf("%.60q is not an address or a network: write it like 203.0.113.7 or 203.0.113.0/24", text)
	case network.Addr().IsLoopback():
		return network, fmt.Errorf("%s is this machine, which is never blocked: ban the name instead", text)
	}
	// The gate knows no more of an IPv6 address than its /64.
	return netip.PrefixFrom(network.Addr(), min(network.Bits(), 64)).Masked(), nil
}

// Rule saves a ruling, and returns how many players it has turned out.
func (r *Register) Rule(ctx context.Context, ruling store.Ruling) (turnedOut int, err error) {
	return r.change(ctx, store.Batch{Rulings: []store.Ruling{ruling}})
}

// Repeal undoes [Register.Rule], and reports whether there was such a ruling.
func (r *Register) Repeal(ctx context.Context, ruling store.Ruling) (found bool, turnedOut int, err error) {
	rulings, err := r.Rulings(ctx, ruling.Kind)
	if err != nil || !slices.ContainsFunc(rulings, func(old store.Ruling) bool { return old.Key == ruling.Key }) {
		return false, 0, err
	}
	turnedOut, err = r.change(ctx, store.Batch{Repealed: []store.Ruling{ruling}})
	return true, turnedOut, err
}

func (r *Register) change(ctx context.Context, b store.Batch) (int, error) {
	return r.decide(ctx, b, func(ctx context.Context) (int, error) {
		r.spread(rulingNews{})
		return r.enforce(ctx)
	})
}

// Rulings lists those of a kind.
func (r *Register) Rulings(ctx context.Context, kind store.RulingKind) ([]store.Ruling, error) {
	rulings, err := r.save.Rulings(ctx)
	return slices.DeleteFunc(rulings, func(r store.Ruling) bool { return r.Kind != kind }), err
}

// Operators lists the characters that are operators.
func (r *Register) Operators(ctx context.Context) ([]store.Character, error) {
	return r.save.Operators(ctx)
}

// Known reports whether a character has a name.
func (r *Register) Known(ctx context.Context, name string) bool {
	return r.withExisting(ctx, name, func(*store.Character) error { return nil }) == nil
}
