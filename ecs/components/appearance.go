package components

import (
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// AppearanceData is how an avatar or an NPC looks.
type AppearanceData struct {
	Wardrobe
	// Live is everything that is not saved. It is nil until the instance has arrived.
	Live *LiveAppearance `json:"live,omitempty"`
}

// Wardrobe is the saved part of an appearance.
type Wardrobe struct {
	// Saved trails the live look by the save delay. Its serial is zero until then.
	Saved   Look          `json:"saved,omitzero"`
	Outfits []NamedOutfit `json:"outfits,omitempty"`
	// Props are the attachments that a mannequin has copied.
	Props []Prop `json:"props,omitempty"`
}

// Look is one state of an appearance.
type Look struct {
	// Serial only rises.
	Serial    uint64            `json:"serial"`
	Params    appearance.Params `json:"params"`
	Wearables []Wearable        `json:"wearables,omitempty"`
	Bakes     Bakes             `json:"bakes"`
}

// Wearable is an item and its asset. An NPC's has no item.
type Wearable struct {
	Item ref.Num `json:"item,omitempty,string"`
	appearance.Layer
}

// Bakes has a bake, or the zero Bake, for each slot.
type Bakes [appearance.Slots]Bake

// Bake is a baked texture: the hashes of its inputs and of its bytes.
type Bake struct {
	CacheID blob.Hash `json:"id,omitzero"`
	Hash    blob.Hash `json:"hash,omitzero"`
}

// LiveAppearance is an appearance in play. It travels with its avatar, so that no
// crossing drops what is pending.
type LiveAppearance struct {
	Look
	// Height is in metres, and follows the parameters.
	Height float64
	// Sent is the look that others have been given, without its wearables.
	Sent Look
	// Kept are the bakes that were last put in the bake store.
	Kept Bakes
	// The ticks at which a send, a save and the server's own bake are due, or zero.
	SendAt, SaveAt, BakeAt tick.Tick
	// Overdue says that others have yet to see the look that it arrived in.
	Overdue bool
	// Asked is when each bake was last requested of the client, by cache id.
	Asked map[blob.Hash]tick.Tick `json:",omitempty"`
}

// NamedOutfit is a list of things to wear together.
type NamedOutfit struct {
	Name  string     `json:"name"`
	Items []WornItem `json:"items"`
}

// WornItem is an item and where it is worn.
type WornItem struct {
	Item  ref.Num `json:"item,string"`
	Point string  `json:"point"`
}

// Prop is an attachment that is made afresh from its record.
type Prop struct {
	Record string `json:"record"`
	Point  string `json:"point"`
}

// GearData is the state of something that can be worn, attached or sat on.
type GearData struct {
	// Tint and Texture replace a wearable's own.
	Tint    *appearance.Colour `json:"tint,omitempty"`
	Texture blob.Hash          `json:"texture,omitzero"`
	// Point is where it was last attached.
	Point string `json:"point,omitempty"`
	// Rider sits on it until TakenUntil, which the rider keeps putting off. A rider
	// who vanishes so leaves it free.
	Rider      ref.Num   `json:"rider,omitempty,string"`
	TakenUntil tick.Tick `json:"taken_until,omitempty"`
}
