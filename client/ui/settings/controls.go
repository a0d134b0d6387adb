package settings

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	slotWidth = 104
	// catchTime ends a wait for a button, since any button might be the one wanted.
	catchTime = 5 * time.Second
)

// controls is the tab with the bindings.
type controls struct {
	first int
	// A button for this slot of this action is awaited until the given time.
	action input.Action
	slot   int
	until  time.Duration
	// note says what the last change did.
	note string
}

func (c *controls) show(p *kit.Panel, area image.Rectangle, bindings *input.Bindings) {
	s := p.Screen
	c.catch(s, bindings)
	c.showNote(p, kit.CutBottom(&area, rowHeight-4))
	titles := kit.CutTop(&area, kit.Line+4)
	var last int
	c.first, last = p.Scroll(&area, c.first, int(input.Rebindable), rowHeight)
	titles.Max.X = area.Max.X
	p.TextCentre(kit.CutRight(&titles, slotWidth), "Gamepad", kit.SmallStrong, kit.Muted)
	p.TextCentre(kit.CutRight(&titles, 2*slotWidth), "Keyboard and mouse", kit.SmallStrong, kit.Muted)
	for a := input.Action(c.first); int(a) < last; a++ {
		row, ink := kit.CutTop(&area, rowHeight), kit.Ink
		if bindings[a].Lacks(input.Keyboard) {
			ink = kit.Red
		}
		p.Text(kit.CutLeft(&row, row.Dx()-len(bindings[a])*slotWidth), a.Title(), kit.Body, ink)
		for slot := range bindings[a] {
			c.showSlot(p, kit.CutLeft(&row, slotWidth).Inset(2), bindings, a, slot)
		}
	}
}

func (c *controls) showSlot(p *kit.Panel, place image.Rectangle, bindings *input.Bindings, a input.Action, slot int) {
	s := p.Screen
	label, awaited := s.Controls.Label(bindings[a][slot]), c.waiting(s) && c.action == a && c.slot == slot
	if awaited {
		label = "…"
	} else if label == "" && slot == input.PadSlot && a <= input.WalkRight {
		label = "L stick"
	}
	if p.Toggle(place, cmp.Or(label, "–"), awaited) {
		c.action, c.slot, c.until = a, slot, s.Input.Now+catchTime
		s.Catch()
	} else if p.Pointed(place) && s.Input.RightClick {
		c.action, c.slot = a, slot
		c.bind(s, bindings, input.None)
	}
}

func (c *controls) waiting(s *kit.Screen) bool { return s.Input.Now < c.until }

// catch binds the awaited button. One of the other device, or a click, gives up.
func (c *controls) catch(s *kit.Screen, bindings *input.Bindings) {
	if s.Input.Click {
		c.until = 0
	}
	if !c.waiting(s) {
		return
	}
	button := s.Catch()
	if button == input.None {
		return
	}
	c.until, c.note = 0, ""
	// The key for going back gives up too, unless it is being returned to its usual job.
	back := button == bindings.Of(input.Back)[0] && c.action != input.Pause
	if back || button.Device() != input.SlotDevice(c.slot) {
		return
	}
	c.bind(s, bindings, button)
}

// bind puts a button in the chosen slot, and says what else that changes.
func (c *controls) bind(s *kit.Screen, bindings *input.Bindings, button input.Button) {
	next, given := *bindings, bindings[c.action][c.slot]
	other, exchanged := next.Bind(c.action, c.slot, button)
	switch {
	case !next.CanPause(input.SlotDevice(c.slot)):
		c.note = "The pause menu needs a button, since it leads back here."
		s.Cue(kit.Refused)
		return
	case !exchanged:
		c.note = ""
	case given == input.None:
		c.note = fmt.Sprintf("“%s” had %s, and has lost it.", other.Title(), s.Controls.Label(button))
	default:
		c.note = fmt.Sprintf("“%s” had %s, and now has %s.", other.Title(), s.Controls.Label(button), s.Controls.Label(given))
	}
	*bindings = next
	s.Cue(kit.Clicked)
}

func (c *controls) showNote(p *kit.Panel, r image.Rectangle) {
	s := p.Screen
	kit.CutTop(&r, 6)
	switch {
	case c.waiting(s):
		wanted := "a key"
		if c.slot == input.PadSlot {
			wanted = "a gamepad's button"
		}
		seconds := (c.until-s.Input.Now)/time.Second + 1
		p.TextCentre(r, fmt.Sprintf("Press %s for “%s”, or wait %d s to keep it.", wanted, c.action.Title(), seconds), kit.Strong, kit.Gold)
	case c.note != "":
		p.TextCentre(r, c.note, kit.Strong, kit.Gold)
	default:
		p.Hints(r, s.ClickHints("change", "clear")...)
	}
}
