package systems

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	maxOptions = 200
	// maxOfferBytes bounds the values of one offer, which travel with the avatar.
	maxOfferBytes = 8 << 10
	maxListed     = 32
)

var errNoOffer = errors.New("that is not on offer any more")

func (c *call) offer(args script.Args) (any, error) {
	m := c.question(args)
	room := maxOfferBytes
	for _, entry := range args.At(3).List(maxOptions) {
		option, value := c.option(args, entry)
		if option.Disabled {
			value = ""
		}
		if room -= len(value); room < 0 {
			args.Fail("the options' values can be at most %d bytes in all", maxOfferBytes)
		}
		m.choices.Options, m.offer.Values = append(m.choices.Options, option), append(m.offer.Values, string(value))
	}
	if len(m.offer.Values) == 0 {
		args.Fail("give at least one option")
	}
	if args.At(4).Given() {
		m.choices.Currency = c.record(args, args.At(4)).ID
	}
	return c.address(args, m)
}

// option reads text, or a table of the fields that docs/scripting.md lists.
func (c *call) option(args script.Args, entry script.Value) (*protocol.Choices_Option, script.Encoded) {
	args.Charge(20)
	if !entry.IsTable() {
		text := entry.Text(maxTextBytes)
		return &protocol.Choices_Option{Text: text}, script.Quote(text)
	}
	record := new(assets.Record)
	if id := entry.Field("record"); id.Given() {
		record = c.record(args, id)
	}
	option := &protocol.Choices_Option{
		Record: record.ID, Text: entry.Field("text").TextOr(record.Name, maxTextBytes),
		Detail: entry.Field("detail").TextOr(record.Description, maxTextBytes), Sprite: entry.Field("sprite").TextOr(record.Sprite, maxNameBytes),
		Price: int32(entry.Field("price").Whole(0, -assets.MaxStack, assets.MaxStack)), Disabled: entry.Field("disabled").True(),
	}
	if option.Text == "" {
		args.Fail("each option needs a text or a record")
	}
	return option, cmp.Or(entry.Field("value").Encode(maxOfferBytes), script.Quote(cmp.Or(record.ID, option.Text)))
}

func (c *call) prompt(args script.Args) (any, error) {
	m := c.question(args)
	m.offer.Typed, m.offer.Values = true, []string{string(args.At(3).Encode(maxOfferBytes))}
	return c.address(args, m)
}

func (c *call) question(args script.Args) *offering {
	m := &offering{
		avatar: ref.Num(args.Handle(1)), offer: components.Offer{From: c.inst.Ref()},
		choices: &protocol.Choices{From: uint64(c.inst.Ref()), Name: c.voice().name, Question: args.At(2).Text(maxTextBytes)},
	}
	root := c.inst.Root()
	if seen, ok := c.r.See(m.avatar); root.Ref() != m.avatar && (!ok || seen.Spot.Pos.DistanceTo(root.Spot().Pos) > scriptRange) {
		m.offer.Far = components.FarOffer{Root: root.Ref(), Carried: root.Record().IsPlayer(), Region: c.r.ID()}
	}
	return m
}

// address queues a message to the player that is the first argument, wherever they are.
// What a visitor causes stays among those near.
func (c *call) address(args script.Args, m world.Message) (any, error) {
	player := ref.Num(args.Handle(1))
	if _, err := c.nearPlayer(args); err != nil && (c.Visitor || c.inst.Visitor() || !c.r.IsOnline(player)) {
		return nil, err
	}
	return c.later(args, func() { c.r.Send(world.ToAvatar(player), m) })
}

// offering puts a script's question to a player.
type offering struct {
	avatar  ref.Num
	offer   components.Offer
	choices *protocol.Choices
}

// Deliver implements [world.Message].
func (m *offering) Deliver(r *world.Region) {
	if avatar := r.Instance(m.avatar); avatar != nil {
		avatar.Get(components.Avatar).Audience.Offer = m.offer
		r.Tell(avatar.Caller(), &protocol.Note{Kind: &protocol.Note_Choices{Choices: m.choices}})
	}
}

func choose(r *world.Region, avatar *world.Instance, m *protocol.Choose, by deed) error {
	audience := &avatar.Get(components.Avatar).Audience
	offer := audience.Offer
	if offer.From != ref.Num(m.From) || uint64(m.Option) >= uint64(len(offer.Values)) || !offer.Typed && offer.Values[m.Option] == "" {
		return errNoOffer
	}
	q := cue{by: &by, value: script.Encoded(offer.Values[m.Option])}
	q.Event, q.Args = onChoice, []any{float64(m.Option + 1)}
	if offer.Typed {
		text, err := protocol.CleanChat(m.Text)
		if err != nil {
			return err
		}
		q.Event, q.Args = onReply, []any{text}
	}
	audience.Offer = components.Offer{}
	switch far := offer.Far; {
	case far.Root == 0:
		return petition(r, avatar, offer.From, q)
	case far.Carried:
		(&stir{cue: q, target: offer.From, root: far.Root}).send(r, avatar, world.ToAvatar(far.Root))
	default:
		(&stir{cue: q, target: offer.From, root: far.Root}).send(r, avatar, world.ToRegion(far.Region))
	}
	return nil
}

// players lists those online, by name.
func (c *call) players(args script.Args) (any, error) {
	type listed struct {
		avatar    ref.Num
		name, key string
	}
	prefix := strings.ToLower(args.At(1).TextOr("", script.MaxString))
	args.Charge(effectSteps)
	var matches []listed
	for avatar, name := range c.r.Online() {
		if key := strings.ToLower(name); strings.HasPrefix(key, prefix) {
			matches = append(matches, listed{avatar, name, key})
		}
	}
	args.Charge(min(4*len(matches), script.MaxSteps/4))
	slices.SortFunc(matches, func(a, b listed) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.avatar, b.avatar)) })
	found := make([]any, min(len(matches), maxListed))
	for i := range found {
		found[i] = script.Fields{"player": script.Handle(matches[i].avatar), "name": matches[i].name}
	}
	return found, nil
}
