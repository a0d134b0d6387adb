package server_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/servertest"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
)

func TestAGameAddsItsOwnComponentsAndActions(t *testing.T) {
	polish, secret := donburi.NewComponentType[int](), donburi.NewComponentType[string]("hidden")
	everything := func(*assets.Record) bool { return true }
	extension := systems.Extension{
		Traits: []world.Trait{
			{Key: "polish", Component: polish, For: everything, Saved: true, Replicated: true},
			{Key: "secret", Component: secret, For: everything, Saved: true},
		},
		Actions: map[string]systems.Action{"rub": func(c systems.Call) {
			var times int
			if err := c.Decode(&times); err != nil || times < 1 {
				c.Done(errors.New("rub it at least once"))
				return
			}
			*c.Target.Get(polish) += times
			c.Region.Touch(c.Target)
			c.Done(nil)
		}},
	}
	bothSides(t, func(t *testing.T, there grid.Spot) {
		terrain := testworld.Terrain{Outside: []assets.Spawn{spawn("statue", 1, there)}, Kit: []assets.Spawn{{Record: "sword"}}}
		config := server.Config{Content: terrain.Content(), Extensions: []systems.Extension{extension}}
		servertest.Run(t, config, func(t *testing.T, trial *servertest.Trial) {
			ann, bob := trial.Join("Ann"), trial.Join("Bob")
			statue := sees(ann, "statue")[0].Ref
			trial.Confirm(ann.Teleport(east))
			trial.Confirm(ann.Call("rub", statue, 3))
			trial.Confirm(ann.Call("rub", 0, 2))
			for why, pending := range map[string]client.Pending{
				"at least once": ann.Call("rub", statue, "twice"),
				"does not know": ann.Call("lick", statue, nil),
				"out of reach":  bob.Call("rub", statue, 1),
				"of reach":      ann.Call("rub", item(bob, "sword"), 1),
			} {
				if err := trial.Outcome(pending); err == nil || !strings.Contains(err.Error(), why) {
					t.Errorf("got %v, want %q", err, why)
				}
			}
			if shine, _ := sees(bob, "statue")[0].Component[int]("polish"); shine != 3 {
				t.Errorf("Bob sees a polish of %d", shine)
			}

			trial.Restart()
			ann = trial.Join("Ann")
			trial.Wait(time.Second)
			shine, _ := sees(ann, "statue")[0].Component[int]("polish")
			own, _ := ann.Self().Component[int]("polish")
			if _, leaked := ann.Self().Component[string]("secret"); shine != 3 || own != 2 || leaked {
				t.Errorf("after a restart: statue %d, herself %d, secret sent %v", shine, own, leaked)
			}
		})
	})
}

func TestATraitWithATakenKeyIsRefused(t *testing.T) {
	trait := world.Trait{Key: "door", Component: donburi.NewComponentType[int](), For: func(*assets.Record) bool { return false }}
	_, err := server.Start(server.Config{
		Content: testworld.Terrain{}.Content(), Data: t.TempDir(), Extensions: []systems.Extension{{Traits: []world.Trait{trait}}},
	})
	if err == nil || !strings.Contains(err.Error(), `"door"`) {
		t.Errorf("got %v", err)
	}
}
