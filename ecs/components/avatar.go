package components

import (
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// AvatarData is the state of a character while its player is online. It travels
// with the avatar, starts afresh at each login, and is not saved.
type AvatarData struct {
	SavedAvatar
	// Login tells this login from the character's others.
	Login uint64
	// Arrival counts the times that the avatar was put somewhere rather than
	// walked there, and Announced how many of those its player has been told of.
	Arrival, Announced uint32
	Steering           Steering
	Interest           streaming.Interest
	// InventorySeen is the revision at which the player was last sent it.
	InventorySeen uint64
	// OutfitSeen is the revision that its guise and wearables follow, and Dressed
	// says that the player has been sent those.
	OutfitSeen uint64
	Dressed    bool
	Opened     Opened
	// Facing is the last direction in which it meant to move, or zero for south.
	Facing   motion.Velocity
	Seat     Seat
	Audience Audience
}

// Seat is what an avatar is sitting on, if anything.
type Seat struct {
	Ref  ref.Num
	Ride bool
	// Seen is the last tick in which the seat could be found.
	Seen tick.Tick
}

// Steering is how a player wants their avatar to move.
type Steering struct {
	Intent motion.Intent
	// Queue holds the intents whose ticks have not come, in order of arrival.
	Queue []TimedIntent
	// Applied counts the intents that have left the queue since the arrival.
	Applied uint32
}

// TimedIntent is an intent and the tick from which it holds.
type TimedIntent struct {
	From   tick.Tick
	Intent motion.Intent
}

// Opened is the container that a player is looking into, if any.
type Opened struct {
	Ref ref.Num
	// Seen is the revision at which the player last looked.
	Seen uint64
}
