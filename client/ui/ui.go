// Package ui is the game's window: it turns keys, the mouse and gamepads into a
// client's intents and actions, and draws the world with the interface over it.
package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client/sound"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

// Run plays until the window closes or ctx ends, and then ends any visit. Call it
// once, from the main goroutine.
func Run(ctx context.Context, config Config) (err error) {
	if config.Visit == nil && config.Title == nil {
		return errors.New("there is nothing to play: give ui.Config a Visit or a Title")
	}
	config.Stats = cmp.Or(config.Stats, new(Stats))
	w := &window{config: config, done: ctx.Done(), opened: time.Now(), notices: newNotices()}
	w.foyer.window = w
	defer func() { err = errors.Join(err, w.close()) }()
	// Logging in goes on while the window opens.
	content, err := w.foyer.start()
	if err != nil {
		return err
	}
	if w.screen, err = kit.NewScreen(); err != nil {
		return fmt.Errorf("cannot load the fonts: %w", err)
	}
	w.speaker = sound.NewSpeaker(content.FS)
	defer w.speaker.Close()
	w.desk = newDesk(config.Data, w.screen, w.speaker, w.notices)
	defer w.desk.close()

	ebiten.SetWindowTitle(content.Title)
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowSizeLimits(kit.MinWidth, kit.MinHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetScreenClearedEveryFrame(false)
	// The client keeps world time itself. One update for each frame lets that
	// frame show the present, at any refresh rate.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: content.Title}); err != nil {
		return explainGraphics(err)
	}
	return nil
}

// window implements [ebiten.Game].
type window struct {
	config Config
	done   <-chan struct{}
	opened time.Time

	display
	screen  *kit.Screen
	speaker *sound.Speaker
	desk    *desk
	notices *notices
	// foyer has the window whenever session is nil.
	foyer   foyer
	session *session
}

// exit is what a player wants after a frame.
type exit int

const (
	stay exit = iota
	toTitle
	quit
)

func (w *window) Update() error {
	select {
	case <-w.done:
		return ebiten.Termination
	default:
	}
	now, s := time.Since(w.opened), w.screen
	w.config.Stats.addFrame(now)
	s.Begin(kit.ReadInput(now), w.size, w.deviceScale)
	w.desk.update(s)
	var wanted exit
	if w.session == nil {
		wanted = w.foyer.update(s)
	} else {
		wanted = w.session.update(s)
	}
	w.notices.show(s)
	w.config.Stats.addScreen(w.readScreen())
	s.End()
	switch wanted {
	case toTitle:
		w.foyer.comeBack(w.session.end())
		w.session = nil
	case quit:
		return ebiten.Termination
	}
	return nil
}

// brand gives the window the name, the icon and the font of some content.
func (w *window) brand(title string, icon image.Image, font []byte) {
	if err := w.screen.SetFont(font); err != nil {
		slog.Warn("cannot use the content's font: make it a TrueType or OpenType file", "error", err)
	}
	ebiten.SetWindowTitle(title)
	ebiten.SetWindowIcon([]image.Image{icon})
}

func (w *window) close() (err error) {
	if w.session != nil {
		err = w.session.end()()
	}
	return errors.Join(err, w.foyer.close())
}

func (w *window) Draw(dst *ebiten.Image) {
	now := w.screen.Input.Now
	switch {
	case w.session == nil || !w.session.begun:
		w.foyer.draw(dst, now)
	case w.session.play != nil && w.session.play.view.held:
		return
	default:
		w.session.draw(dst, now)
	}
	w.screen.Draw(dst)
	w.desk.photograph(dst)
}
