package bots

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	regionTiles = grid.RegionCells * grid.CellTiles
	// chasePatience is how long a bot tries to get to one thing.
	chasePatience = 6 * time.Second
)

// placeOnFreshBorder picks a corner of four regions that no earlier run is likely
// to have picked bare.
func placeOnFreshBorder(ctx context.Context, b *bot) error {
	corner := func() float64 { return float64(1+rand.N(1000)) * regionTiles }
	return b.goTo(ctx, gmath.Vec{X: corner(), Y: corner()})
}

func gather(ctx context.Context, b *bot) {
	var things []client.Thing
	var tried []ref.Num
	for b.pause(ctx, 0) {
		things = slices.DeleteFunc(b.Things(things[:0]), func(t client.Thing) bool {
			record, err := b.records.Get(t.Record)
			return err != nil || !record.Portable || record.Stack == 1 || t.Record == marble || slices.Contains(tried, t.Ref)
		})
		if len(things) == 0 {
			b.head(b.anyDirection(), motion.RunSpeed)
			b.untilBlocked(ctx, chasePatience)
			continue
		}
		here := b.look().Pos
		nearest := slices.MinFunc(things, func(x, y client.Thing) int {
			return int(x.Pos.DistanceSquaredTo(here) - y.Pos.DistanceSquaredTo(here))
		})
		tried = append(tried[max(len(tried)-32, 0):], nearest.Ref)
		if b.chase(ctx, nearest.Pos) && b.do(ctx, b.Take(nearest.Ref)) {
			if b.enter(nearest.Record); b.Took != nil {
				b.Took(nearest.Ref)
			}
		}
	}
}

// chase runs at a position, and reports whether the bot got within reach of it.
func (b *bot) chase(ctx context.Context, pos gmath.Vec) bool {
	defer b.Steer(motion.Intent{})
	for end := time.Now().Add(chasePatience); time.Now().Before(end) && ctx.Err() == nil; {
		way := pos.Sub(b.look().Pos)
		if way.Len() < protocol.Reach-0.5 {
			return true
		}
		b.head(way, motion.RunSpeed)
		if b.untilBlocked(ctx, glance/2) {
			b.head(b.anyDirection(), motion.RunSpeed)
			b.untilBlocked(ctx, glance)
		}
	}
	return false
}

// enter writes to the ledger how many of a record the bot holds.
func (b *bot) enter(record string) {
	line := struct {
		Player string `json:"player"`
		Record string `json:"record"`
		Held   int    `json:"held"`
	}{b.name, record, 0}
	for _, item := range b.Inventory() {
		if item.Record == record {
			line.Held += int(item.Count)
		}
	}
	if b.Ledger == nil {
		return
	}
	b.ledger.Lock()
	defer b.ledger.Unlock()
	if err := json.NewEncoder(b.Ledger).Encode(line); err != nil {
		b.tally.fail(err)
	}
}
