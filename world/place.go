package world

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

const (
	// MaxDepth is how many holders can be above an instance.
	MaxDepth = store.MaxDepth
	// MaxTree is how many instances can be in one outermost holder, at all depths.
	MaxTree = 1024
)

// Why a change is refused, in words for a player. Nothing has then changed.
var (
	ErrGone          = errors.New("it is no longer there")
	ErrBusy          = errors.New("it is on its way somewhere: try again")
	ErrCount         = errors.New("there are not that many")
	ErrNotContainer  = errors.New("that cannot hold anything")
	ErrContainerFull = errors.New("there is no room in there")
	ErrInsideItself  = errors.New("nothing can go inside itself")
	ErrTooDeep       = fmt.Errorf("containers can be nested only %d deep", MaxDepth)
	ErrCellFull      = errors.New("too many things are lying about here")
	ErrNotLoaded     = errors.New("the ground there is not loaded")
	ErrFixed         = errors.New("that cannot be moved")
)

// Place is where an instance is to go: into Holder, or else on the ground at Spot.
type Place struct {
	Spot   grid.Spot
	Holder ref.Num
	// Root, if set, must still be the holder's outermost holder.
	Root ref.Num
	// Via says where to look for a holder that is not in this region.
	Via Address
	// Apart keeps a stack from merging with another.
	Apart bool
	// Point, if set, is where the holder is to wear it.
	Point string
	// By, if set, is the player who puts it there, and [Rules.Admit] must agree.
	By ref.Num
	// Usher, if set, applies a game's rules in the region that has the holder.
	Usher Usher
}

// Usher takes part in a move into a holder, within the same transaction.
type Usher interface {
	// Admit may refuse the move. It must change nothing.
	Admit(r *Region, holder *Instance) error
	// Seat is called once the instance is in its place.
	Seat(r *Region, inst *Instance)
}

// On returns a place on the ground.
func On(spot grid.Spot) Place { return Place{Spot: spot} }

// In returns the place inside a container of this region.
func In(holder *Instance) Place { return Place{Holder: holder.ref} }

// elsewhere returns where to send what goes to a place in another region.
func (r *Region) elsewhere(to Place) (Address, bool) {
	if to.Holder == 0 {
		region := to.Spot.Cell().Region()
		return ToRegion(region), region != r.id
	}
	return to.Via, r.registry.get(to.Holder) == nil && to.Via.set && to.Via != r.Address()
}

// cargo is what needs a place.
type cargo struct {
	record       *assets.Record
	count        int
	named        bool
	state        state
	size, height int
	// from is the instance that it is, or comes out of, if that is in this region.
	from  *Instance
	whole bool
}

func cargoOf(parcels []parcel) cargo {
	top := &parcels[0]
	c := cargo{record: top.Record, count: top.Count, named: top.Name != "", state: top.State, size: len(parcels)}
	if len(parcels) > 1 {
		depths := map[ref.Num]int{top.Ref: 0}
		for _, p := range parcels[1:] {
			depths[p.Ref] = depths[p.Holder] + 1
			c.height = max(c.height, depths[p.Ref])
		}
	}
	return c
}

// admit checks that a place in this region can take c. It returns the berth, or
// the stack that c is to join.
func (r *Region) admit(c cargo, to Place) (berth, *Instance, error) {
	if rule := r.world.rules.Admit; rule != nil && to.By != 0 {
		if err := rule(r, c.record, to); err != nil {
			return berth{}, nil, err
		}
	}
	if to.Holder == 0 {
		var moving *Instance
		if c.whole {
			moving = c.from
		}
		// No cell is too full for an avatar.
		if err := r.Fits(moving, to.Spot, 0); err != nil && (!c.record.IsPlayer() || !errors.Is(err, ErrCellFull)) {
			return berth{}, nil, err
		}
		return berth{cell: r.Cell(to.Spot.Cell()), pos: to.Spot.Pos}, nil, nil
	}

	holder := r.registry.get(to.Holder)
	switch {
	case holder == nil || to.Root != 0 && holder.Root().ref != to.Root:
		return berth{}, nil, ErrGone
	case holder.record.Capacity == 0 || holder.temporary || holder.Root().temporary:
		return berth{}, nil, ErrNotContainer
	case c.record.IsPlayer():
		return berth{}, nil, ErrFixed
	case holder.Visitor() && (!c.whole || c.from.Root() != holder.Root()):
		return berth{}, nil, ErrVisitor
	case c.whole && holder.Within(c.from):
		return berth{}, nil, ErrInsideItself
	case holder.depth()+1+c.height > MaxDepth:
		return berth{}, nil, ErrTooDeep
	}
	if stack := r.stackFor(c, holder); stack != nil && !to.Apart && to.Point == "" {
		return berth{}, stack, nil
	}
	root := holder.Root()
	takesRoom := to.Point == "" && (!c.whole || c.from.holder != holder || c.from.Point() != "")
	staysInRoot := c.whole && c.from.Root() == root
	if takesRoom && holder.Room() <= 0 || !staysInRoot && root.size()-1+c.size > MaxTree {
		return berth{}, nil, ErrContainerFull
	}
	if to.Usher != nil {
		if err := to.Usher.Admit(r, holder); err != nil {
			return berth{}, nil, err
		}
	}
	return berth{holder: holder, point: to.Point}, nil, nil
}

// stackFor returns a stack in holder that is just like c and has room for all of it,
// or nil.
func (r *Region) stackFor(c cargo, holder *Instance) *Instance {
	if c.record.Stack == 1 || c.named || c.size > 1 {
		return nil
	}
	for _, stack := range holder.Contents() {
		if stack.record.ID == c.record.ID && stack != c.from && stack.Name() == "" && stack.Point() == "" &&
			stack.Count()+c.count <= c.record.Stack && !r.Busy(stack) &&
			maps.EqualFunc(r.stackState(stack), c.state, slices.Equal) {
			return stack
		}
	}
	return nil
}

// stackState returns what must match for two stacks to merge.
func (r *Region) stackState(inst *Instance) state {
	if inst.record.Stack == 1 {
		return nil
	}
	return r.stateOf(inst, false)
}

// Fits returns why the ground at a spot in this region could not take inst, or with nil
// something new, after some others had been put in that cell ahead of it.
func (r *Region) Fits(inst *Instance, spot grid.Spot, ahead int) error {
	switch cell := r.Cell(spot.Cell()); {
	case cell == nil:
		return ErrNotLoaded
	case cell.things+ahead >= r.world.settings.CellCapacity && (inst == nil || inst.cell != cell || inst.placedAt == 0):
		return ErrCellFull
	}
	return nil
}
