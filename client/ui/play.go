package ui

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/inventory"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/overlay"
	"github.com/farfield-engine/farfield/protocol"
)

// play is the interface of a client that has logged in. It hands each frame to
// its parts in turn.
type play struct {
	client *client.Client
	solo   bool

	errands   *errands
	sight     *sight
	pilot     *pilot
	view      *view
	hands     *hands
	inventory *inventory.Window
	overlay   *overlay.Overlay
	chat      *chat
	roster    *roster
	signs     signs
}

// host is what the overlay and the inventory may ask of the game.
type host struct {
	*errands
	*sight
	*pilot
	*view
}

func newPlay(c *client.Client, config Config, art *scene.Scene) *play {
	p := &play{client: c, solo: config.Solo, errands: new(errands), sight: newSight(config.Content.FS)}
	p.pilot = &pilot{client: c, errands: p.errands, sight: p.sight}
	p.view = &view{client: c, scene: art, stats: config.Stats}
	p.hands = newHands(c, p.errands, p.sight, p.pilot)
	p.chat = newChat(c, p.errands)
	p.roster = &roster{client: c, errands: p.errands, solo: config.Solo}
	h := host{p.errands, p.sight, p.pilot, p.view}
	p.inventory, p.overlay = inventory.New(c, h), overlay.New(c, h, config.Overlay)
	return p
}

func (p *play) update(s *kit.Screen, size image.Point) {
	now, status := s.Input.Now, p.client.Status()
	p.errands.poll(now)
	p.sight.look(p.client, status, now)
	playing := status.Phase == client.Playing
	if playing {
		p.readKeys(s)
	}
	p.pilot.steer(s, status)
	p.view.aim(status, p.sight.avatar, size, now, p.pilot.travelling())
	if !playing && status.Phase != client.Arriving {
		return
	}
	if chest := p.inventory.Chest(); chest != 0 && !p.sight.within(chest, protocol.Reach+0.5) {
		p.inventory.Close()
	}

	// Later panels lie over earlier ones.
	if p.view.clear() {
		showNames(s, p.view.camera, p.sight, !p.solo)
		if !p.inventory.IsOpen() {
			p.hands.showPrompt(s, p.view.camera)
		}
	}
	free := p.overlay.Free(s.Bounds).Inset(kit.Gap)
	showHints(s, &free, status.Welcome.Sandbox, p.pilot.Flying())
	p.overlay.Show(s, status, p.sight.avatar.Spot, p.view.camera)
	p.chat.show(s, free)
	p.signs.show(s, &free, status)
	p.inventory.Show(s, p.sight.avatar.Ref)
	p.roster.show(s, status.Welcome.Name)
	p.hands.showNaming(s)
	p.errands.showToasts(s, free)
}

func (p *play) readKeys(s *kit.Screen) {
	switch {
	case s.Struck(ebiten.KeyEscape):
		p.inventory.Close()
		p.roster.close()
	case s.Struck(ebiten.KeyE) && p.inventory.Chest() != 0:
		p.inventory.Close()
	case s.Struck(ebiten.KeyE):
		p.hands.use()
	case s.Struck(ebiten.KeyN):
		p.hands.name(s)
	case s.Struck(ebiten.KeyI):
		p.roster.close()
		p.inventory.Toggle()
	case s.Struck(ebiten.KeyTab) && !s.Held(ebiten.KeyAlt):
		p.inventory.Close()
		p.roster.toggle()
	case s.Struck(ebiten.KeyEnter, ebiten.KeyNumpadEnter):
		p.chat.begin(s)
	}
	if s.Struck(ebiten.KeyF) {
		p.pilot.ToggleFlying()
	}
	if s.Struck(ebiten.KeyF3) {
		p.overlay.Toggle()
	}
}

func (p *play) draw(dst *ebiten.Image, now time.Duration) {
	p.view.draw(dst, p.sight, now)
	if p.view.clear() {
		p.overlay.DrawBorders(dst, p.view.camera)
	}
}
