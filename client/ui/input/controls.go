package input

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"
)

const (
	repeatDelay = 350 * time.Millisecond
	repeatEvery = 70 * time.Millisecond
	// A stick rests within deadZone, and is all the way over beyond fullTilt.
	deadZone, fullTilt = 0.25, 0.9
	// As a button it goes down at pushTilt, and up again at releaseTilt.
	pushTilt, releaseTilt = 0.6, 0.4
)

// Controls follows the buttons from frame to frame.
type Controls struct {
	Bindings Bindings
	// Device is the one last used.
	Device Device
	// Layout, if set, returns the character on a key of the player's keyboard.
	Layout func(ebiten.Key) string

	held, before, struck []Button
	// repeating is the last button struck, and repeated says that it is due again.
	repeating Button
	repeated  bool
	repeatAt  time.Duration
	labels    map[Button]string
}

// Update starts a frame. A key that is struck but not held was tapped within it.
func (c *Controls) Update(now time.Duration, struck, held []ebiten.Key, d Devices) {
	c.before, c.held, c.struck = c.held, c.before[:0], c.struck[:0]
	c.held = append(c.held, d.Buttons...)
	if b := c.stickButton(d.Stick); b != None {
		c.held = append(c.held, b)
	}
	for _, b := range c.held {
		if !slices.Contains(c.before, b) {
			c.struck = append(c.struck, b)
		}
	}
	for _, k := range struck {
		c.struck = append(c.struck, Key(k))
	}
	for _, k := range held {
		c.held = append(c.held, Key(k))
	}
	for _, b := range c.struck {
		c.Device, c.repeating, c.repeatAt = b.Device(), b, now+repeatDelay
	}
	if c.repeated = now >= c.repeatAt && slices.Contains(c.held, c.repeating); c.repeated {
		c.repeatAt = now + repeatEvery
	}
}

func (c *Controls) stickButton(stick gmath.Vec) Button {
	b, tilt := None, 0.0
	for i, along := range [...]float64{-stick.Y, stick.Y, -stick.X, stick.X} {
		if along > releaseTilt && slices.Contains(c.before, stickUp+Button(i)) {
			return stickUp + Button(i)
		}
		if along > max(tilt, pushTilt) {
			b, tilt = stickUp+Button(i), along
		}
	}
	return b
}

// Struck reports whether b has just gone down.
func (c *Controls) Struck(b Button) bool { return slices.Contains(c.struck, b) }

// Held reports whether b is down. A tap shorter than a frame counts.
func (c *Controls) Held(b Button) bool { return slices.Contains(c.held, b) || c.Struck(b) }

// Repeated is like [Controls.Struck], and is true again and again while b is held.
func (c *Controls) Repeated(b Button) bool { return c.Struck(b) || c.repeated && b == c.repeating }

// Any reports whether anything has just gone down.
func (c *Controls) Any() bool { return len(c.struck) > 0 }

// Caught returns a button that has just gone down and can be bound, or [None].
func (c *Controls) Caught() Button {
	for _, b := range c.struck {
		if b.String() != "" {
			return b
		}
	}
	return None
}

// Label returns what is printed on a button.
func (c *Controls) Label(b Button) string {
	// Asking for the layout waits for the window's thread.
	label, known := c.labels[b]
	if !known {
		if c.labels == nil {
			c.labels = map[Button]string{}
		}
		label = b.label(c.Layout)
		c.labels[b] = label
	}
	return label
}

// Cap returns the label of an action's first button on the device last used. It is
// empty if there is none.
func (c *Controls) Cap(a Action) string {
	for slot, b := range c.Bindings.Of(a) {
		if b != None && SlotDevice(slot) == c.Device && b.Device() == c.Device {
			return c.Label(b)
		}
	}
	return ""
}

// Tilt returns how a stick asks to move, with a length from 0 to 1. It has few
// values, since a client sends its intent whenever that changes.
func Tilt(stick gmath.Vec) gmath.Vec {
	const headings, speeds = 32, 4
	if stick.Len() < deadZone {
		return gmath.Vec{}
	}
	share := min(1+math.Floor((stick.Len()-deadZone)/(fullTilt-deadZone)*(speeds-1)), speeds) / speeds
	const sector = 2 * math.Pi / headings
	y, x := math.Sincos(math.Round(math.Atan2(stick.Y, stick.X)/sector) * sector)
	return gmath.Vec{X: x, Y: y}.Mulf(share)
}
