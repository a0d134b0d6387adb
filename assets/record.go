package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/internal/tomlfile"
)

// PlayerRecord is the record of every character. All content has it.
const PlayerRecord = "player"

// HeelPoint is where a record that follows is attached. Nothing else goes there.
const HeelPoint = "heel"

// Limits on the values in a record.
const (
	MaxStack    = 1_000_000
	MaxCapacity = 256
	MaxSpeed    = 8
	MaxOutfit   = 64
	// MaxDescription and MaxVerb are in bytes.
	MaxDescription = 240
	MaxVerb        = 32
)

// Record is a kind of thing. It is shared, and nothing may change it.
type Record struct {
	// ID is the name of the record's file, without ".toml".
	ID string `toml:"-"`
	// Name is shown to players. The default is the ID.
	Name string `toml:"name"`
	// Description is a sentence or two, for tooltips and shops.
	Description string `toml:"description"`
	// Verb says what using it does, like "Read", where "Use" would not.
	Verb string `toml:"verb"`
	// Sprite names the art. The default is the ID.
	Sprite string `toml:"sprite"`
	// Portable things can be picked up.
	Portable bool `toml:"portable"`
	// Stack is how many fit in one instance. The default is 1.
	Stack int `toml:"stack"`
	// Solid things block the tile that they stand on.
	Solid bool `toml:"solid"`
	// Furniture is set out on a tile. If solid, it can stand only on warded ground.
	Furniture bool `toml:"furniture"`
	// Currency is money, which the player sees as a purse.
	Currency bool `toml:"currency"`
	// Marked things are on a player's map, under their proper names, once seen.
	Marked bool `toml:"marked"`
	// Follows makes it an attachment that walks behind its wearer.
	Follows bool `toml:"follows"`
	// Dye is the colour that it gives a garment.
	Dye *appearance.Colour `toml:"dye"`
	// Litter is deleted once it has been left on the ground for the litter life.
	Litter bool `toml:"litter"`
	// Capacity is how many stacks it holds. Above zero, it is a container.
	Capacity int `toml:"capacity"`
	// Speed is in tiles a second. Above zero, it is a creature and wanders.
	Speed float64 `toml:"speed"`
	// Restless creatures never stop, and turn about once a second.
	Restless bool `toml:"restless"`
	// Door leads to the spot that its spawn gives.
	Door bool `toml:"door"`
	// Source is set for a thing that can be harvested and grows back.
	Source *Source `toml:"source"`
	// Wearable is set for a body part or a garment.
	Wearable *Wearable `toml:"wearable"`
	// Point is where it attaches until its wearer chooses another point.
	Point string `toml:"point"`
	// Script names the file scripts/NAME.lua, which runs for each instance.
	Script string `toml:"script"`
	// Seat can be sat on. Ride makes it a seat that goes where its rider steers.
	Seat bool `toml:"seat"`
	Ride bool `toml:"ride"`
	// Outfit lists the records of wearables and attachments. It makes an NPC,
	// which looks like an avatar. For the player it is what a new character wears.
	// An entry can be alternatives, like "cap|hat|", where an empty one is none. An NPC
	// draws among them, and a player chooses.
	Outfit []string `toml:"outfit"`
	// Variety makes the instances of an NPC differ.
	Variety Variety `toml:"variety"`
	// Mannequin is an NPC that takes on the look of whoever uses it.
	Mannequin bool `toml:"mannequin"`
	Permissions
}

// Permissions are what the holder of a thing may do. All default to true.
type Permissions struct {
	// Copy lets a mannequin copy it.
	Copy bool `toml:"copy"`
	// Modify lets it be dyed and retextured.
	Modify bool `toml:"modify"`
	// Transfer lets it be dropped and given.
	Transfer bool `toml:"transfer"`
}

// Wearable describes a layer of an avatar's appearance.
type Wearable struct {
	Type appearance.Type `toml:"type"`
	// Asset names its art. The default is the record's ID.
	Asset string `toml:"asset"`
	// Tint is its colour until it is dyed. The default is white.
	Tint *appearance.Colour `toml:"tint"`
}

// Layer returns the wearable as it is before any player has changed it.
func (w *Wearable) Layer() appearance.Layer {
	layer := appearance.Layer{Type: w.Type, Asset: w.Asset, Tint: appearance.White}
	if w.Tint != nil {
		layer.Tint = *w.Tint
	}
	return layer
}

// IsPlayer reports whether r is the record of characters.
func (r *Record) IsPlayer() bool { return r.ID == PlayerRecord }

// IsNPC reports whether r looks like an avatar, and is not a player's.
func (r *Record) IsNPC() bool { return len(r.Outfit) > 0 && !r.IsPlayer() }

