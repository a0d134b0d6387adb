package systems

import (
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

var (
	errTwoPlayers = errors.New("a handler can deal with only one player")
	errNoRoomLeft = errors.New("there is no room in the inventory")
	errLacking    = errors.New("the inventory does not have that")
)

// purse is what a handler knows of an inventory, so that it can be told at once whether
// a gift will fit, even when the player is in another region.
type purse struct {
	room int
	// spare is the most that can join one stack, loose what can be taken, and held all
	// that there is, each by record.
	spare, loose, held map[string]int
	// state is the script's state for the player.
	state string
}

// takable reports whether a script may take an item: never one that is worn, holds
// anything, cannot be given away, or is the script's own.
func takable(r *world.Region, inst, taker *world.Instance) bool {
	return inst != taker && inst.Holder() != nil && inst.Point() == "" && len(inst.Contents()) == 0 && inst.Record().Transfer && !r.Busy(inst)
}

func purseOf(r *world.Region, avatar, taker *world.Instance) *purse {
	p := &purse{room: avatar.Room(), spare: map[string]int{}, loose: map[string]int{}, held: map[string]int{}}
	for inst := range avatar.Tree() {
		record := inst.Record()
		if p.held[record.ID] += inst.Count(); takable(r, inst, taker) {
			p.loose[record.ID] += inst.Count()
		}
		if inst.Holder() == avatar && inst.Name() == "" && !r.Busy(inst) {
			p.spare[record.ID] = max(p.spare[record.ID], record.Stack-inst.Count())
		}
	}
	return p
}

// deal is all that one handler does to one player's inventory.
type deal struct {
	player ref.Num
	// from is the script's instance.
	from         ref.Num
	voice        voice
	gives, takes []lot
	wears        []lot
}

// lot is a count of a record, or one of it for a point.
type lot struct {
	record *assets.Record
	count  int
	point  string
}

// strike performs the deal, if there is one, and the revisions, in their players' region.
// After an error nothing has changed.
func (d *deal) strike(r *world.Region, revisions []revision, promised bool) error {
	for _, v := range revisions {
		if err := v.check(r); err != nil {
			return err
		}
	}
	if d.player != 0 {
		if err := d.perform(r); err != nil {
			return err
		}
	}
	for _, v := range revisions {
		v.apply(r, promised)
	}
	return nil
}

func (d *deal) perform(r *world.Region) error {
	avatar := r.Instance(d.player)
	if avatar == nil {
		return errNotPlayer
	}
	taker := r.Instance(d.from)
	loose := purseOf(r, avatar, taker).loose
	for _, l := range d.takes {
		if loose[l.record.ID] -= l.count; loose[l.record.ID] < 0 {
			return errLacking
		}
	}
	if err := r.Changeable(); err != nil {
		return err
	}
	if err := d.add(r, avatar); err != nil {
		return err
	}
	for _, l := range d.takes {
		for _, inst := range slices.Collect(avatar.Tree()) {
			if n := min(l.count, inst.Count()); n > 0 && inst.Record().ID == l.record.ID && takable(r, inst, taker) {
				_ = r.Consume(inst, n) // It has that many, and is not busy.
				l.count -= n
			}
		}
	}
	for _, l := range d.wears {
		d.voice.apologise(r, avatar.Caller(), wearLot(r, avatar, l))
	}
	return nil
}

func (d *deal) add(r *world.Region, avatar *world.Instance) error {
	var added []*world.Instance
	for _, l := range d.gives {
		inst, err := r.Add(l.record, l.count, world.In(avatar))
		if err != nil {
			for i, stack := range slices.Backward(added) {
				_ = r.Consume(stack, d.gives[i].count) // These have only just joined it.
			}
			return err
		}
		added = append(added, inst)
	}
	return nil
}

// wearLot puts on an item that the player has, under the rules for doing so themselves.
func wearLot(r *world.Region, avatar *world.Instance, l lot) error {
	var item *world.Instance
	for inst := range avatar.Tree() {
		if inst.Record().ID == l.record.ID && (item == nil || inst.Point() != "") {
			item = inst
		}
	}
	if item == nil {
		return errLacking
	}
	wearable := l.record.Wearable
	if wearable == nil {
		if err := attachmentsWork(r, avatar); err != nil {
			return err
		}
		return attachOwned(r, avatar, &protocol.Attach{Items: []*protocol.Attach_Item{{Ref: uint64(item.Ref()), Point: l.point}}})
	}
	var items []ref.Num
	for _, worn := range wornLayers(avatar) {
		if worn.Record().Wearable.Type != wearable.Type {
			items = append(items, worn.Ref())
		}
	}
	return nowWearing(r, avatar, append(items, item.Ref()))
}

// apologise tells a player why something that a script began has failed, if it has.
func (v voice) apologise(r *world.Region, to world.Caller, err error) {
	if err != nil {
		r.Tell(to, v.note(err.Error()))
	}
}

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
	id := c.record(args, 2).ID
	if _, p, err := c.purseFor(args); err == nil {
		return p.held[id], nil
	}
	return 0, nil
}

func (c *call) give(args script.Args) (any, error) {
	record := c.record(args, 2)
	count := args.At(3).Whole(1, 1, record.Stack)
	if !record.Portable || record.Speed > 0 {
		args.Fail("%s cannot be carried: make its record portable, or spawn it", record.ID)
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
		c.deal.gives = append(c.deal.gives, lot{record: record, count: count})
		return nil
	})
}

func (c *call) take(args script.Args) (any, error) {
	record, count := c.record(args, 2), args.At(3).Whole(1, 1, assets.MaxStack)
	return c.bargain(args, func(p *purse) error {
		if p.loose[record.ID] < count {
			return errLacking
		}
		p.loose[record.ID] -= count
		p.held[record.ID] -= count
		c.deal.takes = append(c.deal.takes, lot{record: record, count: count})
		return nil
	})
}

func (c *call) dress(args script.Args) (any, error) {
	l := lot{record: c.record(args, 2)}
	if l.record.Wearable == nil {
		args.Fail("%s is not a wearable: use attach", l.record.ID)
	}
	return c.putOn(args, l)
}

func (c *call) attachTo(args script.Args) (any, error) {
	l := lot{record: c.record(args, 2), point: args.At(3).TextOr("", maxNameBytes)}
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
