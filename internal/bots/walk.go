package bots

import (
	"context"
	"math"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

// apartTiles separates walkers by more than they can close in ten minutes. Being
// prime, it puts them at every offset within cells and regions.
const apartTiles = 5003

// placeTries is how many places a walker tries in an exterior that has an end.
const placeTries = 20

func placeApart(ctx context.Context, b *bot) error {
	side := int(math.Ceil(math.Sqrt(float64(b.Count))))
	turn := gmath.Vec{X: float64(b.index%side + 1), Y: float64(b.index/side + 1)}
	bounds := b.Status().Bounds
	if outside, exists := b.world().Space(grid.Exterior); !exists {
		return nil // It walks where it is.
	} else if bounds.Space != grid.Exterior {
		bounds = outside.Bounds
	}
	if bounds == grid.ExteriorBounds() {
		return b.goTo(ctx, turn.Mulf(apartTiles))
	}
	corner := grid.Cell{X: bounds.MinX, Y: bounds.MinY}.Origin()
	size := grid.Cell{X: bounds.MaxX, Y: bounds.MaxY}.Origin().Sub(corner)
	share := turn.Divf(float64(side + 1))
	for range placeTries {
		if _, err := b.await(ctx, b.Teleport(grid.Spot{Pos: corner.Add(size.Mul(share))})); err == nil {
			return b.logIn(ctx)
		}
		// That may have been a gap between maps.
		share = gmath.Vec{X: b.between(0, 1), Y: b.between(0, 1)}
	}
	return b.goTo(ctx, b.Avatar().Pos)
}

// walk holds one heading, and steps aside when something is in the way.
func walk(ctx context.Context, b *bot) {
	heading := b.anyDirection()
	for detour := time.Second; b.pause(ctx, 0); {
		b.head(heading, motion.WalkSpeed)
		began := time.Now()
		if !b.untilBlocked(ctx, time.Hour) {
			continue
		}
		// Being blocked again at once means a shore or a wall, which takes longer.
		if detour = min(2*detour, 16*time.Second); time.Since(began) > 2*time.Second {
			detour = time.Second / 2
		}
		side := math.Copysign(b.between(0.4, 0.75)*math.Pi, b.between(-1, 1))
		b.head(heading.Rotated(gmath.Rad(side)), motion.WalkSpeed)
		b.untilBlocked(ctx, b.about(detour))
	}
}

// untilBlocked lets the bot go on for up to d, and reports whether it was stopped.
func (b *bot) untilBlocked(ctx context.Context, d time.Duration) bool {
	for end := time.Now().Add(d); time.Now().Before(end) && b.pause(ctx, b.about(glance)); {
		if b.look().Velocity.Len() < motion.WalkSpeed/2 {
			return true
		}
	}
	return false
}
