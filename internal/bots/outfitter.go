package bots

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/client"
)

// visitTrunk goes to the tailor's trunk at the start, which gives each character
// every garment and attachment once.
func (b *bot) visitTrunk(ctx context.Context) error {
	if err := b.goTo(ctx, b.world().Start().Pos); err != nil {
		return err
	}
	things := b.Things(nil)
	at := slices.IndexFunc(things, func(t client.Thing) bool { return t.Record == "trunk" })
	if at < 0 {
		return errors.New("this world has no tailor's trunk to dress from")
	}
	for began := time.Now(); ; b.pause(ctx, 100*time.Millisecond) {
		err := b.goTo(ctx, things[at].Pos)
		if err == nil {
			_, err = b.await(ctx, b.Use(things[at].Ref))
		}
		if err == nil || time.Since(began) > refusedPatience {
			return err
		}
	}
}
