// Package inventory is the window in which a player moves what they carry
// between their hands, bags, an open chest, the ground and other players.
package inventory

import (
	"image"
	"slices"
	"strconv"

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
	// SetOut lets the player choose a tile for a piece of furniture.
	SetOut(item ref.Num, record *assets.Record)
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
	// chestOnTop shows the chest last, which gives it the focus.
	chestOnTop bool
	// pointed is the item under the pointer in this frame, if any.
	pointed spot
	drag    drag
	menu    menu
	placing placing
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
	w.open, w.menu, w.drag, w.placing = false, menu{}, drag{}, placing{}
	w.own.first, w.chest.first = 0, 0
}

const (
	maxColumns = 8
	// paneTrim is a pane's size beyond that of its slots, with a scroll bar.
	paneTrimX = 2*kit.Pad + 6
	paneTrimY = 2*kit.Gap + 4 + kit.Control
	maxHeight = 560
	// avatarRoom lies between the panes, where the screen allows it.
	avatarRoom = 120
)

// layOut returns the most room that the panes can take, on either side of the avatar.
func layOut(screen image.Rectangle) (own, chest image.Rectangle, columns int) {
	columns = max(min((screen.Dx()/2-kit.Pad-paneTrimX)/kit.SlotSize, maxColumns), 1)
	width := columns*kit.SlotSize + paneTrimX
	both := kit.Centred(screen, min(2*width+avatarRoom, screen.Dx()-kit.Gap), min(maxHeight, screen.Dy()-80))
	return kit.CutRight(&both, width), kit.CutLeft(&both, width), columns
}

// Show adds the window to a frame, if it is open. body is where the avatar shows.
func (w *Window) Show(s *kit.Screen, avatar ref.Num, body image.Rectangle) {
	if !w.IsOpen() {
		return
	}
	ownPlace, chestPlace, columns := layOut(s.Bounds)
	if w.placing.item != 0 {
		w.showPoints(s, ownPlace)
		return
	}
	self := Holder{Ref: avatar, Name: "Pack", Capacity: w.host.Record(assets.PlayerRecord).Capacity}
	w.own.fill(self, w.client.Inventory(), true, columns, w.host)
	if opened := w.opened(); opened == nil {
		w.chest, w.chestOnTop = pane{}, false
	} else {
		if w.chest.Ref == 0 {
			w.chestOnTop = len(opened.Items) > 0
		}
		w.chest.fill(w.host.Holder(ref.Num(opened.Container)), opened.Items, false, columns, w.host)
	}
	if w.menu.item != 0 {
		w.chestOnTop = w.menu.side == &w.chest
	}
	w.pointed, w.drag.aim, w.drag.lit, w.drag.over = spot{}, nil, w.drag.over, nil
	if w.chest.Ref != 0 && !w.chestOnTop {
		w.showChest(s, chestPlace)
	}
	w.showOwn(s, ownPlace)
	if w.chestOnTop {
		w.showChest(s, chestPlace)
	}
	if w.menu.item != 0 {
		w.showMenu(s)
	} else if w.pointed.item.ref != 0 && !w.drag.lifted {
		w.showTooltip(s, w.pointed)
	}
	w.showDrag(s, body)
}

// showPane returns the part of the top row that is left for more.
func (w *Window) showPane(s *kit.Screen, id, title string, place image.Rectangle, side *pane) (*kit.Panel, image.Rectangle) {
	place.Max.Y = min(place.Max.Y, place.Min.Y+side.height()+paneTrimY)
	p, area := s.Window(id, place)
	top := kit.CutTop(&area, kit.Control)
	if p.Closer(&top) {
		defer w.Close()
	}
	kit.CutRight(&top, kit.Gap)
	p.Text(kit.CutLeft(&top, top.Dx()-90), title, kit.Heading, kit.Gold)
	kit.CutLeft(&area, 2)
	area.Max.X += 6
	w.showSlots(p, place.Min, area, side)
	return p, top
}

func (w *Window) showOwn(s *kit.Screen, place image.Rectangle) {
	p, top := w.showPane(s, "inventory", "Inventory", place, &w.own)
	if at := slices.IndexFunc(w.own.entries, func(e entry) bool { return e.record.Currency }); at >= 0 {
		money := w.own.entries[at].record
		p.Price(&top, strconv.Itoa(w.client.Holds(money.ID)), w.host.Icon(money.Sprite), kit.Gold)
	}
}

func (w *Window) showChest(s *kit.Screen, place image.Rectangle) {
	p, top := w.showPane(s, "chest", w.chest.Name, place, &w.chest)
	if len(w.chest.entries) > 0 && p.Button(kit.CutRight(&top, 80).Inset(1), "Take all") {
		w.takeAll(w.chest.entries)
	}
}

// takeAll asks for a few items at a time, and stops once there is no room.
func (w *Window) takeAll(left []entry) {
	const atOnce = 8
	var last client.Pending
	for asked := 0; len(left) > 0 && asked < atOnce; left = left[1:] {
		if left[0].depth > 0 {
			continue
		}
		if last != nil {
			w.host.Await(last, nil)
		}
		last = w.client.Move(left[0].ref, 0, w.own.Ref)
		asked++
	}
	if last != nil {
		w.host.Await(last, func(outcome client.Outcome) {
			if outcome.Err == nil && w.Chest() != 0 {
				w.takeAll(left)
			}
		})
	}
}

// perform moves count of an item, or all of it if count is zero.
func (w *Window) perform(item entry, count int, m move) {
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
	case setOut:
		w.Close()
		w.host.SetOut(item.ref, item.record)
	case carry:
		if count >= item.count {
			count = 0
		}
		w.host.Await(w.client.Move(item.ref, count, m.to), nil)
	}
}
