//go:build linux

package autoplay

import (
	"strings"

	"github.com/farfield-engine/farfield/client/readout"
)

// wayIn and wayOut are the records of the demo's doors.
const wayIn, wayOut = "door", "doorway"

// TakeParcel asks the demo's nearest postmaster for a first parcel, and returns where
// it goes.
func (g *Game) TakeParcel() readout.Place {
	g.Use("postmaster")
	g.Answer("Take a parcel")
	return *g.AwaitPlay("a parcel, and where it goes", func(p *readout.Play) bool {
		return p.Held("parcel").Count == 1 && strings.HasPrefix(p.Objective, "Take the parcel")
	}).Play.Goal
}
