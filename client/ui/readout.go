package ui

import (
	"cmp"
	"slices"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/readout"
	"github.com/farfield-engine/farfield/world/grid"
)

// readScreen describes a frame whose panels have all been shown. The client is nil
// unless the frame is of a world.
func (w *window) readScreen() (readout.Screen, *client.Client) {
	s, top := w.screen, w.screen.Top()
	read := readout.Screen{Top: cmp.Or(top, "waiting"), Heading: s.FirstLine(top), Focus: cmp.Or(s.FirstLine("tooltip"), s.Focused())}
	if w.session == nil || !w.session.inWorld() {
		return read, nil
	}
	p := w.session.play
	read.Top, read.Moving = cmp.Or(top, "world"), !p.sight.avatar.Velocity.IsZero()
	if t, offers := p.sight.target(); offers != nil {
		read.Target = uint64(t.Ref)
	}
	return read, p.client
}

// readPlay needs only the client, so it costs the goroutine that draws nothing.
func readPlay(c *client.Client, middleX, middleY int) *readout.Play {
	self, objective, asked := c.Avatar(), c.Objective(), c.Choices()
	p := &readout.Play{Indoors: self.Space != grid.Exterior, Objective: objective.GetText(), Asker: asked.GetFrom()}
	if goal := objective.GetGoal(); goal != nil {
		p.Goal = &readout.Place{X: goal.X, Y: goal.Y}
	}
	for _, option := range asked.GetOptions() {
		p.Options = append(p.Options, option.Text)
	}
	for _, item := range c.Inventory() {
		p.Carried = append(p.Carried, readout.Item{Ref: item.Ref, Record: item.Record, Count: int(item.Count), Point: item.Point})
	}
	things := c.Things(nil)
	slices.SortFunc(things, (&sight{avatar: client.Thing{Pose: self}}).nearer)
	for _, t := range things {
		if x, y := grid.TileAt(t.Pos); max(x-middleX, middleX-x, y-middleY, middleY-y) <= readout.Radius {
			p.Things = append(p.Things, readout.Thing{Ref: uint64(t.Ref), Record: t.Record, Name: t.Name, Place: readout.Place(t.Pos)})
		}
	}
	for y := middleY - readout.Radius; y <= middleY+readout.Radius; y++ {
		var row [2*readout.Radius + 1]byte
		for i := range row {
			if row[i] = readout.Solid; c.Free(middleX-readout.Radius+i, y) {
				row[i] = readout.Free
			}
		}
		p.Ground = append(p.Ground, string(row[:]))
	}
	return p
}
