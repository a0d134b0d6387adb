package world_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// A handle outlasts its instance's stay in memory.
func Example() {
	dir, err := os.MkdirTemp("", "example")
	must(err)
	defer os.RemoveAll(dir)
	w, err := world.Open(world.Config{Content: demo.Content(), Data: dir, Settings: world.Settings{IdleLife: tick.Length}})
	must(err)
	defer w.Close()
	stepUntil := func(done func() bool) {
		for w.Step(); !done(); w.Step() {
			time.Sleep(time.Millisecond)
		}
	}

	spot := w.Generator().Start()
	release := w.Pin(spot.Cell())
	stepUntil(func() bool { return w.Cell(spot.Cell()) != nil })
	region := w.Cell(spot.Cell()).Region()
	record, err := region.Record("apple")
	must(err)
	apples, err := region.Add(record, 3, world.On(spot))
	must(err)
	handle := apples.Handle()
	_, standing := region.Resolve(&handle)
	fmt.Println(standing)

	release()
	stepUntil(func() bool { return w.Cell(spot.Cell()) == nil })
	var found *world.Location
	w.Locate(handle.Ref, func(at world.Location, err error) {
		must(err)
		found = &at
	})
	stepUntil(func() bool { return found != nil })
	fmt.Println(found.Standing, "in", found.Spot.Cell())
	// Output:
	// live
	// unloaded in exterior (0, 0)
}

func must(err error) {
	if err != nil {
		log.Panic(err)
	}
}
