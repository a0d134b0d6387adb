package bots

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

const (
	// A bot that is not yet in place gives up after being refused, or unable to
	// connect, for this long.
	refusedPatience = 5 * time.Second
	dialPatience    = 10 * time.Second
	// answerPatience is how long an action can go unanswered before that is an error.
	answerPatience = 30 * time.Second
	// glance is how often a moving bot looks where it has got to.
	glance = 250 * time.Millisecond
)

// bot is one client and its pattern's state, used by one goroutine.
type bot struct {
	*client.Client
	*run
	index int
	name  string
	dice  *rand.Rand
	// placed says that it got to its place.
	placed bool
	// home is where its pattern put it.
	home gmath.Vec
	// last is where it was at its last look, if looked.
	last   grid.Cell
	looked bool
}

// join logs in and takes the bot to its place, and reports whether it got there.
func (b *bot) join(ctx context.Context, place func(context.Context, *bot) error) bool {
	err := b.logIn(ctx)
	if err == nil && !b.Status().Welcome.Sandbox {
		err = errors.New("bots need to teleport: start the server with --sandbox")
	}
	if err == nil {
		err = place(ctx, b)
	}
	if _, refused := errors.AsType[client.Refusal](err); refused {
		b.tally.refused.Add(1)
		b.tally.note(err)
	} else if err != nil && ctx.Err() == nil {
		b.tally.fail(err)
	}
	if err != nil {
		b.Close()
		return false
	}
	b.tally.connected.Add(1)
	b.placed = true
	return true
}

func (b *bot) logIn(ctx context.Context) error {
	for began := time.Now(); ; {
		wait, cancel := context.WithTimeout(ctx, time.Second)
		err := b.AwaitPlaying(wait)
		cancel()
		status, waited := b.Status(), time.Since(began)
		switch {
		case err == nil || ctx.Err() != nil:
			return err
		case status.Refused && (status.Phase == client.Ended || waited > refusedPatience):
			return client.Refusal(status.Reason)
		case status.Phase == client.Ended || status.Reason != "" && !status.Refused && waited > dialPatience:
			return errors.New(status.Reason)
		case waited > answerPatience:
			return errors.New("the server did not let the bot in")
		}
	}
}

// world returns the server's terrain, which a sandbox shares.
func (b *bot) world() assets.Generator {
	b.terrain.Do(func() {
		b.generator = assets.Flat{}
		if w := b.Status().Welcome; w.Generator >= 1 && int(w.Generator) <= len(b.Content.Generators) {
			b.generator = b.Content.Generators[w.Generator-1](w.Seed)
		}
	})
	return b.generator
}

// goTo teleports near a position in the exterior. If there is only water there, it
// tries further east.
func (b *bot) goTo(ctx context.Context, pos gmath.Vec) error {
	for began := time.Now(); ; {
		_, err := b.await(ctx, b.Teleport(grid.Spot{Pos: pos}))
		if _, refused := errors.AsType[client.Refusal](err); refused && time.Since(began) < refusedPatience {
			pos.X += 8
			b.pause(ctx, 50*time.Millisecond)
		} else if err != nil && !errors.Is(err, client.ErrDisconnected) {
			return err
		}
		if loginErr := b.logIn(ctx); loginErr != nil || err == nil {
			return loginErr
		}
	}
}

// do waits for an action and counts it. It reports whether it was confirmed.
func (b *bot) do(ctx context.Context, pending client.Pending) bool {
	late, err := b.await(ctx, pending)
	_, refused := errors.AsType[client.Refusal](err)
	switch {
	case err == nil:
		b.tally.actions.Add(1)
	case refused:
		b.tally.actionsRefused.Add(1)
	case late:
		b.tally.fail(err)
	}
	return err == nil
}

func (b *bot) await(ctx context.Context, pending client.Pending) (late bool, err error) {
	wait, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	if _, err = pending.Wait(wait); errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return true, fmt.Errorf("an action had no answer for %v", answerPatience)
	}
	return false, err
}

// pause sleeps, and then waits until the bot is playing. It reports false when the
// bot should stop.
func (b *bot) pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil && (b.Status().Phase == client.Playing || b.AwaitPlaying(ctx) == nil)
}

// look returns the bot's pose, and counts crossings and missing ground.
func (b *bot) look() client.Pose {
	pose := b.Avatar()
	cell := pose.Cell()
	if b.looked && cell.Region() != b.last.Region() {
		b.tally.crossings.Add(1)
	}
	b.last, b.looked = cell, true
	// Prediction stops short of ground that has not come, so touching it counts.
	if !b.HasGround(pose.Within(1)) && b.Status().Phase == client.Playing {
		b.tally.missingGround.Add(1)
	}
	return pose
}

func (b *bot) head(direction gmath.Vec, speed float64) {
	b.Steer(motion.Intent{Velocity: motion.Toward(direction, speed)})
}

// between returns a random number from lo to hi.
func (b *bot) between(lo, hi float64) float64 { return lo + b.dice.Float64()*(hi-lo) }

func (b *bot) anyDirection() gmath.Vec { return gmath.RadToVec(gmath.Rad(b.between(0, 2*math.Pi))) }

func (b *bot) about(d time.Duration) time.Duration {
	return time.Duration(float64(d) * b.between(0.75, 1.25))
}
