// Streaming uses the world alone, with no network, players or graphics. It drops
// an apple, travels until that has left memory, and comes back for it.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	dir, err := os.MkdirTemp("", "streaming")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	w, err := world.Open(world.Config{Content: demo.Content(), Data: dir, Settings: world.Settings{Budget: 1 << 20}})
	if err != nil {
		return err
	}
	defer w.Close()

	// The world has no clock of its own, and loads in the background.
	stepUntil := func(done func() bool) {
		for w.Step(); !done(); w.Step() {
			time.Sleep(100 * time.Microsecond)
		}
	}
	release := func() {}
	visit := func(id grid.Cell) *world.Region {
		release()
		release = w.Pin(id)
		stepUntil(func() bool { return w.Cell(id) != nil })
		return w.Cell(id).Region()
	}

	start := w.Generator().Start()
	record, err := w.Records().Get("apple")
	if err != nil {
		return err
	}
	apples, err := visit(start.Cell()).Add(record, 3, world.On(start))
	if err != nil {
		return err
	}
	handle := apples.Handle()

	var peak int64
	for x := range int32(1000) {
		visit(grid.Cell{X: x})
		peak = max(peak, w.Used())
	}
	fmt.Println("crossed 1,000 cells within the budget:", peak <= w.Settings().Budget)

	var found *world.Location
	w.Locate(handle.Ref, func(at world.Location, failure error) { found, err = &at, failure })
	if stepUntil(func() bool { return found != nil }); err != nil {
		return err
	}
	fmt.Println("the apples are", found.Standing, "in", found.Spot.Cell())

	apples, standing := visit(found.Spot.Cell()).Resolve(&handle)
	fmt.Println("the", apples.Count(), "apples are", standing, "again")
	return nil
}
