package server_test

import (
	"bytes"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// remote is only ever a label on a connection in memory.
var remote = gate.Peer{Addr: netip.MustParseAddr("192.0.2.1")}

func (r *rig) turnedAway(config client.Config, why string) {
	r.Helper()
	_, err := r.try(config)
	r.says(err, why)
}

func TestANameIsClaimedInEveryCaseAndForm(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		owner := r.join("Zoë Straße")
		for _, name := range []string{"zoë straße", "ZOË STRASSE", "Zoe\u0308 Straße", " Ｚoë   Straße "} {
			r.turnedAway(client.Config{Name: name}, "is taken")
		}
		equal(r, "the owner plays on", owner.Status().Phase, client.Playing)
		again := r.joinWith(client.Config{Name: "ZOË STRASSE", Token: token("Zoë Straße")})
		equal(r, "name", again.Status().Welcome.Name, "Zoë Straße")
		r.turnedAway(client.Config{Name: "<b>"}, "a name is")
		r.turnedAway(client.Config{Name: "Bob", Token: []byte("short")}, "a token is")

		r.ok(r.server().Close())
		save, err := os.ReadFile(filepath.Join(r.config.Data, "world.db"))
		r.ok(err)
		equal(r, "the save holds the token", bytes.Contains(save, token("Zoë Straße")), false)
	})
}

func TestOnlyOneOfManyAtOnceClaimsAName(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		for i := range 10 {
			r.connect(client.Config{Name: "Ann", Token: token(fmt.Sprint(i))})
		}
		r.wait(20)
		equal(r, "players", r.server().Status().Players, 1)
		equal(r, "characters", len(r.saved(store.Query{Record: "player"})), 1)
	})
}

func TestACodeBringsACharacterToAnotherDeviceOnce(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann := r.join("Ann")
		r.join("Bob")
		code := r.do(ann.NewCode()).Code
		r.turnedAway(client.Config{Name: "Bob", Token: token("laptop"), Code: code}, "code is wrong")
		r.turnedAway(client.Config{Name: "Anne", Code: code}, "check the spelling")
		laptop := r.joinWith(client.Config{Name: "Ann", Token: token("laptop"), Code: " " + strings.ToLower(code)})
		equal(r, "avatar", avatar(laptop), avatar(ann))
		r.turnedAway(client.Config{Name: "Ann", Token: token("thief"), Code: code}, "code is wrong")

		code, err := r.server().NewCode(r.Context(), "ANN")
		r.ok(err)
		r.wait(tick.In(11 * time.Minute))
		r.turnedAway(client.Config{Name: "Ann", Token: token("phone"), Code: code}, "code is wrong")
		_, err = r.server().NewCode(r.Context(), "Nobody")
		r.says(err, "no such character")
		laptop.Close()
		r.restart()
		r.join("Ann") // The first device still works.
	})
}

func TestASecondLoginReplacesTheFirst(t *testing.T) {
	serve(t, testworld.Terrain{Kit: []assets.Spawn{{Record: "sword"}}}, func(r *rig) {
		first, bob := r.join("Ann"), r.join("Bob")
		first.Steer(heading(1, 0, motion.WalkSpeed))
		r.wait(10)
		second := r.join("Ann")
		r.wait(100)
		r.says(client.Refusal(first.Status().Reason), "somewhere else")
		equal(r, "phases", [2]client.Phase{first.Status().Phase, second.Status().Phase}, [2]client.Phase{client.Ended, client.Playing})
		equal(r, "she stands where Bob sees her", r.seen(bob, "player").Spot, second.Avatar().Spot)
		equal(r, "swords", holds(second, "sword"), 1)
	})
}

