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
	if err := b.goTo(ctx, things[at].Pos); err != nil {
		return err
	}
	// A region runs only so much script in a tick, so a crowd has to take turns.
	for began := time.Now(); ; {
		_, err := b.await(ctx, b.Use(things[at].Ref))
		if err == nil || time.Since(began) > answerPatience || !b.pause(ctx, b.about(200*time.Millisecond)) {
			return err
		}
	}
}
