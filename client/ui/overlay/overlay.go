// Package overlay shows streaming as it happens: the state of each cell, memory
// against the budget, and the reason for each load and unload.
package overlay

import (
	"image"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
)

// Host is the game that an overlay is shown over.
type Host interface {
	// Await calls done, if it is not nil, on the drawing goroutine once the
	// action has ended. It tells the player of a refusal.
	Await(action client.Pending, done func(client.Outcome))
	// Flying reports whether fly mode is on, and ToggleFlying changes that.
	Flying() bool
	ToggleFlying()
	// Teleport moves the avatar.
	Teleport(grid.Spot)
	// Drawing measures the client. It is asked once for each report.
	Drawing() Drawing
}

// Drawing is what the client knows of its own work.
type Drawing struct {
	FPS             float64
	Frame, FrameP99 time.Duration
	Textures        int
}

// Overlay is the state of the streaming overlay. Only the goroutine that draws
// may use it.
type Overlay struct {
	client *client.Client
	host   Host
	open   bool
	// observing is the login in which reports were asked for, or zero.
	observing int

	report  *protocol.Report
	history history
	events  bursts
	// pointed is the cell whose details are on show.
	pointed grid.Cell
	chart   cellMap
	budget  budgetSlider
	search  search
}

// New returns an overlay for a client.
func New(c *client.Client, host Host, open bool) *Overlay {
	return &Overlay{client: c, host: host, open: open, chart: newCellMap(), search: newSearch()}
}

// Toggle opens or closes the overlay.
func (o *Overlay) Toggle() { o.open = !o.open }

// IsOpen reports whether the overlay shows.
func (o *Overlay) IsOpen() bool { return o.open }

// Free returns the part of the screen that the overlay leaves uncovered.
func (o *Overlay) Free(screen image.Rectangle) image.Rectangle {
	if !o.open {
		return screen
	}
	return layOut(screen, false).free
}

// Show adds the overlay to a frame, if it is open. Call it in every frame once
// the client has logged in.
func (o *Overlay) Show(s *kit.Screen, status client.Status, avatar grid.Spot, cam scene.Camera) {
	o.observe(status)
	if !o.open {
		return
	}
	if report := o.client.Report(); report != nil && report != o.report {
		o.report = report
		o.events.add(report.Events)
		o.chart.fit(avatar, report.Cells)
		o.history.add(sample{
			worldBytes: report.WorldBytes, budgetBytes: report.BudgetBytes, tickMS: float64(report.TickMs),
			drawing: o.host.Drawing(), clientCells: o.client.Cells(),
		})
	}
	operator := status.Welcome.GetOperator()
	places := layOut(s.Bounds, operator)

	o.pointed = avatar.Cell()
	if s.PointsAtWorld() {
		o.pointed = grid.Spot{Space: cam.Space, Pos: cam.ToWorld(vec(s.Input.Cursor))}.Cell()
	}
	showCorners(s, cam)
	o.showMemory(s, places.memory, operator)
	o.showCounts(s, places.counts)
	o.showEvents(s, places.events)
	o.showMap(s, places.chart, status, avatar)
	o.showDetails(s, places.details, avatar)
	if operator {
		o.showSearch(s, places.search, avatar, status.Welcome.Sandbox)
	}
}

// observe has the server send reports only while somebody is looking.
func (o *Overlay) observe(status client.Status) {
	want := 0
	if o.open {
		want = status.Logins
	}
	if want != o.observing && status.Phase == client.Playing {
		o.host.Await(o.client.Observe(o.open), nil)
		o.observing, o.history, o.events = want, nil, nil
	}
}

func heading(p *kit.Panel, r image.Rectangle, title string) { p.Text(r, title, kit.Strong, kit.Gold) }
