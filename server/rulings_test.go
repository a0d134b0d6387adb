package server_test

import (
	"net/netip"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/world/store"
)

func admitGuests(c *server.Config) { c.Guests = true }

func (r *rig) rule(kind store.RulingKind, subject, reason string) (turnedOut int) {
	r.Helper()
	ruling, err := server.NewRuling(kind, subject, reason)
	r.ok(err)
	turnedOut, err = r.server().Register().Rule(r.Context(), ruling)
	r.ok(err)
	return turnedOut
}

func (r *rig) repeal(kind store.RulingKind, subject string) {
	r.Helper()
	ruling, err := server.NewRuling(kind, subject, "")
	r.ok(err)
	found, _, err := r.server().Register().Repeal(r.Context(), ruling)
	r.ok(err)
	equal(r, "there was such a ruling", found, true)
}

// sentOff checks that a client was told why, and has not come back by itself.
func (r *rig) sentOff(c *client.Client, why string) {
	r.Helper()
	r.wait(60)
	r.says(client.Refusal(c.Status().Reason), why)
	equal(r, "phase", c.Status().Phase, client.Ended)
}

func TestABanHoldsForGuestsAndLookalikesAndLasts(t *testing.T) {
	serve(t, testworld.Terrain{Kit: []assets.Spawn{{Record: "sword"}}}, func(r *rig) {
		troll, twin := r.join("Troll"), r.join("Tröll")
		guest := r.joinWith(client.Config{Name: "T.roll", Guest: true})
		equal(r, "turned out", r.rule(store.Ban, "TROLL", "rude\x1b\nagain"), 2)
		r.sentOff(troll, "banned from this server: rude again")
		r.sentOff(guest, "too like")
		equal(r, "the older character with a similar name", twin.Status().Phase, client.Playing)

		r.restart()
		r.turnedAway(client.Config{Name: "Troll"}, "you are banned")
		r.turnedAway(client.Config{Name: "troll", Guest: true}, "you are banned")
		for _, name := range []string{"Tr0ll", "T r o l l", "Troll_2", "TroII", "Тrоll", "Tróll"} {
			r.turnedAway(client.Config{Name: name}, "too like")
		}
		equal(r, "characters", len(r.saved(store.Query{Record: "player"})), 2)
		r.join("Trolley")
		r.join("Tröll")
		r.rule(store.Ban, "Sam99", "")
		r.join("Sam")
		r.join("Sam98")

		r.repeal(store.Ban, "troll")
		equal(r, "swords", holds(r.join("Troll"), "sword"), 1)
	}, admitGuests)
}

func TestABanCatchesALoginThatIsUnderWay(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		for _, name := range []string{"Ann", "Bob", "Cat", "Dan", "Eve", "Fay"} {
			r.connect(client.Config{Name: name})
			r.connect(client.Config{Name: name, Guest: true})
			r.rule(store.Ban, name, "")
		}
		r.wait(40)
		equal(r, "players", r.server().Status().Players, 0)
	}, admitGuests)
}

func TestABlockKeepsOutANetwork(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		from := func(name, address string) client.Config {
			return client.Config{Name: name, Dial: r.from(gate.Peer{Addr: netip.MustParseAddr(address)})}
		}
		ann := r.joinWith(from("Ann", "192.0.2.1"))
		r.joinWith(from("Bob", "198.51.100.1"))
		equal(r, "turned out", r.rule(store.Block, "192.0.2.77/24", ""), 1)
		r.sentOff(ann, "address is blocked")
		r.turnedAway(from("Other", "192.0.2.200"), "address is blocked")
		r.rule(store.Block, "2001:db8::1234", "")
		r.turnedAway(from("Other", "2001:db8::"), "address is blocked")
		r.repeal(store.Block, "192.0.2.0/24")
		r.joinWith(from("Ann", "192.0.2.1"))

		for subject, why := range map[string]string{"127.0.0.1": "never blocked", "Ann": "not an address", "192.0.2.0/33": "not an address"} {
			_, err := server.NewRuling(store.Block, subject, "")
			r.says(err, why)
		}
	})
}

func TestTheAllowListAdmitsItsNamesAndOperators(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann, bob := r.join("Ann"), r.join("Bob")
		r.join("Boss")
		r.ok(r.server().Register().SetOperator(r.Context(), "Boss", true))
		r.rule(store.Allowance, "ann", "")
		r.rule(store.Allowance, "Newcomer", "")
		r.wait(100)
		equal(r, "turned out", r.rule(store.AllowList, "", ""), 1)
		r.sentOff(bob, "allow-list")

		r.restart()
		r.turnedAway(client.Config{Name: "Ann", Guest: true}, "allow-list")
		r.turnedAway(client.Config{Name: "Ánn"}, "allow-list")
		r.join("Newcomer")
		r.until("Ann and Boss are back", func() bool { return r.server().Status().Players == 3 })
		r.repeal(store.Allowance, "Ann")
		r.sentOff(ann, "allow-list")
		r.repeal(store.AllowList, "")
		r.join("Bob")
	}, admitGuests)
}

func TestAReclaimedNameNeedsACode(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		thief := r.join("Ann")
		r.ok(r.server().Register().Reclaim(r.Context(), "ann"))
		r.sentOff(thief, "reclaimed")
		r.turnedAway(client.Config{Name: "Ann"}, "is taken")
		code, err := r.server().NewCode(r.Context(), "Ann")
		r.ok(err)
		owner := r.joinWith(client.Config{Name: "Ann", Token: token("owner"), Code: code})
		equal(r, "avatar", avatar(owner), avatar(thief))
	})
}

func TestBanningAGuestSparesTheCharacterOfThatName(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann, impostor := r.join("Ann"), r.joinWith(client.Config{Name: "Ann", Guest: true})
		equal(r, "turned out", r.rule(store.Ban, "Ann (guest)", ""), 1)
		r.sentOff(impostor, "banned")
		equal(r, "the character", ann.Status().Phase, client.Playing)
		r.turnedAway(client.Config{Name: "Ánn", Guest: true}, "too like")
		r.join("Ann")
		r.repeal(store.Ban, "ann (guest)")
		r.joinWith(client.Config{Name: "Ann", Guest: true})
		_, err := server.NewRuling(store.Allowance, "Ann (guest)", "")
		r.says(err, "no guests")
	}, admitGuests)
}

func TestABlockIsShownAsItCanBeLifted(t *testing.T) {
	for _, subject := range []string{"192.0.2.1", "192.0.2.0/24", "2001:db8::1", "2001:db8::/32"} {
		made, _ := server.NewRuling(store.Block, subject, "")
		if again, err := server.NewRuling(store.Block, made.Name, ""); err != nil || again.Key != made.Key {
			t.Errorf("%s is shown as %s, which is %s: %v", subject, made.Name, again.Key, err)
		}
	}
}

func TestADecisionMadeWhileWritesFailTakesHoldOnceTheyWork(t *testing.T) {
	ban, _ := server.NewRuling(store.Ban, "Ann", "")
	for why, decide := range map[string]func(*rig) error{
		"banned":    func(r *rig) error { _, err := r.server().Register().Rule(r.Context(), ban); return err },
		"reclaimed": func(r *rig) error { return r.server().Register().Reclaim(r.Context(), "Ann") },
	} {
		serve(t, testworld.Terrain{}, func(r *rig) {
			ann := r.join("Ann")
			r.disk.Full.Store(true)
			r.says(decide(r), "once it can save again")
			r.wait(40)
			r.disk.Full.Store(false)
			r.sentOff(ann, why)
		})
	}
}
