package systems

import (
	"errors"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// reachSlack allows for a client that shows its avatar a little ahead of the server.
const reachSlack = 0.75

// errReach is also the answer for what is someone else's or does not exist, so
// that guessing RefNums reveals nothing.
var errReach = errors.New("that is out of reach")

// Act is a player's action, on its way to their avatar. The avatar's region checks
// reach and ownership, and the action then runs in the region that owns its
// target. The sender has checked that the player may teleport, if it is that.
type Act struct {
	Avatar ref.Num
	Action *protocol.Action
}

// Deliver implements [world.Message].
func (m *Act) Deliver(r *world.Region) {
	avatar := r.Instance(m.Avatar)
	if avatar == nil {
		return
	}
	by := deed{avatar.Caller(), m.Action.Id}
	var err error
	switch a := m.Action.Kind.(type) {
	case *protocol.Action_Move:
		err = move(r, avatar, a.Move, by)
	case *protocol.Action_Split:
		err = split(r, avatar, a.Split, by)
	case *protocol.Action_Use:
		err = use(r, avatar, ref.Num(a.Use.Target), by)
	case *protocol.Action_Rename:
		err = rename(r, avatar, a.Rename, by)
	case *protocol.Action_Attach:
		err = attach(r, avatar, a.Attach, by)
	case *protocol.Action_Detach:
		err = detach(r, avatar, a.Detach, by)
	case *protocol.Action_Sit:
		err = sit(r, avatar, ref.Num(a.Sit.Seat), by)
	case *protocol.Action_Call:
		err = callAction(r, avatar, a.Call, by)
	case *protocol.Action_Choose:
		err = choose(r, avatar, a.Choose, by)
	case *protocol.Action_Grant:
		err = grant(r, avatar, a.Grant, by)
	case *protocol.Action_GoHome:
		goHome(r, avatar, by)
	case *protocol.Action_Close:
		shut(r, avatar)
		by.acknowledge(r)
	case *protocol.Action_Teleport:
		to := grid.Spot{Space: grid.Space(a.Teleport.Space), Pos: gmath.Vec{X: a.Teleport.X, Y: a.Teleport.Y}}
		if a.Teleport.Entrance {
			to = r.Entrance(to.Space)
		}
		r.Teleport(avatar, to, by)
	default:
		err = actOnAppearance(r, avatar, m.Action, by)
	}
	if err != nil {
		by.answer(r, err)
	}
}

// deed is an action in progress: whom to answer, and with what id.
type deed struct {
	world.Caller
	id uint32
}

// answer refuses at once, or confirms once the changes are committed.
func (d deed) answer(r *world.Region, err error) {
	if note := protocol.NewResult(d.id, err).Note(); err != nil {
		r.Tell(d.Caller, note)
	} else {
		r.Confirm(d.Caller, note)
	}
}

// Arrived implements [world.Outcome].
func (d deed) Arrived(r *world.Region, err error) { d.answer(r, err) }

// Refusal makes a [world.Petition] of each message that embeds its deed.
func (d deed) Refusal(why error) (world.Caller, any) {
	return d.Caller, protocol.NewResult(d.id, why).Note()
}

// acknowledge accepts an action that changes nothing lasting.
func (d deed) acknowledge(r *world.Region) { r.Tell(d.Caller, protocol.NewResult(d.id, nil).Note()) }

// inReach returns a thing on the ground that an avatar can act on.
func inReach(r *world.Region, avatar *world.Instance, target ref.Num) (world.Sighting, error) {
	seen, ok := r.See(target)
	if !ok || seen.Spot.Pos.DistanceTo(avatar.Spot().Pos) > protocol.Reach+reachSlack {
		return seen, errReach
	}
	return seen, nil
}
