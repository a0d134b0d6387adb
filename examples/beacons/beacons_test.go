package main

import (
	"testing"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/server/servertest"
)

func fuel(c *client.Client) (total int) {
	for _, thing := range c.Things(nil) {
		state, _ := thing.Component[fireData]("fire")
		total += state.Fuel
	}
	return total
}

func TestABeaconBurnsDownAcrossARestart(t *testing.T) {
	config, err := configure(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer config.Content.Close()
	servertest.Run(t, config, func(t *testing.T, trial *servertest.Trial) {
		keeper := trial.Join("Keeper")
		beacon := keeper.Things(nil)[0]
		if trial.Outcome(keeper.Call("stoke", beacon.Ref, nil)) == nil {
			t.Error("a beacon was stoked from afar")
		}
		trial.Confirm(keeper.Teleport(beacon.Spot))
		trial.Confirm(keeper.Call("stoke", beacon.Ref, nil))
		trial.Wait(10 * time.Second)

		trial.Restart()
		keeper = trial.Join("Keeper")
		if left := fuel(keeper); left < 19 || left > 20 {
			t.Errorf("%d seconds of fuel are left", left)
		}
		if trial.Wait(time.Minute); fuel(keeper) != 0 {
			t.Error("it never went out")
		}
	})
}
