package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/servertest"
)

func TestANewCharacterTakesOnlyWhatIsOfferedOfACostume(t *testing.T) {
	servertest.Run(t, server.Config{Content: demo.Content(), Flat: true}, func(t *testing.T, trial *servertest.Trial) {
		join := func(costume assets.Costume) (appearance.Outfit, []string) {
			c := client.Connect(t.Context(), client.Config{Name: "Ann", Dial: trial.DialSolo, Costume: &costume})
			defer c.Close()
			if err := c.AwaitPlaying(t.Context()); err != nil {
				t.Fatal(err)
			}
			trial.Wait(time.Second)
			var held []string
			for _, item := range c.Inventory() {
				held = append(held, item.Record)
			}
			return c.Wearables().Outfit(), held
		}
		wanted := assets.Costume{
			Records: []string{"top-hat", "hair-bun", "no-such-thing"},
			Params:  appearance.Params{Height: 9, Build: 200, Skin: 255, Hair: 0x123456, Eyes: 0x654321},
			Tints:   map[appearance.Type]appearance.Colour{appearance.TypeShirt: 0xb82838, appearance.TypeSkin: 0xb82838},
		}
		first, held := join(wanted)
		if first.Params != wanted.Params || !slices.Contains(held, "hair-bun") || slices.Contains(held, "hair-short") || slices.Contains(held, "top-hat") {
			t.Errorf("the character has %+v and %v", first.Params, held)
		}
		for _, layer := range first.Layers {
			if (layer.Tint == 0xb82838) != (layer.Type == appearance.TypeShirt) {
				t.Errorf("its %v has the tint %06x", layer.Type, uint32(layer.Tint))
			}
		}
		trial.Restart()
		if again, _ := join(assets.Costume{Records: []string{"hair-long"}}); again.Params != first.Params || !slices.Equal(again.Layers, first.Layers) {
			t.Errorf("a later login changed it from %+v to %+v", first, again)
		}
	})
}
