// Package components is the plain data that instances are made of. Package world
// gives each instance its components, and package systems acts on them.
package components

import (
	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// The component types. Every instance has the first two.
var (
	RefNum     = donburi.NewComponentType[ref.Num]()
	Body       = donburi.NewComponentType[BodyData]()
	Avatar     = donburi.NewComponentType[AvatarData]()
	Door       = donburi.NewComponentType[DoorData]()
	Age        = donburi.NewComponentType[AgeData]()
	Wander     = donburi.NewComponentType[WanderData]()
	Source     = donburi.NewComponentType[SourceData]()
	Appearance = donburi.NewComponentType[AppearanceData]()
	Gear       = donburi.NewComponentType[GearData]()
	Script     = donburi.NewComponentType[ScriptData]()
)

// Handle refers to an instance from one tick to another, wherever the instance
// goes. It can be part of a saved component. The zero Handle refers to nothing,
// and resolves as deleted.
type Handle struct {
	Ref ref.Num `json:"ref,string"`
	// Entity is where the instance was last found. It is only a hint.
	Entity donburi.Entity `json:"-"`
	// Deleted is set once the instance is known to be gone for good.
	Deleted bool `json:"deleted,omitempty"`
}

// BodyData is where an instance on the ground is. Only the world changes it.
type BodyData struct {
	motion.Point
	// Velocity is how far it moved in the last tick, after collision.
	Velocity motion.Velocity
}

// DoorData is where a door leads.
type DoorData struct {
	To grid.Spot `json:"to"`
}

// AgeData is how much of an instance's life has been accounted for, so that a
// process can catch up on the time that its cell was idle or unloaded.
type AgeData struct {
	// Counted starts at the tick in which the instance was created.
	Counted tick.Tick `json:"counted"`
}

// WanderData is a creature's present whim.
type WanderData struct {
	Intent motion.Velocity `json:"-"`
	Until  tick.Tick       `json:"-"`
	// Follow is whom a named creature keeps close to.
	Follow Handle `json:"follow,omitzero"`
}

// SourceData is the state of something that is harvested and grows back.
type SourceData struct {
	// Taken is how many harvests have yet to grow back.
	Taken int `json:"taken"`
}
