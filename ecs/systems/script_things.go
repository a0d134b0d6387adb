package systems

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	// scriptRange is how far, in tiles, a script can see and act.
	scriptRange = grid.CellTiles
	maxFound    = 32
)

var (
	errTooFar    = fmt.Errorf("that is not within %d tiles", scriptRange)
	errNotPlayer = errors.New("that is not a player nearby")
	errCopy      = errors.New("it is only a copy, and cannot change things")
)

// sight returns a thing on the ground in range, one that is carried with the script's,
// or the player whose action caused the event.
func (c *call) sight(num ref.Num) (world.Sighting, bool) {
	seen, ok := c.r.See(num)
	if num == c.Player && (c.by != nil || c.purse != nil) {
		if !ok && c.purse != nil {
			return c.purse.seen, true
		}
		return seen, ok
	}
	if inst := c.r.Instance(num); inst != nil && inst.Root() == c.inst.Root() {
		return seen, true
	}
	return seen, ok && seen.Spot.Pos.DistanceTo(c.inst.Spot().Pos) <= scriptRange
}

func (c *call) nearPlayer(args script.Args) (ref.Num, error) {
	num := ref.Num(args.Handle(1))
	if seen, ok := c.sight(num); ok && seen.Record == assets.PlayerRecord {
		return num, nil
	}
	return 0, errNotPlayer
}

func (c *call) record(args script.Args, id script.Value) *assets.Record {
	record, err := localOf(c.r).scripts.records.Get(id.Text(maxNameBytes))
	if err != nil {
		args.Fail("%v", err)
	}
	return record
}

func (c *call) find(args script.Args) (any, error) {
	type match struct {
		num      ref.Num
		distance float64
	}
	tiles, record, from := args.At(1).Number(0, scriptRange), args.At(2).TextOr("", maxNameBytes), c.inst.Spot()
	var matches []match
	for num, seen := range c.r.Around(from, tiles) {
		args.Charge(2)
		if d := seen.Spot.Pos.DistanceTo(from.Pos); d <= tiles && num != c.inst.Root().Ref() && cmp.Or(record, seen.Record) == seen.Record {
			matches = append(matches, match{num, d})
		}
	}
	args.Charge(4 * len(matches))
	slices.SortFunc(matches, func(a, b match) int { return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.num, b.num)) })
	found := make([]any, min(len(matches), maxFound))
	for i := range found {
		found[i] = script.Handle(matches[i].num)
	}
	return found, nil
}

func (c *call) contents(script.Args) (any, error) {
	var held []any
	for _, inst := range c.inst.Contents() {
		held = append(held, script.Handle(inst.Ref()))
	}
	return held, nil
}

func (c *call) placeFields(spot grid.Spot) script.Fields {
	fields := script.Fields{"x": spot.Pos.X, "y": spot.Pos.Y, "space": c.r.SpaceName(spot.Space)}
	if pos, ok := outside(spot); ok {
		fields["outside_x"], fields["outside_y"] = pos.X, pos.Y
	}
	return fields
}

func (c *call) describe(args script.Args) (any, error) {
	num := ref.Num(args.Handle(1))
	seen, ok := c.sight(num)
	if !ok {
		return nil, errTooFar
	}
	fields := c.placeFields(seen.Spot)
	fields["record"], fields["name"] = seen.Record, seen.Name
	if record, err := c.r.Record(seen.Record); err == nil && seen.Name == "" {
		fields["name"] = record.Name
	}
	return fields, nil
}

func (c *call) locate(args script.Args) (any, error) {
	handle := world.Handle{Ref: ref.Num(args.Handle(1))}
	at, known := world.Location{Standing: world.Live}, true
	if seen, _ := c.sight(handle.Ref); seen.Record != "" {
		at.Spot = seen.Spot
	} else {
		args.Charge(effectSteps) // It may query the save.
		at, known = c.r.Locate(&handle)
	}
	switch {
	case !known:
		return script.Fields{"standing": "pending"}, nil
	case at.Standing == world.Deleted:
		return script.Fields{"standing": at.Standing.String()}, nil
	}
	fields := c.placeFields(at.Spot)
	fields["standing"] = at.Standing.String()
	return fields, nil
}

// mayChange returns why the handler cannot create, move or remove instances, or nil.
func (c *call) mayChange() error {
	switch {
	case c.Visitor || c.inst.Visitor():
		return world.ErrVisitor
	case c.isCopy():
		return errCopy
	}
	return c.r.Changeable()
}

func position(args script.Args, n int) gmath.Vec {
	return gmath.Vec{X: args.At(n).Number(-grid.EdgeTiles, grid.EdgeTiles), Y: args.At(n+1).Number(-grid.EdgeTiles, grid.EdgeTiles)}
}

// ground reads a spot in range from arguments 2 and 3.
func (c *call) ground(args script.Args) (grid.Spot, error) {
	from := c.inst.Spot()
	spot := grid.Spot{Space: from.Space, Pos: position(args, 2)}
	switch {
	case spot.Pos.DistanceTo(from.Pos) > scriptRange:
		return spot, errTooFar
	case c.r.Solids(spot.Cell()) == nil:
		return spot, world.ErrNotLoaded
	}
	return spot, nil
}

func (c *call) spawn(args script.Args) (any, error) {
	record := c.record(args, args.At(1))
	count := args.At(4).Whole(1, 1, record.Stack)
	spot, err := c.ground(args)
	if err = cmp.Or(err, c.mayChange()); err != nil {
		return nil, err
	}
	if c.beyond(spot) {
		args.Fail("%v", errOverBorder)
	}
	if err = c.fits(nil, spot); err != nil {
		return nil, err
	}
	args.Charge(effectSteps)
	inst, err := c.r.Add(record, count, world.On(spot))
	if err != nil {
		return nil, err
	}
	c.spawned = append(c.spawned, inst)
	return script.Handle(inst.Ref()), nil
}

// spot reads a position anywhere, and then a space that defaults to the script's own,
// from arguments 2 to 4.
func (c *call) spot(args script.Args) grid.Spot {
	spot := grid.Spot{Space: c.inst.Spot().Space, Pos: position(args, 2)}
	if name := args.At(4); name.Given() {
		var err error
		if spot.Space, err = grid.ParseSpace(name.Text(maxTextBytes)); err != nil {
			args.Fail("%v", err)
		}
	}
	return spot
}

func (c *call) teleport(args script.Args) (any, error) {
	m := &sending{ref.Num(args.Handle(1)), c.spot(args), c.voice()}
	if c.trespassing() && m.avatar != c.Player || c.inst.Visitor() && m.avatar != c.inst.Root().Ref() {
		return nil, world.ErrVisitor
	}
	if _, err := c.nearPlayer(args); err != nil {
		return nil, err
	}
	return c.address(args, m)
}

// sending is a script's teleport, on its way to the avatar.
type sending struct {
	avatar ref.Num
	to     grid.Spot
	voice  voice
}

// Deliver implements [world.Message].
func (m *sending) Deliver(r *world.Region) {
	if avatar := r.Instance(m.avatar); avatar != nil {
		r.Teleport(avatar, m.to, apology{m.voice, avatar.Caller()})
	}
}

// apology tells a player if a script's teleport fails.
type apology struct {
	voice voice
	to    world.Caller
}

// Arrived implements [world.Outcome].
func (a apology) Arrived(r *world.Region, err error) { a.voice.apologise(r, a.to, err) }
