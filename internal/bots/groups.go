package bots

import (
	"context"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/motion"
)

const (
	// GroupSize is how many bots make a group.
	GroupSize = 25
	// GroupTiles is how far apart the centres of groups are, due east from the start.
	GroupTiles = 1000
	// turnBack leaves room for one more stretch within 16 tiles of the centre.
	turnBack = 10
)

// placeInGroup lines groups up east of the start, where the demo has its road.
func placeInGroup(size int) func(context.Context, *bot) error {
	return func(ctx context.Context, b *bot) error {
		b.home = b.world().Start().Pos.Add(gmath.Vec{X: float64(b.index/size+1) * GroupTiles})
		return b.goTo(ctx, b.home.Add(gmath.Vec{X: b.between(-8, 8), Y: b.between(-1, 1)}))
	}
}

// mill turns about once a second, and keeps near home.
func mill(ctx context.Context, b *bot) {
	for b.pause(ctx, b.about(time.Second)) {
		direction := b.anyDirection()
		if toHome := b.home.Sub(b.look().Pos); toHome.Len() > turnBack {
			direction = toHome.Rotated(gmath.Rad(b.between(-0.8, 0.8)))
		}
		b.head(direction, motion.WalkSpeed)
	}
}
