package bots

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	// overshoot is how far past its border a traveller runs before it turns.
	overshoot = 1
	// crashBeats is how much of the metronome's count a crash may lose: that of five
	// seconds between saves, and of one more for the commit.
	crashBeats = 12
	counter    = "metronome"
)

// travelGear is what a traveller wears: a script that counts, and a HUD.
func travelGear() []string { return []string{counter, "step-counter"} }

// line is a bot's connection, which it can cut so that its client logs in again.
type line struct {
	conn atomic.Pointer[transport.Conn]
	cut  atomic.Bool
}

// dial counts as an outage every connection that is lost unasked, or cannot be made.
func (r *run) dial(ctx context.Context, l *line, node string) (conn transport.Conn, err error) {
	if node != "" && r.DialNode != nil {
		conn, err = r.DialNode(ctx, node)
	} else {
		conn, err = r.Dial(ctx)
	}
	if asked := l.cut.Swap(false); err != nil || !asked && l.conn.Load() != nil {
		r.outages.Add(1)
	}
	if err == nil {
		l.conn.Store(&conn)
	}
	return conn, err
}

// placeTravelling lines groups up on the region borders that the demo's road crosses.
func placeTravelling(ctx context.Context, b *bot) error {
	if err := b.visitTrunk(ctx); err != nil {
		return err
	}
	var gear []*protocol.Attach_Item
	for _, record := range travelGear() {
		items := b.itemsOf(record)
		if len(items) == 0 {
			return fmt.Errorf("the trunk gave no %s: use a --prefix whose characters have room", record)
		}
		gear = append(gear, &protocol.Attach_Item{Ref: items[0].Ref})
	}
	if _, err := b.await(ctx, b.AttachAll(false, gear...)); err != nil {
		return err
	}
	start := b.world().Start()
	b.home = gmath.Vec{X: float64((int(start.Cell().Region().X) + 1 + b.index/GroupSize) * regionTiles), Y: start.Pos.Y}
	return b.goTo(ctx, b.home.Add(gmath.Vec{X: b.between(-2, 2), Y: b.between(-1, 1)}))
}

func (b *bot) itemsOf(record string) []*protocol.Item {
	return slices.DeleteFunc(slices.Clone(b.Inventory()), func(i *protocol.Item) bool { return i.Record != record })
}

// traveller is a bot, and what it knows that it should have.
type traveller struct {
	*bot
	refs map[string]uint64
	// count is the last that it heard, when there had been so many outages.
	count   int
	outages int64
}

func travel(ctx context.Context, b *bot) {
	t := &traveller{bot: b, refs: map[string]uint64{}}
	for b.pause(ctx, 0) {
		t.inspect(ctx)
		for range 4 {
			t.cross(ctx)
		}
		switch b.dice.IntN(6) {
		case 0:
			t.logInAgain(ctx)
		case 1, 2, 3:
			t.hop(ctx)
		}
	}
}

// beyond returns the way to the other side of the border.
func (t *traveller) beyond() gmath.Vec {
	if t.look().Pos.X < t.home.X {
		return gmath.Vec{X: 1}
	}
	return gmath.Vec{X: -1}
}

func (t *traveller) cross(ctx context.Context) {
	way := t.beyond()
	t.head(way, motion.RunSpeed)
	for range 40 {
		if !t.pause(ctx, 50*time.Millisecond) || (t.look().Pos.X-t.home.X)*way.X > overshoot {
			t.Steer(motion.Intent{})
			return
		}
	}
	t.hop(ctx) // Something is in the way.
}

func (t *traveller) hop(ctx context.Context) {
	to := t.home.Add(t.beyond().Mulf(2)).Add(gmath.Vec{Y: t.between(-1, 1)})
	if t.do(ctx, t.Teleport(grid.Spot{Pos: to})); t.pause(ctx, 0) {
		t.look()
	}
}

func (t *traveller) logInAgain(ctx context.Context) {
	logins, l := t.Status().Logins, &t.lines[t.index]
	l.cut.Store(true)
	_ = (*l.conn.Load()).Close() // One that is broken already will do as well.
	_ = t.Await(ctx, func() bool { return t.Status().Logins > logins })
}

func (t *traveller) fault(format string, args ...any) {
	t.tally.attachmentFaults.Add(1)
	t.Log.Error("an attachment fault", "bot", t.name, "fault", fmt.Sprintf(format, args...))
}

// inspect uses the counter, and then checks all that the server has said so far.
func (t *traveller) inspect(ctx context.Context) {
	outages, asked := t.run.outages.Load(), time.Now()
	items := t.itemsOf(counter)
	if len(items) > 0 {
		_, err := t.await(ctx, t.Use(ref.Num(items[0].Ref)))
		if _, refused := errors.AsType[client.Refusal](err); refused {
			t.tally.actionsRefused.Add(1)
		}
		if err != nil {
			return
		}
		t.tally.actions.Add(1)
		t.checkCount(asked, outages)
	}
	logins, inventory := t.Status().Logins, len(t.Inventory())
	for _, record := range travelGear() {
		items := t.itemsOf(record)
		if status := t.Status(); status.Phase != client.Playing || status.Logins != logins {
			return
		}
		if len(items) == 1 && t.refs[record] == 0 {
			t.refs[record] = items[0].Ref
		}
		if len(items) != 1 || items[0].Point == "" || items[0].Ref != t.refs[record] {
			t.fault("its %s is lost or doubled: of %d items it has %v", record, inventory, items)
		}
	}
	t.checkOthers()
}

func (t *traveller) checkCount(asked time.Time, outages int64) {
	own := t.Status().Welcome.GetAvatar()
	for _, speech := range slices.Backward(t.Speeches()) {
		var count int
		if _, err := fmt.Sscanf(speech.Text, "Count: %d", &count); err != nil || speech.Ref != own || speech.Heard.Before(asked) {
			continue
		}
		least := t.count
		if t.run.outages.Load() != t.outages {
			least -= crashBeats
		}
		if count < least {
			t.fault("its count went back from %d to %d", t.count, count)
		}
		t.count, t.outages = count, outages
		return
	}
	t.fault("its %s did not answer", counter)
}

func (t *traveller) checkOthers() {
	for _, thing := range t.Things(nil) {
		guise := t.GuiseOf(thing.Ref)
		if thing.Record != assets.PlayerRecord || guise == nil {
			continue
		}
		var counters int
		for _, a := range guise.GetAttached() {
			if a.Record == counter {
				counters++
			}
			if appearance.IsHUD(a.Point) || counters > 1 {
				t.fault("it sees a HUD, or one %s too many, on %s", a.Record, thing.Name)
			}
		}
	}
}
