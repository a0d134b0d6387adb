package bots

import (
	"context"
	"time"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

// settling is how long a change of outfit may take to be seen before a bot stops
// waiting for it.
const settling = 10 * time.Second

func placeDressed(ctx context.Context, b *bot) error {
	if err := b.visitTrunk(ctx); err != nil {
		return err
	}
	return placeInGroup(GroupSize)(ctx, b)
}

// dress changes outfit, times how long a neighbour takes to see that, and rests.
func dress(ctx context.Context, b *bot) {
	select {
	case <-b.allPlaced:
	case <-ctx.Done():
	}
	for b.pause(ctx, time.Duration(b.between(0.5, 2)*float64(time.Second))) {
		b.head(b.home.Sub(b.look().Pos).Rotated(1), 1)
		began := time.Now()
		neighbours := b.group()
		if !b.do(ctx, b.changeOutfit()) || len(neighbours) == 0 {
			continue
		}
		witness, logins := neighbours[b.dice.IntN(len(neighbours))], b.Status().Logins
		logins += witness.Status().Logins
		wait, cancel := context.WithTimeout(ctx, settling)
		_ = witness.Await(wait, func() bool { return witness.agreesWith(b) }) // A timeout shows in the time.
		cancel()
		if ctx.Err() == nil && logins == b.Status().Logins+witness.Status().Logins {
			b.tally.outfitSeen(time.Since(began))
		}
	}
}

// group returns the other bots that are in place in the same group.
func (b *bot) group() (others []*bot) {
	first := b.index / GroupSize * GroupSize
	for _, other := range b.bots[first:min(first+GroupSize, len(b.bots))] {
		if other != b && other.placed {
			others = append(others, other)
		}
	}
	return others
}

// agreesWith reports whether the bot sees another as that one has baked itself.
func (b *bot) agreesWith(other *bot) bool {
	key := func(g *client.Guise) blob.Hash {
		if g == nil || g.Body == nil {
			return blob.Hash{}
		}
		return g.Body.Key
	}
	own := key(other.OwnGuise())
	return !own.IsZero() && own == key(b.GuiseOf(ref.Num(other.Status().Welcome.GetAvatar())))
}

func (b *bot) changeOutfit() client.Pending {
	colour := func() appearance.Colour { return appearance.Colour(b.dice.Uint32()) & appearance.White }
	var chosen, dyeable []ref.Num
	var counts [appearance.Types]int
	inventory := b.Inventory()
	for _, i := range b.dice.Perm(len(inventory)) {
		item := inventory[i]
		record, err := b.records.Get(item.Record)
		if err != nil || record.Wearable == nil {
			continue
		}
		kind := record.Wearable.Type
		if item.Point != "" && !kind.Body() && !item.NoModify {
			dyeable = append(dyeable, ref.Num(item.Ref))
		}
		if b.dice.IntN(2) == 0 && (counts[kind] == 0 || !kind.Body() && counts[kind] < appearance.MaxLayers) {
			chosen = append(chosen, ref.Num(item.Ref))
			counts[kind]++
		}
	}
	switch roll := b.dice.IntN(4); {
	case roll == 0:
		slider := func() uint8 { return uint8(b.dice.Uint32()) }
		return b.SetParams(appearance.Params{Height: slider(), Build: slider(), Skin: slider(), Hair: colour(), Eyes: colour()})
	case roll == 1 && len(dyeable) > 0:
		return b.Dye(dyeable[0], colour())
	}
	return b.Wear(chosen...)
}

// compareOutfits counts, once all has settled, the pairs of neighbours who disagree.
func compareOutfits(ctx context.Context, b *bot) {
	ctx, cancel := context.WithTimeout(ctx, settling)
	defer cancel()
	for _, other := range b.group() {
		if b.Await(ctx, func() bool { return b.agreesWith(other) }) != nil && !b.agreesWith(other) {
			b.tally.outfitMismatches.Add(1)
		}
	}
}
