package ui

import (
	"cmp"
	"fmt"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/input"
)

// offer is something that an action does to a thing in reach.
type offer struct {
	action input.Action
	verb   verb
	label  string
}

type verb int

const (
	useIt verb = iota
	enterIt
	takeIt
	sitOnIt
	standUp
	wearIt
	dressIt
)

// offersFor lists what can be done with a thing. Only the first names it.
func offersFor(t client.Thing, r *assets.Record) []offer {
	var offers []offer
	name := nameOf(t, r)
	add := func(v verb, label, short string) {
		if len(offers) == 0 {
			offers = append(offers, offer{input.Use, v, label})
		} else if len(offers) == 1 {
			offers = append(offers, offer{input.UseOther, v, short})
		}
	}
	if t.Leader != 0 {
		if r.Script != "" {
			offers = append(offers, offer{input.UseOther, useIt, cmp.Or(r.Verb, "Use") + " " + name})
		}
		return offers
	}
	usual := func(verb, preposition string) {
		if r.Verb != "" {
			verb, preposition = r.Verb, ""
		}
		add(useIt, verb+preposition+" "+name, verb)
	}
	if r.Ride {
		add(sitOnIt, "Ride "+name, "Ride")
	} else if r.Seat {
		add(sitOnIt, "Sit on "+name, "Sit")
	}
	if r.Furniture && r.Capacity > 0 {
		usual("Open", "") // It is opened far more often than it is carried off.
	}
	if r.Portable && !r.Door {
		add(takeIt, "Take "+counted(name, t.Count), "Take")
	}
	switch {
	case r.Door:
		add(enterIt, name, "Enter")
	case r.Mannequin:
		add(dressIt, "Dress "+name+" like you", "Dress")
	case r.Source != nil && t.Look == 0:
		usual("Pick", " from")
	case r.Capacity > 0:
		usual("Open", "")
	case r.Script != "" && r.IsNPC():
		usual("Talk", " to")
	case r.Script != "":
		usual("Use", "")
	}
	if r.Wearable != nil || r.Attachable() && !r.Solid {
		offers = append(offers, offer{input.Wear, wearIt, "Wear"})
	}
	return offers
}

// target returns the thing that the keys act on, and what they do.
func (s *sight) target() (client.Thing, []offer) {
	if seatOf(s.avatar) != 0 {
		return s.avatar, []offer{{input.Use, standUp, "Stand up"}}
	}
	t, ok := s.nearest(func(t client.Thing, r *assets.Record) bool {
		return t.Leader == 0 && !s.isTaken(t.Ref) && offersFor(t, r) != nil
	})
	// A follower is always at hand, so it waits until its leader stands idle.
	if !ok && s.avatar.Velocity.IsZero() {
		t, ok = s.nearest(func(t client.Thing, _ *assets.Record) bool { return t.Leader == s.avatar.Ref && t.Leader != 0 })
	}
	if !ok {
		return t, nil
	}
	return t, offersFor(t, s.Record(t.Record))
}

func nameOf(t client.Thing, r *assets.Record) string { return cmp.Or(t.Name, r.Name) }

func counted(name string, count int) string {
	if count > 1 {
		return fmt.Sprintf("%s ×%d", name, count)
	}
	return name
}
