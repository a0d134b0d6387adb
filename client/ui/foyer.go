package ui

import (
	"errors"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/title"
)

// foyer is the time between visits: the title screen, and the waits on either side.
type foyer struct {
	window *window
	// stage stays behind a visit's lobby, until its world shows.
	stage  *title.Stage
	screen *title.Screen
	// branded says that the window has the stage's name and sounds.
	branded bool

	// At most one job runs at a time, so a world is closed before the next is opened.
	closing *job[struct{}]
	staging *job[*title.Stage]
	opening *job[*Visit]
	since   time.Duration
	// costume is for the visit that is opening.
	costume *assets.Costume
	// unsaved is the failure of the last visit's end, and broken that of the stage.
	unsaved, broken error
}

// job is work that the frames do not wait for.
type job[T any] struct {
	done  chan struct{}
	value T
	err   error
}

func startJob[T any](work func() (T, error)) *job[T] {
	j := &job[T]{done: make(chan struct{})}
	go func() {
		defer close(j.done)
		j.value, j.err = work()
	}()
	return j
}

func (j *job[T]) finished() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// start readies the first screen, and returns the game's own content.
func (f *foyer) start() (content assets.Content, err error) {
	w, visit := f.window, f.window.config.Visit
	if visit == nil {
		if f.stage, err = f.loadStage(); err != nil {
			return content, err
		}
		return f.stage.Content(), nil
	}
	w.session = newSession(w, visit, nil)
	if visit.Name != "" {
		return visit.Content, w.session.lobby.join(visit.Name, "")
	}
	borrowed := visit.Content
	borrowed.Closer = nil
	if f.stage, err = title.NewStage(borrowed); err == nil && visit.SuggestedName == "" {
		w.session.lobby.creator = f.stage.NewCreator()
	}
	return visit.Content, err
}

func (f *foyer) loadStage() (*title.Stage, error) {
	content, err := f.window.config.Title.Content()
	if err != nil {
		return nil, err
	}
	return title.NewStage(content)
}

// comeBack takes the window from a visit, whose slow part has yet to finish.
func (f *foyer) comeBack(finish func() error) {
	f.closing = startJob(func() (struct{}, error) { return struct{}{}, finish() })
	f.since, f.branded = f.window.screen.Input.Now, false
}

func (f *foyer) update(s *kit.Screen) exit {
	f.poll()
	switch {
	case f.window.session != nil:
	case f.closing != nil || f.staging != nil:
		f.showWait(s, "One moment", "Putting everything away.")
	case f.opening != nil:
		f.showWait(s, "Opening", "Getting the world ready.")
	case f.broken != nil:
		return f.showBroken(s)
	default:
		return f.showTitle(s)
	}
	return stay
}

func (f *foyer) poll() {
	if j := f.closing; j != nil && j.finished() {
		f.closing, f.unsaved = nil, j.err
	}
	if j := f.staging; j != nil && j.finished() {
		f.staging, f.stage, f.broken = nil, j.value, j.err
	}
	if f.stage == nil && f.closing == nil && f.staging == nil && f.broken == nil {
		f.staging = startJob(f.loadStage)
	}
	if j := f.opening; j != nil && j.finished() {
		if f.opening = nil; j.err != nil {
			f.screen.Explain("It cannot be opened", j.err)
			return
		}
		f.screen.Close()
		f.screen, f.window.session = nil, newSession(f.window, j.value, f.costume)
		f.window.session.lobby.send()
	}
}

func (f *foyer) showWait(s *kit.Screen, heading, detail string) {
	if s.Input.Now-f.since > patience {
		showWait(s, heading, detail, kit.Hint{})
	}
}

// showBroken is for content that was edited, during a visit, until it would not load.
func (f *foyer) showBroken(s *kit.Screen) exit {
	switch s.Message("problem", "The content cannot be used", kit.Sentence(f.broken.Error()), "Try again", "Quit") {
	case "Try again":
		f.broken = nil
	case "Quit":
		return quit
	}
	return stay
}

func (f *foyer) showTitle(s *kit.Screen) exit {
	w, offer := f.window, f.window.config.Title
	if !f.branded {
		content := f.stage.Content()
		f.branded = true
		w.brand(content.Title, f.stage.Icon(), f.stage.Font())
		w.speaker.Use(content.FS, content.Music)
	}
	if f.screen == nil {
		f.screen = title.New(title.Config{Shelf: offer.Shelf, Settings: &w.desk.Settings, Stage: f.stage, Seed: offer.Seed})
	}
	if f.unsaved != nil {
		f.screen.Explain("The world was not saved in full", f.unsaved)
		f.unsaved = nil
	}
	switch choice := f.screen.Show(s); {
	case choice == nil:
	case choice.Quit:
		return quit
	default:
		f.opening = startJob(func() (*Visit, error) { return offer.Open(choice.Place) })
		f.costume, f.since = choice.Costume, s.Input.Now
	}
	return stay
}

func (f *foyer) draw(dst *ebiten.Image, now time.Duration) {
	if f.stage == nil {
		dst.Fill(kit.Night)
		return
	}
	f.stage.Draw(dst, now)
	if f.screen != nil {
		f.screen.Draw(dst, now)
	}
}

// strike frees the stage.
func (f *foyer) strike() {
	if f.stage != nil {
		f.stage.Close()
		f.stage = nil
	}
}

// close waits for a world that is being saved, and closes one that is being opened.
func (f *foyer) close() error {
	errs := []error{f.unsaved}
	if j := f.closing; j != nil {
		<-j.done
		errs = append(errs, j.err)
	}
	if j := f.opening; j != nil {
		if <-j.done; j.err == nil && j.value.Close != nil {
			errs = append(errs, j.value.Close())
		}
	}
	if j := f.staging; j != nil {
		<-j.done
		f.stage = j.value
	}
	f.strike()
	return errors.Join(errs...)
}
