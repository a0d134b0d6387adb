package ui

import (
	"image"
	"io/fs"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/sound"
	"github.com/farfield-engine/farfield/client/ui/chart"
	"github.com/farfield-engine/farfield/client/ui/hud"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/inventory"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/overlay"
	"github.com/farfield-engine/farfield/client/ui/wardrobe"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// play is the interface of a client that has logged in. It hands each frame to
// its parts in turn.
type play struct {
	client  *client.Client
	speaker *sound.Speaker
	solo    bool
	// paused hides the interface behind the menu, and hints shows the controls.
	paused, hints bool

	errands   *errands
	sight     *sight
	pilot     *pilot
	view      *view
	hands     *hands
	inventory *inventory.Window
	wardrobe  *wardrobe.Window
	dialogue  *dialogue
	furnisher *furnisher
	objective objective
	gains     gains
	sounds    soundscape
	chart     *chart.Chart
	overlay   *overlay.Overlay
	chat      *chat
	roster    *roster
	signs     signs
	plugins   plugins
}

// host is what the windows, the overlay and the HUDs may ask of the game.
type host struct {
	*errands
	*sight
	*pilot
	*view
	*hands
	*furnisher
}

func newPlay(c *client.Client, config Config, visit *Visit, content fs.FS, art *scene.Scene, speaker *sound.Speaker) *play {
	p := &play{client: c, speaker: speaker, solo: visit.Solo, errands: new(errands), sight: newSight(content)}
	p.pilot = &pilot{client: c, errands: p.errands, sight: p.sight}
	p.view = &view{client: c, scene: art, stats: config.Stats, solo: visit.Solo, sky: sky{fixed: config.Hour}}
	p.sounds.speaker = speaker
	p.hands = newHands(c, p.errands, p.sight, p.pilot)
	p.chat = newChat(c, p.errands)
	p.roster = &roster{client: c, errands: p.errands, solo: visit.Solo}
	p.dialogue = &dialogue{client: c, errands: p.errands, sight: p.sight, scene: art}
	p.furnisher = &furnisher{client: c, errands: p.errands, sight: p.sight, scene: art}
	p.plugins.all = config.Plugins
	h := p.host()
	p.chart = chart.New(chartFolder(visit.Folder, c.Status().Welcome), h)
	p.wardrobe = wardrobe.New(c, h, art)
	p.inventory, p.overlay = inventory.New(c, h), overlay.New(c, h, config.Overlay)
	return p
}

func (p *play) host() host { return host{p.errands, p.sight, p.pilot, p.view, p.hands, p.furnisher} }

// close is called once, as the player leaves the world.
func (p *play) close() {
	p.chart.Release()
	p.speaker.Surround(nil)
}

func (p *play) update(s *kit.Screen, size image.Point) {
	now, status := s.Input.Now, p.client.Status()
	p.errands.poll(now)
	p.sight.look(p.client, status, now)
	playing := status.Phase == client.Playing
	if playing {
		p.readKeys(s)
		p.gains.notice(status.Logins, p.client.Inventory(), p.sight.Record, now)
	}
	p.playSounds()
	p.view.aim(status, p.sight.avatar, size, now, p.pilot.travelling())
	p.sounds.update(p.client, status, p.sight, p.view, now)
	p.view.explore(p.chart, p.sight, now)
	p.pilot.steer(s, status, p.view.ready)
	if p.paused || !playing && status.Phase != client.Arriving {
		return
	}
	if chest := p.inventory.Chest(); chest != 0 && !p.sight.within(chest, protocol.Reach+0.5) {
		p.inventory.Close()
	}

	p.show(s, status)
}

// show adds the panels to a frame. Later ones lie over earlier ones.
func (p *play) show(s *kit.Screen, status client.Status) {
	if p.chart.IsOpen() {
		// Other panels would only peep round its edges.
		p.chart.Show(s)
		p.errands.showToasts(s, middleOf(s.Bounds.Inset(kit.Gap)))
		return
	}
	if p.view.clear() {
		showNames(s, p.view.camera, p.sight, !p.solo)
		if p.handsFree() {
			p.hands.showPrompt(s, p.view.camera)
		}
		p.plugins.update(p, s)
		showBubbles(s, p.view.camera, p.sight, p.client.Speeches())
	}
	free := p.overlay.Free(s.Bounds).Inset(kit.Gap)
	if p.hints {
		showHints(s, &free, status.Welcome.Sandbox, p.pilot.Flying())
	}
	p.overlay.Show(s, status, p.sight.avatar.Spot, p.view.camera)
	huds, clicked := hud.Show(s, free, hud.Places{p.chart.ShowMinimap(s, free), p.gains.show(s, free, p.view.Icon)}, p.client.Huds(), p.host())
	if clicked != 0 {
		p.errands.Await(p.client.Use(clicked), nil)
	}
	p.chat.show(s, huds.Avoid(kit.CutLeft(new(free), chatWidth)))
	middle := huds.Avoid(middleOf(free))
	p.signs.show(s, &middle, status)
	p.objective.show(s, &middle, p.client.Objective())
	p.furnisher.show(s, &middle, p.view.camera)
	p.inventory.Show(s, p.sight.avatar.Ref, bodyOf(s, p.view.camera, p.sight.avatar))
	p.wardrobe.Show(s, figure(p.sight, p.sight.avatar))
	p.roster.show(s, status.Welcome.Name)
	powers{p.client, p.errands, p.sight}.show(s, &middle)
	p.dialogue.show(s, middle)
	p.hands.showNaming(s)
	p.errands.showToasts(s, middle)
}

// handsFree reports whether the player is doing nothing that hides what is in reach.
func (p *play) handsFree() bool {
	return !p.inventory.IsOpen() && !p.wardrobe.IsOpen() && !p.dialogue.isOpen() && !p.furnisher.busy()
}

func (p *play) playSounds() {
	for _, heard := range p.client.TakeSounds() {
		if t, ok := p.sight.find(ref.Num(heard.Ref)); ok {
			p.speaker.Play(heard.Name, p.sight.distance(t))
		}
	}
}

func (p *play) readKeys(s *kit.Screen) {
	if s.Pressed(input.Inventory, input.Wardrobe) {
		p.furnisher.stop()
		p.dialogue.close()
	}
	switch {
	case s.Pressed(input.Use) && (p.furnisher.busy() || p.dialogue.isOpen()):
	case s.Pressed(input.Use, input.UseOther) && p.inventory.Chest() != 0:
		p.inventory.Close()
	case s.Pressed(input.Use, input.UseOther, input.Wear):
		p.wardrobe.Close()
		p.hands.act(s, p.inventory.ChoosePoint)
	case s.Pressed(input.Name):
		p.hands.name(s)
	case s.Pressed(input.Inventory):
		p.wardrobe.Close()
		p.roster.close()
		p.inventory.Toggle()
	case s.Pressed(input.Wardrobe):
		p.inventory.Close()
		p.roster.close()
		p.wardrobe.Toggle()
	case s.Pressed(input.Players) && !s.Held(ebiten.KeyAlt):
		p.inventory.Close()
		p.wardrobe.Close()
		p.roster.toggle()
	case s.Pressed(input.Map):
		if !p.chart.Toggle() {
			p.errands.Advise("The map shows the outdoors, where you have yet to go")
		}
	case s.Pressed(input.Chat):
		p.chat.begin(s)
	}
	if s.Pressed(input.Fly) {
		p.pilot.ToggleFlying()
	}
	if s.Pressed(input.Overlay) {
		p.overlay.Toggle()
	}
}

func (p *play) draw(dst *ebiten.Image, now time.Duration) {
	p.view.draw(dst, p.sight, now)
	if p.view.clear() {
		p.furnisher.draw(dst, p.view.camera)
		if p.handsFree() && !p.paused && !p.pilot.Flying() {
			markTarget(dst, p.view.camera, p.sight, now)
		}
		p.plugins.draw(dst)
		p.overlay.DrawBorders(dst, p.view.camera)
	}
}
