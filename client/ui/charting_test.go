package ui

import (
	"testing"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/servertest"
)

func TestAnotherWorldAtTheSameAddressHasAMapOfItsOwn(t *testing.T) {
	folder := func(seed int64) (folder string) {
		servertest.Run(t, server.Config{Content: demo.Content(), Seed: &seed}, func(_ *testing.T, trial *servertest.Trial) {
			folder = chartFolder("server", trial.Join("Ann").Status().Welcome)
		})
		return folder
	}
	if first, again, other := folder(1), folder(1), folder(2); first != again || first == other {
		t.Errorf("seed 1 has the maps %s and %s, and seed 2 has %s", first, again, other)
	}
}
