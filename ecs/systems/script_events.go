package systems

import (
	"errors"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

var (
	errStopped     = errors.New("it has stopped working")
	errScriptsBusy = errors.New("too much is going on here: try again")
)

// maxTries is how often an event from another region comes again for a busy script.
const maxTries = 16

// useScript runs the use handler of something held, or on the ground in reach.
func useScript(r *world.Region, avatar *world.Instance, target ref.Num, by deed) error {
	return petition(r, avatar, target, cue{Event: onUse, by: &by})
}

// usable reports whether a record's script takes over what using its instances does.
func usable(r *world.Region, record *assets.Record) bool {
	if record.Script == "" {
		return false
	}
	file := localOf(r).scripts.file(record.Script)
	return file.err != nil || file.handles(onUse)
}

func petition(r *world.Region, avatar *world.Instance, target ref.Num, q cue) error {
	m, owner := &stir{cue: q, target: target, root: avatar.Ref()}, r.Address()
	if _, err := owned(r, avatar, target); err != nil {
		seen, err := inReach(r, avatar, target)
		if err != nil {
			return err
		}
		m.root, owner = target, seen.Owner
	}
	m.send(r, avatar, owner)
	return nil
}

// stir is an event that a player causes, on its way to the script's region.
type stir struct {
	cue
	// root must still be the target's outermost holder, or the target itself.
	target, root ref.Num
	// tries counts the times that it has come from another region and had to wait.
	tries int
}

func (m *stir) send(r *world.Region, avatar *world.Instance, to world.Address) {
	if m.Player, m.Visitor = avatar.Ref(), avatar.Visitor(); to != r.Address() {
		m.purse = travellingPurse(r, avatar, m.target)
	}
	r.Send(to, m)
}

// Refusal implements [world.Petition].
func (m *stir) Refusal(why error) (world.Caller, any) {
	if m.by == nil {
		return world.Caller{}, nil
	}
	return m.by.Refusal(why)
}

// Deliver implements [world.Message].
func (m *stir) Deliver(r *world.Region) {
	inst := r.Instance(m.target)
	if inst == nil || inst.Root().Ref() != m.root {
		m.answer(r, world.ErrGone)
		return
	}
	s, ok := scriptOf(r, inst)
	if !ok {
		m.answer(r, errUseless)
		return
	}
	// The script that keeps a ward must hear from strangers too.
	if m.by != nil && wardOf(inst) == nil && mayHandle(r, m.Player, inst) != nil {
		m.answer(r, errWarded)
		return
	}
	settled := s.settle()
	if settled && s.ready() && !s.Live.Loaded {
		s.load() // What is put away loads when it is first used.
	}
	switch {
	case s.file.err != nil:
		m.answer(r, s.file.err)
	case !s.working():
		m.answer(r, errStopped)
	case settled && s.ready():
		s.fire(m.cue)
	case m.purse != nil && m.tries < maxTries && (m.by == nil || r.Busy(inst)):
		// Its purse would go stale here, so it fetches another.
		again := &restir{*m, r.Address()}
		again.stir.tries, again.stir.purse = m.tries+1, nil
		r.Send(world.ToAvatar(m.Player), again)
	case m.by == nil:
		s.owe(m.Occasion)
	case r.Busy(inst):
		m.answer(r, world.ErrBusy)
	default:
		m.answer(r, errScriptsBusy)
	}
	s.plan(settled)
}

// restir takes an event back to its player, for a fresh purse.
type restir struct {
	stir stir
	to   world.Address
}

// Deliver implements [world.Message].
func (m *restir) Deliver(r *world.Region) {
	if avatar := r.Instance(m.stir.Player); avatar != nil {
		m.stir.send(r, avatar, m.to)
	}
}

// stirAround gives an event to the scripts that handle it, of the things near an avatar
// that meet a condition.
func stirAround(r *world.Region, avatar *world.Instance, tiles float64, event string, meets func(*assets.Record, gmath.Vec) bool) {
	var sends []func()
	spot := avatar.Spot()
	for num, seen := range r.Around(spot, tiles) {
		if seen.Record == assets.PlayerRecord || seen.Spot.Pos.DistanceTo(spot.Pos) > tiles {
			continue
		}
		record, err := r.Record(seen.Record)
		if err == nil && record.Script != "" && localOf(r).scripts.file(record.Script).handles(event) && meets(record, seen.Spot.Pos) {
			m := &stir{Event: event, target: num, root: num}
			sends = append(sends, func() { m.send(r, avatar, seen.Owner) })
		}
	}
	for _, send := range sends {
		send()
	}
}

// announce tells the scripts nearby that a player has logged in.
func announce(r *world.Region, avatar *world.Instance) {
	stirAround(r, avatar, scriptRange, onJoined, func(*assets.Record, gmath.Vec) bool { return true })
}

// touches tells a thing when an avatar steps onto its tile or, if it is solid, next to it.
func touches(r *world.Region, players *avatars) world.System {
	const furthest = 2.5
	return func() {
		if !localOf(r).scripts.touchable.Load() {
			return
		}
		for inst, avatar := range players.All() {
			x, y := grid.TileAt(inst.Spot().Pos)
			was, now := avatar.Audience.Tile, [2]int{x, y}
			if avatar.Audience.Tile = now; now != was {
				stirAround(r, inst, furthest, onTouch, func(record *assets.Record, pos gmath.Vec) bool {
					return touching(now, record, pos) && !touching(was, record, pos)
				})
			}
		}
	}
}

func touching(tile [2]int, record *assets.Record, pos gmath.Vec) bool {
	x, y := grid.TileAt(pos)
	apart := max(x-tile[0], tile[0]-x) + max(y-tile[1], tile[1]-y)
	return apart == 0 || apart == 1 && record.Solid
}
