package bots

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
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
	// maps counts the authored ones that have been considered.
	maps int
}

func (it *itinerary) next(world assets.Generator) (grid.Space, error) {
	it.mu.Lock()
	defer it.mu.Unlock()
	if atlas, ok := world.(assets.Atlas); ok {
		if space, ok := it.nextMap(atlas); ok {
			return space, nil
		}
		// With no generated interiors to go on to, the tour starts again.
		if outside, _ := world.Space(grid.Exterior); outside.Bounds != grid.ExteriorBounds() {
			it.maps = 0
			if space, ok := it.nextMap(atlas); ok {
				return space, nil
			}
			return 0, errNoInteriors
		}
	}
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

func (it *itinerary) nextMap(atlas assets.Atlas) (grid.Space, bool) {
	for names := atlas.Maps(); it.maps < len(names); {
		space := grid.Named(names[it.maps])
		it.maps++
		if _, exists := atlas.Space(space); exists {
			return space, true
		}
	}
	return 0, false
}

func placeForTour(_ context.Context, b *bot) error {
	_, err := new(itinerary).next(b.world())
	return err
}

func tour(ctx context.Context, b *bot) {
	// A confirmation comes after the arrival, so it is collected one visit later.
	var unconfirmed client.Pending
	for b.pause(ctx, 0) {
		space, err := b.itinerary.next(b.world())
		if err != nil {
			b.tally.fail(err)
			return
		}
		pending, arrived := b.visit(ctx, space)
		for ; !arrived; pending, arrived = b.visit(ctx, space) {
			if b.do(ctx, pending); !b.pause(ctx, b.about(100*time.Millisecond)) {
				return
			}
		}
		b.looked = false
		b.look()
		if n := b.tally.interiors.Add(1); n%10_000 == 0 {
			b.Log.Info("touring", "interiors", n)
		}
		if unconfirmed != nil {
			b.do(ctx, unconfirmed)
		}
		unconfirmed = pending
	}
}

// visit teleports, and waits until the bot has arrived or the action has ended.
func (b *bot) visit(ctx context.Context, space grid.Space) (pending client.Pending, arrived bool) {
	pending = b.Visit(space)
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	_ = b.Await(ctx, func() bool { // Whoever waits for pending learns why it failed.
		status := b.Status()
		arrived = status.Phase == client.Playing && status.Bounds.Space == space
		return arrived || len(pending) > 0 && status.Phase != client.Arriving
	})
	return pending, arrived
}
