//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

// person is a client that a test plays.
type person struct {
	*client.Client
	t testing.TB
}

func (f *fleet) connect(m *member, config client.Config) person {
	f.t.Helper()
	wardrobe, err := appearance.Load(demo.Content().FS)
	if err != nil {
		f.t.Fatal(err)
	}
	config.Dial, config.DialNode, config.Wardrobe = m.address.Dial, m.address.DialNode, wardrobe
	if config.Token == nil {
		config.Token = bytes.Repeat([]byte{1}, protocol.MinTokenBytes)
	}
	p := person{client.Connect(context.Background(), config), f.t}
	f.t.Cleanup(p.Close)
	return p
}

func (f *fleet) join(m *member, name string) person {
	f.t.Helper()
	p := f.connect(m, client.Config{Name: name})
	p.await("plays", p.playing)
	return p
}

func (p person) playing() bool { return p.Status().Phase == client.Playing }

func (p person) ref() ref.Num { return ref.Num(p.Status().Welcome.Avatar) }

func (p person) await(what string, done func() bool) {
	p.t.Helper()
	eventually(p.t, func() error {
		if done() {
			return nil
		}
		return fmt.Errorf("never came true: %s; the client has %+v", what, p.Status())
	})
}

func (p person) try(action client.Pending) (*protocol.Result, error) {
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	return action.Wait(ctx)
}

