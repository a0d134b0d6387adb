package bots

import (
	"context"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

const marble = "marble"

// placeAtMarket goes to where the row of the start meets the region border at x = 0.
func placeAtMarket(ctx context.Context, b *bot) error {
	b.home = gmath.Vec{Y: b.world().Start().Pos.Y}
	return b.goTo(ctx, b.stall())
}

func (b *bot) stall() gmath.Vec {
	return b.home.Add(gmath.Vec{X: b.between(-2, 2), Y: b.between(-1, 1)})
}

// trade keeps moving to and fro over the border while it does what it can.
func trade(ctx context.Context, b *bot) {
	var things []client.Thing
	for b.pause(ctx, b.about(50*time.Millisecond)) {
		here := b.look().Pos
		b.head(b.stall().Sub(here), motion.WalkSpeed/2)
		things = b.Things(things[:0])
		if choices := b.trades(here, things); len(choices) > 0 {
			b.do(ctx, choices[b.dice.IntN(len(choices))]())
		}
	}
}

// goods are marbles and containers, and avatars where that applies.
type goods struct {
	marbles, containers, avatars []lot
}

type lot struct {
	ref   ref.Num
	count int
}

func (b *bot) sort(g *goods, num ref.Num, id string, count int) {
	switch record, err := b.records.Get(id); {
	case id == marble:
		g.marbles = append(g.marbles, lot{num, count})
	case id == assets.PlayerRecord:
		g.avatars = append(g.avatars, lot{num, 1})
	case err == nil && record.Capacity > 0 && record.Portable:
		g.containers = append(g.containers, lot{num, 1})
	}
}

func (b *bot) goodsIn(items []*protocol.Item) (g goods) {
	for _, item := range items {
		b.sort(&g, ref.Num(item.Ref), item.Record, int(item.Count))
	}
	return g
}

// trades lists one of each kind of action that the bot could try now.
func (b *bot) trades(here gmath.Vec, things []client.Thing) (choices []func() client.Pending) {
	var near goods
	for _, t := range things {
		if t.Pos.DistanceTo(here) < protocol.Reach {
			b.sort(&near, t.Ref, t.Record, t.Count)
		}
	}
	opened := b.Opened()
	own, inOpened := b.goodsIn(b.Inventory()), b.goodsIn(opened.GetItems())
	self, ground := []lot{{ref: ref.Num(b.Status().Welcome.Avatar)}}, []lot{{}}
	var chest []lot
	if opened != nil {
		chest = []lot{{ref: ref.Num(opened.Container)}}
	}

	pick := func(from []lot) lot { return from[b.dice.IntN(len(from))] }
	for _, way := range [][2][]lot{
		{own.marbles, near.avatars}, {own.marbles, ground}, {own.marbles, own.containers}, {own.marbles, chest},
		{own.marbles, self}, {own.containers, ground}, {own.containers, near.avatars}, {own.containers, chest},
		// Taking comes up more often than leaving, or everything would end up underfoot.
		{near.marbles, self}, {near.marbles, self}, {near.marbles, chest}, {near.containers, self},
		{inOpened.marbles, self}, {inOpened.marbles, self}, {inOpened.containers, self},
	} {
		if len(way[0]) > 0 && len(way[1]) > 0 {
			item, to := pick(way[0]), pick(way[1])
			choices = append(choices, func() client.Pending { return b.Move(item.ref, b.dice.IntN(item.count+1), to.ref) })
		}
	}
	if len(own.marbles) > 0 {
		if stack := pick(own.marbles); stack.count > 1 {
			choices = append(choices, func() client.Pending { return b.Split(stack.ref, 1+b.dice.IntN(stack.count-1)) })
		}
	}
	if len(near.containers) > 0 && opened == nil {
		choices = append(choices, func() client.Pending { return b.Use(pick(near.containers).ref) })
	}
	return choices
}
