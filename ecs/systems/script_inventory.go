package systems

import (
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

// purseFor returns the purse of the player that is the first argument, as the handler
// has left it so far.
func (c *call) purseFor(args script.Args) (ref.Num, *purse, error) {
	player, err := c.nearPlayer(args)
	if err != nil {
		return 0, nil, err
	}
	if c.purses[player] == nil {
		p := c.purse
		if avatar := c.r.Instance(player); avatar != nil {
			p = purseOf(c.r, avatar, c.inst)
			args.Charge(effectSteps)
		} else if p == nil || player != c.Player {
			args.Fail("%v", errOverBorder)
		}
		if c.purses == nil {
			c.purses = map[ref.Num]*purse{}
		}
		c.purses[player] = p
	}
	return player, c.purses[player], nil
}

// bargain adds to the handler's deal, if add agrees.
func (c *call) bargain(args script.Args, add func(*purse) error) (any, error) {
	player, p, err := c.purseFor(args)
	switch {
	case err != nil:
	case c.deal.player != 0 && c.deal.player != player:
		err = errTwoPlayers
	case c.r.Instance(player) != nil && c.r.Instance(player).Visitor():
		err = world.ErrVisitor
	default:
		if err = c.mayChange(); err == nil {
			err = add(p)
		}
	}
	if err != nil {
		return nil, err
	}
	args.Charge(effectSteps)
	c.deal.player, c.deal.from, c.deal.voice = player, c.inst.Ref(), c.voice()
	return true, nil
}

func (c *call) count(args script.Args) (any, error) {
	id := c.record(args, args.At(2)).ID
	if _, p, err := c.purseFor(args); err == nil {
		return p.held[id], nil
	}
	return 0, nil
}

// lot reads a record, and then a count or a table that may have a count and a name.
func (c *call) lot(args script.Args) lot {
	l, count := lot{record: c.record(args, args.At(2))}, args.At(3)
	if count.IsTable() {
		if name := count.Field("name"); name.Given() {
			l.name = properName(args, name)
		}
		count = count.Field("count")
	}
	l.count = count.Whole(1, 1, assets.MaxStack)
	return l
}

func (c *call) give(args script.Args) (any, error) {
	l := c.lot(args)
	record, count := l.record, l.count
	if details := args.At(3); details.IsTable() {
		if l.state = details.Field("state").State(); details.Field("tint").Given() {
			l.tint = new(colourOf(args, details.Field("tint"), 0))
		}
	}
	switch {
	case !record.Portable || record.Speed > 0:
		args.Fail("%s cannot be carried: make its record portable, or spawn it", record.ID)
	case count > record.Stack:
		args.Fail("a stack of %s is from 1 to %d", record.ID, record.Stack)
	case l.name != "" && record.Stack > 1:
		args.Fail("%s stacks, so it cannot be given a name", record.ID)
	case l.tint != nil && record.Wearable == nil:
		args.Fail("%s is not a wearable, so it cannot be given a tint", record.ID)
	case l.state != "" && record.Script == "":
		args.Fail("%s has no script, so it cannot be given a state", record.ID)
	}
	return c.bargain(args, func(p *purse) error {
		switch {
		case p.spare[record.ID] >= count:
			p.spare[record.ID] -= count
		case p.room > 0:
			p.room, p.spare[record.ID] = p.room-1, max(p.spare[record.ID], record.Stack-count)
		default:
			return errNoRoomLeft
		}
		p.held[record.ID] += count
		c.deal.gives = append(c.deal.gives, l)
		return nil
	})
}

func (c *call) take(args script.Args) (any, error) {
	l := c.lot(args)
	return c.bargain(args, func(p *purse) error {
		if p.loose[l.kind()] < l.count {
			return errLacking
		}
		p.loose[l.kind()] -= l.count
		p.held[l.record.ID] -= l.count
		c.deal.takes = append(c.deal.takes, l)
		return nil
	})
}

func (c *call) dress(args script.Args) (any, error) {
	l := lot{record: c.record(args, args.At(2))}
	if l.record.Wearable == nil {
		args.Fail("%s is not a wearable: use attach", l.record.ID)
	}
	return c.putOn(args, l)
}

func (c *call) attachTo(args script.Args) (any, error) {
	l := lot{record: c.record(args, args.At(2)), point: args.At(3).TextOr("", maxNameBytes)}
	if !l.record.Attachable() {
		args.Fail("%s cannot be attached: use dress for a wearable", l.record.ID)
	}
	if l.point != "" && !slices.Contains(localOf(c.r).points, l.point) {
		args.Fail("there is no attachment point called %q", l.point)
	}
	return c.putOn(args, l)
}

func (c *call) putOn(args script.Args, l lot) (any, error) {
	return c.bargain(args, func(p *purse) error {
		if p.held[l.record.ID] == 0 {
			return errLacking
		}
		c.deal.wears = append(c.deal.wears, l)
		return nil
	})
}
