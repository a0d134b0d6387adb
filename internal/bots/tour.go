package bots

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// itineraryCells is the width of the band of country whose doors are toured.
	itineraryCells = 1024
	// barrenCells without a door mean that the world has none.
	barrenCells = 1 << 20
)

var errNoInteriors = errors.New("this world has no interiors to tour")

// itinerary hands out each interior once.
type itinerary struct {
	mu         sync.Mutex
	cell, door int
}

func (it *itinerary) next(world assets.Generator) (grid.Space, error) {
	it.mu.Lock()
	defer it.mu.Unlock()
	for end := it.cell + barrenCells; it.cell < end; it.cell, it.door = it.cell+1, 0 {
		if it.door++; it.door <= grid.MaxDoors {
			space := grid.Interior(grid.Cell{X: int32(it.cell % itineraryCells), Y: int32(it.cell / itineraryCells)}, it.door)
			if _, exists := world.Space(space); exists {
				return space, nil
			}
		}
	}
	return 0, errNoInteriors
}

func placeForTour(_ context.Context, b *bot) error {
	_, err := new(itinerary).next(b.world())
	return err
}

func tour(ctx context.Context, b *bot) {
	for b.pause(ctx, 0) {
		space, err := b.itinerary.next(b.world())
		if err != nil {
			b.tally.fail(err)
			return
		}
		for !b.do(ctx, b.Visit(space)) {
			if !b.pause(ctx, b.about(100*time.Millisecond)) {
				return
			}
		}
		if b.AwaitPlaying(ctx) != nil {
			return
		}
		if b.looked = false; b.look().Space != space {
			b.tally.fail(errors.New("a confirmed teleport did not arrive"))
		} else if n := b.tally.interiors.Add(1); n%10_000 == 0 {
			b.Log.Info("touring", "interiors", n)
		}
	}
}
