package components

import (
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// ScriptData is the state of an instance whose record has a script.
type ScriptData struct {
	SavedScript
	// Live travels with the instance, and is not saved.
	Live LiveScript `json:"live,omitzero"`
}

// SavedScript is the part of a script's state that is saved.
type SavedScript struct {
	// State is its table, as package script encodes it.
	State   string  `json:"state,omitempty"`
	Timers  []Timer `json:"timers,omitempty"`
	Light   Light   `json:"light,omitzero"`
	Look    uint8   `json:"look,omitempty"`
	Ward    Ward    `json:"ward,omitzero"`
	Stopped bool    `json:"stopped,omitempty"`
}

// Ward is a square of ground, around an instance, that only some players may change.
type Ward struct {
	// Tiles is how far it extends on each side. Zero is no ward.
	Tiles   int       `json:"tiles"`
	Players []ref.Num `json:"players"`
}

// Timer fires in tick Due, and then at each Every unless that is zero.
type Timer struct {
	Name  string    `json:"name,omitempty"`
	Due   tick.Tick `json:"due"`
	Every tick.Tick `json:"every,omitempty"`
}

// Light is a glow around an instance. Its radius is in tiles, and zero is dark.
type Light struct {
	Radius float64           `json:"radius"`
	Colour appearance.Colour `json:"colour"`
}

// LiveScript is a script in play.
type LiveScript struct {
	// Loaded says that it has had its load event, and Running that its timers count.
	Loaded, Running bool `json:",omitempty"`
	// Faults rises with each failure, and falls with each success.
	Faults int `json:",omitempty"`
	// HaltedUntil is when it starts again, after too many failures.
	HaltedUntil tick.Tick `json:",omitempty"`
	// Owed are the events that it has yet to be given.
	Owed []Occasion `json:",omitempty"`
	Worn WornScript `json:",omitzero"`
}

// WornScript is what a script has only while it is attached.
type WornScript struct {
	// Wearer and Point are what it was last told of.
	Wearer ref.Num
	Point  string
	// Hud is its encoded drawing, and HudSent says that the wearer has that.
	Hud     []byte `json:",omitempty"`
	HudSent bool   `json:",omitempty"`
	// Loans are indexed by protocol.Power.
	Loans    [2]Loan  `json:",omitzero"`
	Controls Controls `json:",omitzero"`
	Camera   Camera   `json:",omitzero"`
}

// Loan is how far an attachment has got with asking for a power.
type Loan uint8

// A loan is Wanted until the wearer has been Asked.
const (
	Unwanted Loan = iota
	Wanted
	Asked
	Granted
	Refused
)

// Controls is how an attachment changes its wearer's movement.
type Controls struct{ Speed, Glide, X, Y float32 }

// Camera is how an attachment changes its wearer's view.
type Camera struct{ Zoom, Ahead float32 }

// Occasion is an event for a script.
type Occasion struct {
	Event string
	// Player is the handler's first argument, unless it is zero.
	Player  ref.Num
	Visitor bool
	// Args are booleans, strings and float64s.
	Args []any
}

// Audience is what scripts know of, and have shown to, one login of a player.
type Audience struct {
	// Greeted says that it has been sent all that its attachments already had.
	Greeted bool
	// Stale says that its HUDs and grants are out of date. Otherwise they follow revision Seen.
	Stale bool
	Seen  uint64
	// Intent and Tile are as they were when scripts last looked.
	Intent motion.Velocity `json:",omitzero"`
	Tile   [2]int
	Grants Grants `json:",omitzero"`
	Offer  Offer  `json:",omitzero"`
	// Objective is the page that it was last sent.
	Objective string `json:",omitempty"`
}

// Grants are the powers that a player has lent.
type Grants struct {
	// Holders are the attachments that have them, by protocol.Power.
	Holders  [2]ref.Num
	Controls Controls
	Camera   Camera
}

// Offer is a script's question that a player has yet to answer.
type Offer struct {
	From ref.Num
	// Values has each option's, as package script encodes it, or "" if that is disabled.
	// One that is Typed has no options, and one value.
	Values []string
	Typed  bool     `json:",omitempty"`
	Far    FarOffer `json:",omitzero"`
}

// FarOffer says where to find a script that has asked from out of range.
type FarOffer struct {
	// Root is its outermost holder, or itself. It is in Region, unless it is Carried.
	Root    ref.Num
	Carried bool
	Region  grid.Region
}
