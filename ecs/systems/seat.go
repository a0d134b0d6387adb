package systems

import (
	"errors"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// seatTicks is how long a seat and its rider wait to hear of each other. They may
// be in different regions for a tick or two.
const seatTicks = tick.PerSecond / 2

var (
	errSatOn   = errors.New("somebody is sitting on that")
	errNotSeat = errors.New("that cannot be sat on")
)

func satOn(r *world.Region, inst *world.Instance) bool {
	return inst.Record().Seat && r.Now() < inst.Get(components.Gear).TakenUntil
}

// sit takes a seat, or stands up if that is none or the present one.
func sit(r *world.Region, inst *world.Instance, seat ref.Num, by deed) error {
	if avatar := inst.Get(components.Avatar); seat == 0 || seat == avatar.Seat.Ref {
		standUp(r, inst, avatar)
		by.acknowledge(r)
		return nil
	}
	seen, err := inReach(r, inst, seat)
	if err == nil {
		r.Send(seen.Owner, &claimSeat{by, seat, inst.Visitor()})
	}
	return err
}

// claimSeat asks a seat's region for it.
type claimSeat struct {
	deed
	seat    ref.Num
	visitor bool
}

// Deliver implements [world.Message].
func (m *claimSeat) Deliver(r *world.Region) {
	switch seat := r.Instance(m.seat); {
	case seat == nil || seat.Holder() != nil:
		m.answer(r, world.ErrGone)
	case !seat.Record().Seat:
		m.answer(r, errNotSeat)
	case mayHandle(r, m.Avatar, seat) != nil:
		m.answer(r, errWarded)
	case satOn(r, seat):
		m.answer(r, errSatOn)
	case seat.Record().Ride && m.visitor:
		m.answer(r, world.ErrVisitor)
	case seat.Record().Ride && r.Movable(seat) != nil:
		m.answer(r, r.Movable(seat))
	default:
		if takeSeat(r, seat, m.Avatar); seat.Record().Ride {
			r.Touch(seat) // Only what is in the save has its position kept.
		}
		r.Send(world.ToAvatar(m.Avatar), &seated{m.deed, m.seat, seat.Spot(), seat.Record().Ride})
	}
}

func takeSeat(r *world.Region, seat *world.Instance, rider ref.Num) {
	gear := seat.Get(components.Gear)
	gear.Rider, gear.TakenUntil = rider, r.Now()+seatTicks
	localOf(r).seats.add(seat.Ref())
}

// seated tells an avatar that it has a seat.
type seated struct {
	by   deed
	seat ref.Num
	spot grid.Spot
	ride bool
}

// Deliver implements [world.Message].
func (m *seated) Deliver(r *world.Region) {
	inst := r.Instance(m.by.Avatar)
	if inst == nil {
		return
	}
	if _, err := inReach(r, inst, m.seat); err != nil || !clearWay(r, inst.Spot(), m.spot.Pos) {
		m.by.answer(r, errReach)
		return
	}
	avatar := inst.Get(components.Avatar)
	standUp(r, inst, avatar)
	avatar.Seat = components.Seat{Ref: m.seat, Ride: m.ride, Seen: r.Now()}
	r.Shift(inst, m.spot.Pos)
	refreshGuise(r, inst)
	m.by.acknowledge(r)
}

// clearWay keeps sitting down from being a way through a wall.
func clearWay(r *world.Region, from grid.Spot, to gmath.Vec) bool {
	for from.Pos != to {
		from.Pos = from.Pos.MoveTowards(to, 0.1)
		if x, y := grid.TileAt(from.Pos); !motion.Free(r, from.Space, x, y) {
			return false
		}
	}
	return true
}

func standUp(r *world.Region, inst *world.Instance, avatar *components.AvatarData) {
	if seen, ok := r.See(avatar.Seat.Ref); ok {
		r.Send(seen.Owner, &sitting{seat: avatar.Seat.Ref, rider: inst.Ref(), leaves: true})
	}
	if avatar.Seat.Ref != 0 {
		avatar.Seat = components.Seat{}
		refreshGuise(r, inst)
	}
}

// moveSeated moves an avatar, and its seat with it if that can be ridden.
func moveSeated(r *world.Region, inst *world.Instance, avatar *components.AvatarData, intent motion.Intent) {
	seen, err := inReach(r, inst, avatar.Seat.Ref)
	if err == nil {
		avatar.Seat.Seen = r.Now()
	}
	if intent.Fly || !intent.IsZero() && !avatar.Seat.Ride || r.Now() >= avatar.Seat.Seen+seatTicks {
		standUp(r, inst, avatar)
	}
	m := &sitting{seat: avatar.Seat.Ref, rider: inst.Ref()}
	if m.body = r.Walk(inst, intent); err == nil && m.seat != 0 {
		r.Send(seen.Owner, m)
	}
}

// sitting tells a seat, in every tick, where its rider has got to.
type sitting struct {
	seat, rider ref.Num
	body        components.BodyData
	leaves      bool
}

// Deliver implements [world.Message].
func (m *sitting) Deliver(r *world.Region) {
	seat := r.Instance(m.seat)
	if seat == nil || seat.Holder() != nil || seat.Get(components.Gear).Rider != m.rider {
		return
	}
	if takeSeat(r, seat, m.rider); m.leaves {
		seat.Get(components.Gear).TakenUntil = 0
	} else if seat.Record().Ride {
		m.carry(r, seat)
	}
}

// carry moves a ridden seat, but neither onto nor off ground where its rider is not
// welcome. The rider then walks out of its reach, and so stands up.
func (m *sitting) carry(r *world.Region, seat *world.Instance) {
	ahead := grid.Spot{Space: seat.Spot().Space, Pos: m.body.Pos()}
	if ahead == seat.Spot() || welcome(r, m.rider, seat.Spot()) == nil && welcome(r, m.rider, ahead) == nil {
		r.Follow(seat, m.body.Pos(), m.body.Velocity)
	} else {
		seat.Get(components.Gear).TakenUntil = 0
	}
}

// freeSeats stops the seats whose riders have left, or not been heard from.
func freeSeats(r *world.Region) world.System {
	l := localOf(r)
	return func() {
		for num := range l.seats {
			seat := r.Instance(num)
			if seat != nil && satOn(r, seat) {
				continue
			}
			if delete(l.seats, num); seat == nil {
				continue
			}
			gear := seat.Get(components.Gear)
			if gear.Rider, gear.TakenUntil = 0, 0; seat.Holder() == nil {
				r.Walk(seat, motion.Intent{})
			}
		}
	}
}
