// Package inventory is the window in which a player moves what they carry
// between their hands, bags, an open chest, the ground and other players.
package inventory

import (
	"cmp"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// Host is the game that a window is shown in.
type Host interface {
	// Await calls done, if it is not nil, on the drawing goroutine once the
	// action has ended. It tells the player of a refusal.
	Await(action client.Pending, done func(client.Outcome))
	// Record never returns nil.
	Record(id string) *assets.Record
	Icon(sprite string) *ebiten.Image
	// Holder describes a container in sight.
	Holder(ref.Num) Holder
	// PlayersInReach lists the nearest first.
	PlayersInReach() []Holder
	// PutOn wears a garment or an attachment, in place of its like unless add is set.
	PutOn(item ref.Num, record *assets.Record, add bool)
	// BodyPoints lists where on the body things can be attached.
	BodyPoints() []string
}

// Window is the state of the inventory. Only the goroutine that draws may use it.
type Window struct {
	client *client.Client
	host   Host
	open   bool
	// dismissed is a chest that the player has shut, until the server agrees.
	dismissed *protocol.Contents

	own, chest pane
	// count of the selected item is what a move takes. Zero means all.
	selected ref.Num
	count    int
	drag     drag
	placing  placing
}

// pane is one side of the window.
type pane struct {
	listing
	first int
}

// New returns a closed window.
func New(c *client.Client, host Host) *Window { return &Window{client: c, host: host} }

// IsOpen reports whether the window shows, as it does whenever a chest is open.
func (w *Window) IsOpen() bool { return w.open || w.placing.item != 0 || w.Chest() != 0 }

// Chest returns the open container, or zero.
func (w *Window) Chest() ref.Num { return ref.Num(w.opened().GetContainer()) }

func (w *Window) opened() *protocol.Contents {
	if opened := w.client.Opened(); opened != w.dismissed {
		return opened
	}
	return nil
}

// Toggle opens or closes the window.
func (w *Window) Toggle() {
	if w.IsOpen() {
		w.Close()
	} else {
		w.open = true
	}
}

// Close shuts the window, and the chest if one is open.
func (w *Window) Close() {
	if opened := w.opened(); opened != nil {
		w.dismissed = opened
		w.host.Await(w.client.CloseContainer(), nil)
	}
	w.open, w.selected, w.drag, w.placing = false, 0, drag{}, placing{}
}

const (
	paneWidth = 292
	// footerHeight has room for an amount and three rows of buttons.
	footerHeight = 3*(kit.Control+4) + kit.Control + kit.Gap
	maxHeight    = 12*rowHeight + footerHeight + 50
)

// layOut places the panes on either side of the avatar.
func layOut(screen image.Rectangle) (own, chest image.Rectangle) {
	both := kit.Centred(screen, min(2*paneWidth+80, screen.Dx()-2*kit.Gap), min(maxHeight, screen.Dy()-80))
	return kit.CutRight(&both, paneWidth), kit.CutLeft(&both, paneWidth)
}

// Show adds the window to a frame, if it is open.
func (w *Window) Show(s *kit.Screen, avatar ref.Num) {
	if !w.IsOpen() {
		return
	}
	self := Holder{Ref: avatar, Name: "Inventory", Capacity: w.host.Record(assets.PlayerRecord).Capacity}
	w.own.listing, w.chest.listing = newListing(self, w.client.Inventory(), w.host.Record), listing{}
	if opened := w.opened(); opened != nil {
		w.chest.listing = newListing(w.host.Holder(ref.Num(opened.Container)), opened.Items, w.host.Record)
	}
	ownPlace, chestPlace := layOut(s.Bounds)
	w.drag.aim = nil
	if w.chest.Ref != 0 {
		w.showPane(s, "chest", chestPlace, &w.chest)
	}
	if w.placing.item != 0 {
		w.showPoints(s, ownPlace)
		return
	}
	w.showPane(s, "inventory", ownPlace, &w.own)
	w.showDrag(s)
}

func (w *Window) showPane(s *kit.Screen, id string, place image.Rectangle, side *pane) {
	p, area := s.Window(id, place)
	top := kit.CutTop(&area, kit.Control)
	if p.Closer(&top) {
		defer w.Close()
	}
	kit.CutRight(&top, kit.Gap)
	if side.Capacity > 0 {
		p.TextRight(kit.CutRight(&top, 70), fmt.Sprintf("%d of %d", side.stacks(side.Ref), side.Capacity), kit.Small, kit.Muted)
	}
	p.Text(top, side.Name, kit.Heading, kit.Gold)
	kit.CutTop(&area, 6)

	footer := kit.CutBottom(&area, footerHeight)
	w.showRows(p, area, side)
	p.Fill(kit.CutTop(&footer, 1), kit.Edge)
	kit.CutTop(&footer, kit.Gap)
	if item, ok := side.find(w.selected); ok {
		w.showMoves(p, footer, item)
	} else {
		w.showAdvice(p, footer, side)
	}
}

func (w *Window) showAdvice(p *kit.Panel, area image.Rectangle, side *pane) {
	advice := []string{"Click an item to use, wear, drop or give it.", "Drag it onto a bag to pack it,", "or out of the window to drop it."}
	switch {
	case side == &w.chest:
		advice = []string{"Drag an item across, or right-click it,", "to take it. Click it to take only some."}
		if len(side.entries) > 0 && p.Button(kit.CutBottom(&area, kit.Control), "Take all") {
			w.takeAll()
		}
	case w.chest.Ref != 0:
		advice = append(advice, "Right-click it to store it.")
	default:
		advice = append(advice, "Right-click it to wear or use it.", "Clothes that you wear are in the wardrobe.")
	}
	area = kit.Centred(area, area.Dx(), len(advice)*kit.Line)
	for _, line := range advice {
		p.TextCentre(kit.CutTop(&area, kit.Line), line, kit.Body, kit.Muted)
	}
}

func (w *Window) takeAll() {
	for _, e := range w.chest.entries {
		if e.depth == 0 {
			w.perform(e, 0, move{to: w.own.Ref})
		}
	}
}

// showMoves offers an amount of the selected item, and what to do with it.
func (w *Window) showMoves(p *kit.Panel, area image.Rectangle, item entry) {
	count, amount := min(cmp.Or(w.count, item.count), item.count), kit.CutTop(&area, kit.Control)
	if item.count == 1 {
		if item.bound {
			p.TextRight(kit.CutRight(&amount, 146), "cannot be dropped or given", kit.Small, kit.Gold)
		}
		p.Text(amount, item.name, kit.Strong, kit.Ink)
	} else {
		p.Text(kit.CutLeft(&amount, 84), fmt.Sprintf("%d of %d", count, item.count), kit.Strong, kit.Ink)
		if p.Button(kit.CutLeft(&amount, 24).Inset(2), "−") {
			w.count = max(count-1, 1)
		}
		if p.Button(kit.CutRight(&amount, 24).Inset(2), "+") {
			w.count = count + 1
		}
		if chosen := p.Amount(amount.Inset(2), count, 1, item.count); chosen != count {
			w.count = chosen
		}
	}
	var row image.Rectangle
	for _, m := range movesFor(item, count, w.own.listing, w.chest.listing, w.host.PlayersInReach()) {
		width := p.Screen.Width(m.label, kit.Strong) + 20
		if row.Dx() < width {
			kit.CutTop(&area, 4)
			row = kit.CutTop(&area, kit.Control)
		}
		if p.Button(kit.CutLeft(&row, width), m.label) {
			w.perform(item, count, m)
		}
		kit.CutLeft(&row, 4)
	}
}

// perform moves count of an item, or all of it if count is zero.
func (w *Window) perform(item entry, count int, m move) {
	w.count = 0
	switch m.verb {
	case split:
		w.host.Await(w.client.Split(item.ref, splitCount(item.count, count)), nil)
	case use:
		w.host.Await(w.client.Use(item.ref), nil)
	case wear, add:
		w.host.PutOn(item.ref, item.record, m.verb == add)
	case choosePoint:
		w.ChoosePoint(item.ref, item.name)
	case detach:
		w.host.Await(w.client.Detach(item.ref, false), nil)
	case carry:
		if count >= item.count {
			count = 0
		}
		w.host.Await(w.client.Move(item.ref, count, m.to), nil)
	}
}
