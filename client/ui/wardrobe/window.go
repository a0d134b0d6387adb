// Package wardrobe is the window in which a player changes how they look.
package wardrobe

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/ref"
)

// Host is the game that a window is shown in.
type Host interface {
	// Await calls done, if it is not nil, on the drawing goroutine once the
	// action has ended. It tells the player of a refusal.
	Await(action client.Pending, done func(client.Outcome))
	// Advise tells the player why nothing happened.
	Advise(text string)
	// Record never returns nil.
	Record(id string) *assets.Record
	// PutOn wears a garment or an attachment, in place of its like unless add is set.
	PutOn(item ref.Num, record *assets.Record, add bool)
}

// Window is the state of the wardrobe. Only the goroutine that draws may use it.
type Window struct {
	client *client.Client
	host   Host
	scene  *scene.Scene
	open   bool
	tab    tab

	preview preview
	clothes clothes
	body    body
	outfits outfits
}

type tab int

const (
	clothesTab tab = iota
	bodyTab
	outfitsTab
)

// New returns a closed window.
func New(c *client.Client, host Host, art *scene.Scene) *Window {
	return &Window{client: c, host: host, scene: art, outfits: newOutfits()}
}

// IsOpen reports whether the window shows.
func (w *Window) IsOpen() bool { return w.open }

// Toggle opens or closes the window.
func (w *Window) Toggle() {
	if w.scene.Library() == nil {
		w.host.Advise("This game has no outfits.")
		return
	}
	w.open, w.preview.turntable = !w.open, turntable{}
}

// Close shuts the window. What the player changed is still sent.
func (w *Window) Close() { w.open = false }

const (
	maxWidth  = 780
	maxHeight = 516
)

func layOut(screen image.Rectangle) image.Rectangle {
	return kit.Centred(screen, min(maxWidth, screen.Dx()-2*kit.Gap), min(maxHeight, screen.Dy()-2*kit.Gap))
}

// Show adds the window to a frame, if it is open. Call it in every frame of play,
// with the avatar as the world shows it.
func (w *Window) Show(s *kit.Screen, avatar scene.Figure) {
	if s.Input.Dropped != nil {
		w.takePicture(s.Input.Dropped)
	}
	defer w.send(s.Input.Now)
	if !w.open {
		w.clothes.tried = dye{}
		return
	}
	p, area := s.Window("wardrobe", layOut(s.Bounds))
	top := kit.CutTop(&area, kit.Control)
	if p.Closer(&top) {
		w.Close()
	}
	kit.CutTop(&area, kit.Gap)
	stage := kit.CutLeft(&area, area.Dx()*28/100)
	kit.CutLeft(&area, kit.Pad)
	p.Text(kit.CutLeft(&top, stage.Dx()+kit.Pad), "Wardrobe", kit.Heading, kit.Gold)
	w.tab = tab(p.Tabs(&top, int(w.tab), "Clothes", "Body", "Outfits"))
	wearables := w.client.Wearables()
	if wearables == nil {
		p.TextCentre(area, "Waiting for the server…", kit.Body, kit.Muted)
		return
	}
	switch w.tab {
	case clothesTab:
		w.showClothes(p, area, wearables.Worn)
	case bodyTab:
		w.showBody(p, area)
	case outfitsTab:
		w.showOutfits(p, area, wearables.Outfits)
	}

	outfit := wearables.Outfit()
	outfit.Params = w.params()
	for i, worn := range wearables.Worn {
		outfit.Layers[i].Tint = w.clothes.tintOf(ref.Num(worn.Item), outfit.Layers[i].Tint)
	}
	if baked := w.preview.bake(w.scene.Library(), outfit, w.client.Texture); baked != nil {
		avatar.Body = baked
	}
	w.preview.show(p, stage, w.scene, avatar)
}

// send passes the drafts on to the server, when they are due.
func (w *Window) send(now time.Duration) {
	if params, due := w.body.draft.take(now); due {
		w.host.Await(w.client.SetParams(params), func(client.Outcome) { w.body.draft.answer() })
	}
	if d, due := w.clothes.draft.take(now); due {
		w.host.Await(w.client.Dye(d.item, d.tint), func(client.Outcome) { w.clothes.draft.answer() })
	}
}

func (w *Window) params() appearance.Params {
	if params, ok := w.body.draft.shown(); ok {
		return params
	}
	return w.client.Params()
}

func (w *Window) icon(record *assets.Record) *ebiten.Image { return w.scene.Icon(record.Sprite) }
