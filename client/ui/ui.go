// Package ui is the game's window: it turns keys and the mouse into a client's
// intents and actions, and draws the world with the interface over it.
package ui

import (
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/sound"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/daytime"
)

// Config says what to play, and as whom.
type Config struct {
	// Content is what the game has of its own. What it shows is always the server's
	// content, and it downloads whatever of that it lacks.
	Content assets.Content
	// Cache is a folder that keeps downloads between runs. Without one they are
	// kept in memory.
	Cache string
	// Name is the character to enter as. If it is empty, the player is asked.
	Name string
	// SuggestedName fills the box in which the player is asked.
	SuggestedName string
	// Join adds the server and any token to login, and starts a client. It is
	// called again with another name, or with a one-time code, if the server
	// refuses the first.
	Join func(login client.Config) (*client.Client, error)
	// Guest joins as a visitor.
	Guest bool
	// Overlay opens the streaming overlay from the start.
	Overlay bool
	// Hour, if set, is shown instead of the world's time of day.
	Hour *daytime.Hour
	// Solo says that the server is in this process, and nobody else can join.
	Solo bool
	// Fault, if set, returns what is wrong with the content as it was last edited,
	// or nil. It is called for each frame.
	Fault func() error
	// Warning is the same for faults in spite of which the edit is running.
	Warning func() error
	// Plugins are a game's own keys, windows and drawing.
	Plugins []Plugin
	// Stats, if set, is kept up to date.
	Stats *Stats
}

// Run plays until the window closes or ctx ends, and then closes the client.
// Call it once, from the main goroutine.
func Run(ctx context.Context, config Config) error {
	if config.Stats == nil {
		config.Stats = new(Stats)
	}
	w := &window{config: config, done: ctx.Done(), opened: time.Now(), scene: new(scene.Scene), lobby: newLobby(config)}
	defer w.lobby.leave()
	w.speaker = sound.NewSpeaker(config.Content.FS)
	defer w.speaker.Close()
	// Logging in goes on while the window opens.
	if config.Name != "" {
		if err := w.lobby.join(config.Name, ""); err != nil {
			return err
		}
	}
	var err error
	if w.screen, err = kit.NewScreen(); err != nil {
		return fmt.Errorf("cannot load the fonts: %w", err)
	}

	w.screen.Controls.Layout = ebiten.KeyName

	ebiten.SetWindowTitle(config.Content.Title)
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowSizeLimits(kit.MinWidth, kit.MinHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetScreenClearedEveryFrame(false)
	// The client keeps world time itself. One update for each frame lets that
	// frame show the present, at any refresh rate.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: config.Content.Title}); err != nil {
		return explainGraphics(err)
	}
	return nil
}

// window implements [ebiten.Game].
type window struct {
	config Config
	done   <-chan struct{}
	opened time.Time

	size        image.Point
	deviceScale float64
	screen      *kit.Screen
	scene       *scene.Scene
	speaker     *sound.Speaker
	lobby       *lobby
	// shown is the content that scene and speaker have.
	shown *delivery
	// play is nil until the lobby's client has logged in and has the content.
	play *play
}

func (w *window) Layout(width, height int) (int, int) {
	w.deviceScale = 1
	if monitor := ebiten.Monitor(); monitor != nil {
		w.deviceScale = monitor.DeviceScaleFactor()
	}
	pixels := func(points int) int { return max(int(math.Ceil(float64(points)*w.deviceScale)), 1) }
	w.size = image.Pt(pixels(width), pixels(height))
	return w.size.X, w.size.Y
}

func (w *window) Update() error {
	select {
	case <-w.done:
		return ebiten.Termination
	default:
	}
	now := time.Since(w.opened)
	w.config.Stats.addFrame(now)
	w.screen.Begin(kit.ReadInput(now), w.size, w.deviceScale)
	if w.screen.Pressed(input.FullScreen) {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}

	c, status := w.lobby.client, w.lobby.status()
	if w.play != nil && w.play.client != c {
		w.play = nil
	}
	d := w.lobby.delivery(status)
	if d != nil && d.err == nil {
		if d != w.shown {
			w.adopt(d, status)
		}
		if w.play == nil {
			w.play = newPlay(c, w.config, d.edition, w.scene, w.speaker)
		}
	}
	if w.play != nil {
		w.play.view.content = w.shown.hash
		w.play.update(w.screen, w.size)
	}
	w.explain(d, status)
	w.screen.End()
	return nil
}

// explain shows whatever keeps the player from the world, or from their last edit.
func (w *window) explain(d *delivery, status client.Status) {
	if d != nil && d.err != nil && status.Phase != client.Ended {
		showFault(w.screen, "The server's content cannot be used", d.err)
		return
	}
	w.lobby.show(w.screen, status, w.play != nil && w.play.view.ready)
	if w.config.Fault != nil {
		if fault := w.config.Fault(); fault != nil {
			showFault(w.screen, "The last good version is still running", fault)
			return
		}
	}
	if w.config.Warning != nil {
		if warning := w.config.Warning(); warning != nil {
			showFault(w.screen, "The edit is running, but has faults", warning)
		}
	}
}

func (w *window) Draw(dst *ebiten.Image) {
	if w.play != nil && w.play.view.held {
		return
	}
	if w.play != nil {
		w.play.draw(dst, w.screen.Input.Now)
	} else {
		dst.Fill(kit.Night)
	}
	w.screen.Draw(dst)
}

// DrawFinalScreen implements [ebiten.FinalScreenDrawer]. The picture already has
// the window's size, so it needs neither a filter nor blending.
func (w *window) DrawFinalScreen(dst ebiten.FinalScreen, picture *ebiten.Image, place ebiten.GeoM) {
	dst.DrawImage(picture, &ebiten.DrawImageOptions{GeoM: place, Blend: ebiten.BlendCopy})
}