// Attachable reports whether r's instances can go on an attachment point.
func (r *Record) Attachable() bool { return r.Portable && r.Stack == 1 && r.Wearable == nil }

// NeedsWard reports whether a player can put r's instances down only on warded ground.
func (r *Record) NeedsWard() bool { return r.Furniture && r.Solid }

// Needs returns the IDs of the records that r's instances use.
func (r *Record) Needs() []string {
	if r.Source != nil {
		return append(r.Wardrobe(), r.Source.Yield)
	}
	return r.Wardrobe()
}

// Source describes what a record yields.
type Source struct {
	// Yield is the ID of the record that a harvest gives one of.
	Yield string `toml:"yield"`
	// Stock is how many harvests it holds when fully grown.
	Stock int `toml:"stock"`
	// RegrowSeconds is how long one harvest takes to grow back.
	RegrowSeconds int32 `toml:"regrow_seconds"`
}

// Regrow returns how long one harvest takes to grow back.
func (s *Source) Regrow() time.Duration { return time.Duration(s.RegrowSeconds) * time.Second }

// Placeholder stands in for a record that the content lacks, so that its saved
// instances stay whole, and inert, until the record returns.
func Placeholder(id string) *Record {
	return &Record{ID: id, Name: id, Sprite: id, Stack: 1, Permissions: Permissions{true, true, true}}
}

func parseRecord(id string, file io.Reader) (*Record, error) {
	r := Placeholder(id)
	if err := tomlfile.Decode(file, r); err != nil {
		return nil, err
	}
	r.Name = cmp.Or(r.Name, id)
	r.Seat, r.Portable = r.Seat || r.Ride, r.Portable || r.Furniture || r.Follows
	if r.Follows {
		r.Point = cmp.Or(r.Point, HeelPoint)
	}
	if r.Wearable != nil {
		r.Wearable.Asset, r.Portable = cmp.Or(r.Wearable.Asset, id), true
	}
	return r, r.validate()
}

func (r *Record) validate() error {
	switch {
	case r.Stack < 1 || r.Stack > MaxStack:
		return fmt.Errorf("stack must be from 1 to %d", MaxStack)
	case r.Capacity < 0 || r.Capacity > MaxCapacity:
		return fmt.Errorf("capacity must be from 0 to %d", MaxCapacity)
	case !(r.Speed >= 0 && r.Speed <= MaxSpeed):
		return fmt.Errorf("speed must be from 0 to %d", MaxSpeed)
	case r.Stack > 1 && (r.Capacity > 0 || r.Speed > 0 || r.Source != nil):
		return errors.New("containers, creatures and sources do not stack: remove stack")
	case r.IsPlayer() && (r.Portable || r.Solid || r.Litter || r.Door || r.Seat || r.Speed > 0 || r.Source != nil || r.Script != ""):
		return errors.New("the player's record can have only a name, a sprite, a capacity and an outfit")
	case r.Stack > 1 && (r.Wearable != nil || r.Script != "" || r.Seat || r.Point != ""):
		return errors.New("what is worn, scripted or sat on does not stack: remove stack")
	case r.Seat && (r.Solid || r.Speed > 0):
		return errors.New("a seat cannot be solid or a creature: remove one or the other")
	case r.Script != "" && !recordID.MatchString(r.Script):
		return errors.New("script is the name of a file in scripts, in lower case and without .lua")
	case len(r.Outfit) > MaxOutfit || r.Mannequin && len(r.Outfit) == 0:
		return fmt.Errorf("an outfit lists up to %d records, and a mannequin needs one to start with", MaxOutfit)
	case len(r.Description) > MaxDescription:
		return fmt.Errorf("description is longer than %d bytes: shorten it", MaxDescription)
	case len(r.Verb) > MaxVerb:
		return fmt.Errorf("verb is longer than %d bytes: shorten it", MaxVerb)
	case r.Follows != (r.Point == HeelPoint):
		return fmt.Errorf("point is %q for what follows, and only for that: remove point", HeelPoint)
	case r.Follows && (!r.Attachable() || r.Speed > 0 || r.Solid || r.Furniture):
		return errors.New("what follows cannot stack, wander, be solid, be furniture or be a wearable: remove follows")
	case r.Solid && r.Speed > 0:
		return errors.New("a creature cannot be solid: remove solid or speed")
	case r.Source != nil && (r.Source.Yield == "" || r.Source.Stock < 1 || r.Source.RegrowSeconds < 1):
		return errors.New("a source needs a yield, and a stock and regrow_seconds of at least 1")
	}
	return r.Variety.validate()
}
