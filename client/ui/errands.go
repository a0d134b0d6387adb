package ui

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	toastLife = 4 * time.Second
	maxToasts = 4
)

// errands are the actions that await an answer, and the toasts that tell the
// player how they went.
type errands struct {
	now     time.Duration
	waiting []errand
	toasts  []toast
}

type errand struct {
	action client.Pending
	done   func(client.Outcome)
}

type toast struct {
	text   string
	colour kit.Colour
	until  time.Duration
}

// Await calls done, if it is not nil, in the frame after the action ends. A
// refusal becomes a toast.
func (e *errands) Await(action client.Pending, done func(client.Outcome)) {
	e.waiting = append(e.waiting, errand{action, done})
}

func (e *errands) poll(now time.Duration) {
	e.now = now
	e.toasts = slices.DeleteFunc(e.toasts, func(t toast) bool { return now >= t.until })
	waiting := e.waiting
	e.waiting = nil
	for _, w := range waiting {
		select {
		case outcome := <-w.action:
			if outcome.Err != nil {
				e.tell(kit.Sentence(outcome.Err.Error()), kit.Red)
			}
			if w.done != nil {
				w.done(outcome)
			}
		default:
			e.waiting = append(e.waiting, w)
		}
	}
}

// tell shows a toast, in place of any that says the same.
func (e *errands) tell(text string, colour kit.Colour) {
	e.toasts = slices.DeleteFunc(e.toasts, func(t toast) bool { return t.text == text })
	e.toasts = append(e.toasts[max(len(e.toasts)+1-maxToasts, 0):], toast{text, colour, e.now + toastLife})
}

// Advise tells the player why nothing happened.
func (e *errands) Advise(text string) { e.tell(text, kit.Gold) }

// confirm returns a callback that shows text if an action succeeds.
func (e *errands) confirm(text string) func(client.Outcome) {
	return func(outcome client.Outcome) {
		if outcome.Err == nil {
			e.tell(text, kit.Green)
		}
	}
}

func (e *errands) showToasts(s *kit.Screen, free image.Rectangle) {
	for i, t := range slices.Backward(e.toasts) {
		showMessage(s, fmt.Sprint("toast ", i), &free, t.text, t.colour).Opacity = fading(t.until - e.now)
	}
}

// fading returns the opacity of something that has the given time left.
func fading(left time.Duration) float64 { return min(max(left.Seconds()/0.4, 0), 1) }
