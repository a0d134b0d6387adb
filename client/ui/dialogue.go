package ui

import (
	"image"
	"slices"
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	dialogueWidth = 500
	shopWidth     = 620
	portraitSize  = 76
	questionLines = 6
	// optionRows is how many show before the list scrolls.
	optionRows = 8
)

// dialogue shows a script's question, and sends the answer.
type dialogue struct {
	client  *client.Client
	errands *errands
	sight   *sight
	scene   *scene.Scene

	// asked stays on show, once answered, until the server has replied. Otherwise the
	// window would blink between one question and the next.
	asked    *protocol.Choices
	answered bool
	// near says that the asker has been in reach, so that walking away declines.
	near bool
	// fresh says that the focus has yet to go to the first option.
	fresh bool
	// deafUntil keeps a key that was meant for one asker from answering another.
	deafUntil time.Duration
	first     int
	field     kit.Field
}

func (d *dialogue) isOpen() bool { return d.asked != nil }

func (d *dialogue) close() {
	d.client.Dismiss()
	d.asked, d.answered = nil, false
}

// listen takes up the latest question. A shelf that is shown again keeps its place.
func (d *dialogue) listen(now time.Duration) {
	next := d.client.Choices()
	if next == d.asked || next == nil && d.answered {
		return
	}
	if d.asked != nil && next != nil && next.From != d.asked.From {
		d.deafUntil = now + time.Second
	}
	alike := func(a, b *protocol.Choices_Option) bool { return a.Text == b.Text && a.Record == b.Record }
	if !slices.EqualFunc(next.GetOptions(), d.asked.GetOptions(), alike) {
		d.first, d.fresh = 0, true
	}
	d.asked, d.answered, d.near, d.field = next, false, false, kit.Field{Limit: protocol.MaxChat}
}

func (d *dialogue) answer(action client.Pending) {
	d.answered = true
	asked := d.asked
	d.errands.Await(action, func(client.Outcome) { d.answered = d.answered && d.asked != asked })
}

// show puts the question at the bottom of free.
func (d *dialogue) show(s *kit.Screen, free image.Rectangle) {
	if d.listen(s.Input.Now); d.asked == nil {
		return
	}
	asked, from := d.asked, ref.Num(d.asked.From)
	if d.near = d.near || d.sight.within(from, protocol.Reach); d.near && !d.sight.within(from, protocol.Reach+0.5) {
		d.close()
		return
	}
	id, width, list := "choices", dialogueWidth, layoutOf(asked)
	if list.shop {
		id, width = "shop", shopWidth
	}
	asker, seen := d.sight.find(from)
	indent, head := 0, 0
	if seen {
		indent, head = portraitSize+kit.Pad, portraitSize+4
	}
	lines := s.Wrap(asked.Question, kit.Body, width-2*kit.Pad-indent)
	lines = lines[:min(len(lines), questionLines)]
	head = max(head, kit.Control+len(lines)*kit.Line) + kit.Gap
	trim := 2*kit.Gap + 2 + head + list.footer()
	height := trim + max(min(list.rows, optionRows, (free.Max.Y-kit.Gap-trim)/list.rowHeight), 1)*list.rowHeight
	p, area := s.Window(id, kit.Rect((s.Bounds.Dx()-width)/2, free.Max.Y-height, width, height))

	speech := kit.CutTop(&area, head)
	if seen {
		d.showPortrait(p, kit.Rect(speech.Min.X, speech.Min.Y+4, portraitSize, portraitSize), asker)
		kit.CutLeft(&speech, indent)
	}
	top := kit.CutTop(&speech, kit.Control)
	if p.Closer(&top) {
		defer d.close()
	}
	if list.shop {
		kit.CutRight(&top, kit.Gap)
		p.Price(&top, "You have "+strconv.Itoa(d.client.Holds(asked.Currency)), d.currency(), kit.Gold)
	}
	p.Text(top, asked.Name, kit.Heading, kit.Gold)
	for _, line := range lines {
		p.Text(kit.CutTop(&speech, kit.Line), line, kit.Body, kit.Ink)
	}
	if len(asked.Options) == 0 {
		d.showField(s, p, area)
	} else {
		d.showOptions(p, area, list)
	}
}

// showPortrait shows a person's head and shoulders, or else a thing's icon.
func (d *dialogue) showPortrait(p *kit.Panel, r image.Rectangle, asker client.Thing) {
	p.Round(r, 3, kit.Night)
	p.Round(r.Inset(2), 2, kit.Muted.Mix(kit.Sky, 0.35))
	f := figure(d.sight, asker)
	if f.Body == nil || d.scene.Library() == nil {
		p.Icon(kit.Centred(r, 64, 64), d.scene.Icon(f.Sprite))
		return
	}
	f.Facing, f.Velocity, f.Sitting = gmath.Vec{Y: 1}, gmath.Vec{}, false
	tall := d.scene.Library().Layout().Feet.Y
	p.Live(r.Inset(2), func(dst *ebiten.Image) {
		b := dst.Bounds()
		scale := max(b.Dy()*3/2/max(tall, 1), 1)
		d.scene.Portrait(dst, f, gmath.Vec{X: float64(b.Min.X+b.Max.X) / 2, Y: float64(b.Min.Y + (tall-2)*scale)}, float64(scale), 0)
	})
}

func (d *dialogue) currency() *ebiten.Image {
	if d.asked.Currency == "" {
		return nil
	}
	return d.scene.Icon(d.sight.Record(d.asked.Currency).Sprite)
}

func (d *dialogue) showField(s *kit.Screen, p *kit.Panel, area image.Rectangle) {
	if d.answered {
		return
	}
	s.Focus(&d.field)
	switch p.Field(kit.CutTop(&area, kit.Control+4), &d.field) {
	case kit.Entered:
		d.answer(d.client.Reply(d.field.Text()))
	case kit.Escaped:
		d.client.Dismiss()
	default:
		return
	}
	s.Focus(nil)
}