func (p person) do(action client.Pending) *protocol.Result {
	p.t.Helper()
	result, err := p.try(action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func (p person) goTo(pos gmath.Vec) {
	p.t.Helper()
	p.do(p.Teleport(grid.Spot{Pos: pos}))
	p.await("arrives", func() bool { return p.playing() && p.Avatar().Pos.DistanceTo(pos) < 1 })
}

func (p person) sees(other person) bool {
	return slices.ContainsFunc(p.Things(nil), func(t client.Thing) bool {
		return t.Ref == other.ref() && t.Pos.DistanceTo(other.Avatar().Pos) < 0.1 && t.Guise != nil && t.Guise.Body != nil
	})
}

func (p person) hears(text string) {
	p.t.Helper()
	p.await("hears "+text, func() bool {
		return slices.ContainsFunc(p.Chat(), func(line client.Line) bool { return line.Text == text })
	})
}

func (p person) marbles() ref.Num {
	items := p.Inventory()
	return ref.Num(items[slices.IndexFunc(items, func(item *protocol.Item) bool { return item.Record == "marble" })].Ref)
}

func TestANodeWaitsForItsServices(t *testing.T) {
	f := newFleet(t)
	f.postgres.Stop()
	f.nats.Stop()
	var late sync.WaitGroup
	defer late.Wait()
	late.Go(func() {
		time.Sleep(startEvery)
		if err := f.postgres.Resume(); err != nil {
			t.Error(err)
		}
		time.Sleep(2 * startEvery)
		f.nats.Resume()
	})
	f.join(f.add(false, "--flat"), "Ann")
}

func TestNodesServeOneWorld(t *testing.T) {
	f := newFleet(t)
	one, two, three := f.add(false, "--flat", "--guests"), f.add(false, "--flat", "--guests"), f.add(false, "--flat", "--guests")
	f.whole()
	// Each is first on their side of a border, and then they meet at it.
	const border = 10 * grid.RegionCells * grid.CellTiles
	ann, bob := f.join(one, "Ann"), f.join(two, "Bob")
	ann.goTo(gmath.Vec{X: border - 200, Y: 200})
	bob.goTo(gmath.Vec{X: border + 200, Y: 200})
	ann.goTo(gmath.Vec{X: border - 0.75, Y: 200})
	bob.goTo(gmath.Vec{X: border + 0.75, Y: 200})
	eventually(t, func() error {
		owners, err := three.owners()
		if err == nil && (owners[[2]int{9, 0}] != one.name() || owners[[2]int{10, 0}] != two.name()) {
			err = fmt.Errorf("the regions are not on their players' nodes: %v", owners)
		}
		return err
	})

	// They see, hear and trade with each other.
	ann.await("sees Bob", func() bool { return ann.sees(bob) })
	bob.await("sees Ann", func() bool { return bob.sees(ann) })
	ann.do(ann.Say("near", false))
	bob.hears("near")
	ann.do(ann.Move(ann.marbles(), 4, bob.ref()))
	bob.await("has the gift", func() bool { return bob.Holds("marble") == 14 && ann.Holds("marble") == 6 })
	// A visitor's bakes are in no save.
	guest := f.connect(three, client.Config{Name: "Cy", Guest: true})
	guest.await("plays", guest.playing)
	code := bob.do(bob.NewCode()).Code // It takes a tick to reach the others, ahead of what he says next.
	bob.do(bob.Say("far", true))
	guest.hears("far")
	guest.goTo(gmath.Vec{X: border + 3, Y: 200})
	ann.await("sees the guest", func() bool { return ann.sees(guest) })
	if names := ann.do(ann.Who()).Names; len(names) != 3 {
		t.Errorf("online are %v", names)
	}

	// Ann walks over, and is heard from there.
	ann.Steer(motion.Intent{Velocity: motion.Toward(gmath.Vec{X: 1}, motion.WalkSpeed)})
	ann.await("crosses", func() bool { return ann.Avatar().Pos.X > border+4 })
	ann.Steer(motion.Intent{})
	bob.await("sees her stop", func() bool { return bob.sees(ann) })
	ann.do(ann.Say("over", false))
	guest.hears("over")
	headless(t, "teleport", "Ann", fmt.Sprintf("%d,200", border+8), "--data", one.data)
	headless(t, "teleport", "Ann", "Cy", "--data", one.data)
	ann.await("is with the guest", func() bool { return ann.Avatar().Pos.DistanceTo(guest.Avatar().Pos) < 0.5 })

	// An operator's word on one node holds on the others.
	if list := string(headless(t, "list", "--data", one.data)); !strings.Contains(list, "on "+two.name()) {
		t.Errorf("the list has no player of another node:\n%s", list)
	}
	if status := string(headless(t, "status", "--data", one.data)); !strings.Contains(status, two.name()) {
		t.Errorf("the status does not say where another node is:\n%s", status)
	}
	headless(t, "kick", "Cy", "--data", one.data)
	guest.await("is sent off", func() bool { return guest.Status().Phase == client.Ended })

	// A code from one node works on another, and that login turns the first out.
	moved := f.connect(three, client.Config{Name: "Bob", Token: bytes.Repeat([]byte{2}, protocol.MinTokenBytes), Code: code})
	bob.await("is replaced", func() bool { return bob.Status().Reason == world.ErrReplaced.Error() })
	moved.await("has his things", func() bool { return moved.playing() && moved.Holds("marble") == 14 })

	// Without NATS they are told, and nothing is confirmed. Nobody has to log in again.
	f.nats.Stop()
	moved.await("is told", func() bool { return moved.Status().Notice == world.ErrCannotSave.Error() })
	f.nats.Resume()
	moved.await("plays on", func() bool { return moved.Status().Notice == "" })
	f.whole()
	eventually(t, func() error {
		_, err := moved.try(moved.Split(moved.marbles(), 1))
		return err
	})
	if logins := moved.Status().Logins; logins != 1 {
		t.Errorf("the outage cost %d logins", logins-1)
	}

	// A node that is stopped hands over its regions and its players.
	if err := errors.Join(one.Process.Signal(syscall.SIGTERM), one.Wait()); err != nil {
		t.Fatal(err)
	}
	ann.await("is back", func() bool { return ann.Status().Logins > 1 && ann.playing() && ann.sees(moved) })
	ann.goTo(gmath.Vec{X: border - 5, Y: 200})

	other := t.TempDir() + "/game"
	headless(t, "content", "new", other)
	for word, flag := range map[string]string{"settings": "--radius=2", "content": "--content=" + other} {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		said, err := exec.CommandContext(ctx, "headless", append(one.flags, flag, "--data", t.TempDir(), "--admin=off")...).CombinedOutput()
		if cancel(); err == nil || !strings.Contains(string(said), "differs from those that are running in its "+word) {
			t.Errorf("with %s a node said: %s", flag, said)
		}
	}
}
