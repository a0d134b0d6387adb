package wardrobe

import (
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/motion"
)

const turnEvery = 1400 * time.Millisecond

// preview is the avatar in the outfit that is being tried on.
type preview struct {
	turntable turntable
	walking   bool
	cacheIDs  [appearance.Slots]blob.Hash
	bakes     [appearance.Slots][]byte
}

// bake returns the body for an outfit, baking only the slots that have changed. It
// returns nil while a texture has yet to come.
func (v *preview) bake(library *appearance.Library, outfit appearance.Outfit, texture func(blob.Hash) []byte) *scene.Body {
	key := []byte{outfit.Params.Height, outfit.Params.Build}
	for slot, id := range library.CacheIDs(outfit) {
		if key = append(key, id[:]...); id == v.cacheIDs[slot] {
			continue
		}
		var data []byte
		if !id.IsZero() {
			textures := map[blob.Hash][]byte{}
			for _, layer := range outfit.Layers {
				textures[layer.Texture] = texture(layer.Texture)
			}
			var err error
			if data, err = library.Bake(outfit, appearance.Slot(slot), textures); err != nil {
				return nil
			}
		}
		v.cacheIDs[slot], v.bakes[slot] = id, data
	}
	return &scene.Body{Key: blob.Of(key), Bakes: v.bakes, Params: outfit.Params}
}

func (v *preview) show(p *kit.Panel, area image.Rectangle, art *scene.Scene, f scene.Figure) {
	now, t := p.Screen.Input.Now, &v.turntable
	buttons := kit.CutBottom(&area, kit.Control)
	kit.CutBottom(&area, 6)
	if p.Button(kit.CutLeft(&buttons, 24), "‹") {
		t.nudge(-1)
	}
	if p.Button(kit.CutRight(&buttons, 24), "›") {
		t.nudge(1)
	}
	kit.CutLeft(&buttons, 4)
	if p.Toggle(kit.CutLeft(&buttons, buttons.Dx()/2-4), "Turn", !t.held) {
		t.held = !t.held
	}
	kit.CutLeft(&buttons, 4)
	if p.Toggle(kit.CutLeft(&buttons, buttons.Dx()-4), "Walk", v.walking) {
		v.walking = !v.walking
	}
	paintMeadow(p, area)

	f.Facing, f.Velocity, f.Sitting = t.facing(now), gmath.Vec{}, false
	if v.walking {
		f.Velocity = f.Facing.Mulf(motion.WalkSpeed)
	}
	layout := art.Library().Layout()
	p.Live(area, func(dst *ebiten.Image) {
		r := dst.Bounds()
		// The margin is for hats, and for what is held out to the side.
		scale := max(min(r.Dx()/(layout.Size.X+4), r.Dy()/(layout.Size.Y+12)), 1)
		feet := gmath.Vec{X: float64(r.Min.X+r.Max.X) / 2, Y: float64(r.Min.Y+r.Max.Y+layout.Feet.Y*scale) / 2}
		art.Portrait(dst, f, feet, float64(scale), now)
	})
}

// paintMeadow is light enough for dark clothes and their outline to show.
func paintMeadow(p *kit.Panel, area image.Rectangle) {
	const zenith, horizon, hedge, grass, bands = kit.Colour(0x7fb4d8ff), kit.Colour(0xf3e2b8ff), kit.Colour(0x4e8448ff), kit.Colour(0x7cb454ff), 7
	p.Round(area, 3, kit.Night)
	area = area.Inset(2)
	band := area.Dy() * 55 / 100 / bands
	for i := range bands {
		p.Fill(kit.CutTop(&area, band), zenith.Mix(horizon, float64(i)/(bands-1)))
	}
	for x := 0; x < area.Dx(); x += 8 {
		height := 10 + 2*int(2*math.Sin(float64(x)/23)+math.Sin(float64(x)/7))
		p.Fill(kit.Rect(area.Min.X+x, area.Min.Y-height, min(8, area.Dx()-x), height), hedge)
	}
	p.Fill(area, grass)
}

// turntable turns the preview, until the player holds it still.
type turntable struct {
	quarters int
	held     bool
	turnAt   time.Duration
}

func (t *turntable) nudge(quarters int) { t.quarters, t.held = t.quarters+quarters, true }

func (t *turntable) facing(now time.Duration) gmath.Vec {
	if t.held || t.turnAt == 0 {
		t.turnAt = now + turnEvery
	} else if now >= t.turnAt {
		t.quarters, t.turnAt = t.quarters+1, now+turnEvery
	}
	x, y := math.Sincos(float64(t.quarters) * math.Pi / 2)
	return gmath.Vec{X: x, Y: y}
}
