package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

// Plugin is a game's own keys, windows and drawing. Either field may be nil. They
// are called in each frame that shows the world.
type Plugin struct {
	// Update reads keys and lays out windows, with the frame's Screen.
	Update func(*Frame)
	// Draw draws over the world and under the windows, in the screen's pixels.
	Draw func(*ebiten.Image, *Frame)
}

// Frame is what a [Plugin] has to work with. It is good for one call.
type Frame struct {
	Client *client.Client
	// Screen has the keys, which it hides while the player is typing, and the panels.
	Screen *kit.Screen
	// Camera converts between tiles and the screen's pixels.
	Camera scene.Camera
	// Self is the player's avatar, and Things everything else in sight.
	Self   client.Thing
	Things []client.Thing

	errands *errands
}

// Await calls done, if it is not nil, in the frame after an action ends. The
// player is shown a refusal.
func (f *Frame) Await(action client.Pending, done func(client.Outcome)) {
	f.errands.Await(action, done)
}

// plugins runs a game's plugins for one client.
type plugins struct {
	all   []Plugin
	frame Frame
}

func (p *plugins) update(game *play, s *kit.Screen) {
	if len(p.all) == 0 {
		return
	}
	p.frame = Frame{game.client, s, game.view.camera, game.client.Self(), game.sight.things, game.errands}
	for _, plugin := range p.all {
		if plugin.Update != nil {
			plugin.Update(&p.frame)
		}
	}
}

func (p *plugins) draw(dst *ebiten.Image) {
	for _, plugin := range p.all {
		if plugin.Draw != nil && p.frame.Client != nil {
			plugin.Draw(dst, &p.frame)
		}
	}
}
