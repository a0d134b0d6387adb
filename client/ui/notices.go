package ui

import (
	"log/slog"
	"time"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

// notices are the game's own messages, as against the world's. They show on any screen,
// one at a time, and any goroutine may send one.
type notices struct {
	coming chan toast
	shown  toast
}

func newNotices() *notices { return &notices{coming: make(chan toast, maxToasts)} }

func (n *notices) tell(text string) { n.send(toast{text: text, colour: kit.Green}) }

// fail does nothing with nil.
func (n *notices) fail(err error) {
	if err != nil {
		slog.Warn(err.Error())
		n.send(toast{text: kit.Sentence(err.Error()), colour: kit.Red})
	}
}

func (n *notices) send(t toast) {
	select {
	case n.coming <- t:
	default:
	}
}

func (n *notices) show(s *kit.Screen) {
	// Each letter adds to the time for reading.
	const perByte = 40 * time.Millisecond
	now := s.Input.Now
	if now >= n.shown.until || n.shown.colour != kit.Red {
		select {
		case n.shown = <-n.coming:
			n.shown.until = now + toastLife/2 + time.Duration(len(n.shown.text))*perByte
		default:
		}
	}
	if now < n.shown.until {
		showMessage(s, "game notice", new(s.Bounds.Inset(kit.Gap)), n.shown.text, n.shown.colour).Opacity = fading(n.shown.until - now)
	}
}
