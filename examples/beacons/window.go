package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

// update reads the game's key, and shows its window.
func update(f *ui.Frame) {
	var lit, all int
	for _, thing := range f.Things {
		state, isBeacon := thing.Component[fireData]("fire")
		if !isBeacon {
			continue
		}
		all, lit = all+1, lit+min(state.Fuel, 1)
		if f.Screen.Struck(ebiten.KeyK) && thing.Pos.DistanceTo(f.Self.Pos) <= protocol.Reach {
			f.Await(f.Client.Call("stoke", thing.Ref, nil), nil)
		}
	}
	panel, area := f.Screen.Card("beacons", kit.Rect(kit.Gap, kit.Gap, 220, 70))
	panel.Text(kit.CutTop(&area, 26), fmt.Sprintf("%d of %d beacons lit", lit, all), kit.Heading, kit.Gold)
	panel.Hint(&area, kit.Hint{Key: "K", Does: "stoke the one beside you"}, kit.Small)
}

// draw puts a gauge of fuel under each beacon.
func draw(screen *ebiten.Image, f *ui.Frame) {
	for _, thing := range f.Things {
		if state, isBeacon := thing.Component[fireData]("fire"); isBeacon {
			corner := f.Camera.ToScreen(thing.Pos.Add(gmath.Vec{X: -0.5, Y: 0.4})).AsVec32()
			pixel := float32(f.Camera.Scale)
			vector.FillRect(screen, corner.X, corner.Y, 16*pixel, 2*pixel, kit.Night, false)
			vector.FillRect(screen, corner.X, corner.Y, 16*pixel*float32(state.Fuel)/fullFuel, 2*pixel, kit.Gold, false)
		}
	}
}
