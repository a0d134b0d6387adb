package systems

import (
	"errors"
	"maps"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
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
	// spare is the most that can join one stack, and held all that there is, by record.
	spare, held map[string]int
	// loose is what can be taken.
	loose map[kind]int
	// seen and saved are set for a player in another region. Saved has the journal, and
	// the page of the one instance.
	seen  world.Sighting
	saved components.SavedAvatar
}

// kind is what a script asks for when it takes: what has a name is taken only by that.
type kind struct{ record, name string }

func kindOf(inst *world.Instance) kind { return kind{inst.Record().ID, inst.Name()} }

// takable reports whether a script may take an item: never one that is worn, holds
// anything or is the script's own, and only by name one that cannot be given away.
func takable(r *world.Region, inst, taker *world.Instance) bool {
	return inst != taker && inst.Holder() != nil && inst.Point() == "" && len(inst.Contents()) == 0 &&
		(inst.Record().Transfer || inst.Name() != "") && !r.Busy(inst)
}

func purseOf(r *world.Region, avatar, taker *world.Instance) *purse {
	p := &purse{room: avatar.Room(), spare: map[string]int{}, held: map[string]int{}, loose: map[kind]int{}}
	for inst := range avatar.Tree() {
		record := inst.Record()
		if p.held[record.ID] += inst.Count(); takable(r, inst, taker) {
			p.loose[kindOf(inst)] += inst.Count()
		}
		if inst.Holder() == avatar && inst.Name() == "" && !r.Busy(inst) {
			p.spare[record.ID] = max(p.spare[record.ID], record.Stack-inst.Count())
		}
	}
	return p
}

// travellingPurse returns the purse that goes with an event to another region.
func travellingPurse(r *world.Region, avatar *world.Instance, target ref.Num) *purse {
	p, saved := purseOf(r, avatar, nil), savedOf(avatar)
	p.seen, _ = r.See(avatar.Ref())
	p.saved.Journal = maps.Clone(saved.Journal)
	p.saved.SetPage(target, "", saved.Page(target, ""))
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
	// name, tint and state set one thing apart from the rest of its record.
	name  string
	tint  *appearance.Colour
	state string
}

func (l *lot) kind() kind { return kind{l.record.ID, l.name} }

// settlement is what a handler does in a player's region, which may not be its own.
type settlement struct {
	deal      deal
	revisions []revision
	promised  bool
	// landings are where it puts things in another region, on behalf of agent.
	landings []grid.Spot
	agent    ref.Num
}

// Strike implements [world.Deal]. After an error nothing has changed.
func (s settlement) Strike(r *world.Region) error {
	for _, spot := range s.landings {
		if err := welcome(r, s.agent, spot); err != nil {
			return err
		}
	}
	if err := checkRevisions(r, s.revisions); err != nil {
		return err
	}
	if s.deal.player != 0 {
		if err := s.deal.perform(r); err != nil {
			return err
		}
	}
	for _, v := range s.revisions {
		v.apply(r, s.promised)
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
		if loose[l.kind()] -= l.count; loose[l.kind()] < 0 {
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
			if n := min(l.count, inst.Count()); n > 0 && kindOf(inst) == l.kind() && takable(r, inst, taker) {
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
	for i, inst := range added {
		d.gives[i].mark(r, inst)
	}
	return nil
}

// mark finishes an instance that has only just been added, and is yet to be written.
func (l *lot) mark(r *world.Region, inst *world.Instance) {
	if l.tint != nil {
		inst.Get(components.Gear).Tint = l.tint
	}
	if l.state != "" {
		inst.Get(components.Script).State = l.state
		r.Reweigh(inst)
	}
	if l.name != "" {
		_ = r.Rename(inst, l.name) // Whatever would refuse it has refused the adding.
	}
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