func TestReconnectingBesideADeadConnection(t *testing.T) {
	terrain := testworld.Terrain{Outside: []assets.Spawn{spawn("chest", 1, at(17.5, 16.5))}, Kit: []assets.Spawn{{Record: "sword"}}}
	serve(t, terrain, func(r *rig) {
		// The first connection does its business and then falls silent, unclosed.
		probe := r.join("Ann")
		sword, chest := item(probe, "sword"), r.seen(probe, "chest").Ref
		probe.Close()
		old := r.wire("Ann")
		old.arrive()
		for _, action := range []*protocol.Action{
			{Id: 1, Kind: &protocol.Action_Use{Use: &protocol.Use{Target: uint64(chest)}}},
			{Id: 2, Kind: &protocol.Action_Move{Move: &protocol.Move{Item: uint64(sword), To: uint64(chest)}}},
		} {
			old.send(&protocol.Request{Kind: &protocol.Request_Action{Action: action}})
			equal(r, "error", old.next(func(n *protocol.Note) bool { return n.GetResult() != nil }).GetResult().Error, "")
		}

		ann := r.join("Ann")
		r.wait(tick.In(2 * protocol.Silence))
		equal(r, "logins", ann.Status().Logins, 1)
		equal(r, "players", r.server().Status().Players, 1)
		equal(r, "swords that she holds", holds(ann, "sword"), 0)
		swords := r.saved(store.Query{Record: "sword"})
		equal(r, "swords", len(swords), 1)
		equal(r, "its holder", swords[0].Holder, chest)
	})
}

func TestLoggingInAgainAtOnceLosesNothing(t *testing.T) {
	serve(t, testworld.Terrain{Kit: []assets.Spawn{spawn("gem", 20, east)}}, func(r *rig) {
		bob := r.joinAt("Bob", west)
		r.do(bob.Move(item(bob, "gem"), 0, 0))
		r.joinAt("Ann", east).Close()
		for gap := range tick.Tick(6) {
			ann := r.join("Ann")
			r.wait(2)
			equal(r, "gems", holds(ann, "gem")+holds(bob, "gem"), 20)
			ann.Move(item(ann, "gem"), 1, avatar(bob))
			r.wait(gap / 2)
			ann.Close()
			r.wait(gap % 2)
		}
		equal(r, "some were given", holds(bob, "gem") > 0, true)
	})
}

func TestANewCharacterNeedsTheInvitation(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		guarded := r.from(gate.Peer{Exempt: true, Invitation: "secret"})
		r.turnedAway(client.Config{Name: "Ann", Dial: guarded}, "needs an invitation")
		r.turnedAway(client.Config{Name: "Ann", Dial: guarded, Invitation: "guess"}, "needs an invitation")
		r.joinWith(client.Config{Name: "Ann", Dial: guarded, Invitation: "secret"}).Close()
		r.joinWith(client.Config{Name: "Ann", Dial: guarded})
	})
}

func TestNewCharactersAreLimitedForEachAddressButLoopback(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		for i := range 32 {
			r.joinWith(client.Config{Name: fmt.Sprint("R", i), Dial: r.from(remote)}).Close()
			r.join(fmt.Sprint("L", i)).Close()
		}
		r.turnedAway(client.Config{Name: "Ann", Dial: r.from(remote)}, "too many characters")
		r.joinWith(client.Config{Name: "R0", Dial: r.from(remote)})
		r.join("Bob")
		r.wait(tick.In(5 * time.Minute))
		r.joinWith(client.Config{Name: "Ann", Dial: r.from(remote)})
	})
}

func TestASoloCharacterCanBeClaimedOnlyFromTheSameMachine(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		r.joinWith(client.Config{Name: "Ann", Dial: r.server().DialSolo}).Close()
		r.turnedAway(client.Config{Name: "Ann", Dial: r.from(remote)}, "is taken")
		equal(r, "operator", r.join("Ann").Status().Welcome.Operator, false)
		r.turnedAway(client.Config{Name: "Ann", Token: token("other")}, "is taken")
	})
}

func TestAnotherProtocolVersionIsToldSo(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		w := wire{r.dial(local), r}
		w.send(&protocol.Request{Kind: &protocol.Request_Hello{Hello: &protocol.Hello{Version: protocol.Version + 1}}})
		r.says(w.refusal(), "update the server")
	})
}

func TestOperatorsMayTeleportWithoutASandbox(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann := r.join("Ann")
		r.says(r.outcome(ann.Teleport(east)), "--sandbox")
		equal(r, "seed is kept back", ann.Status().Welcome.Generator, 0)
		for _, operator := range []bool{true, false} {
			r.ok(r.server().Register().SetOperator(r.Context(), "ann", operator))
			r.wait(20)
			equal(r, "may teleport", r.outcome(ann.Teleport(east)) == nil, operator)
		}
	}, strict)
}
