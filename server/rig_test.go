package server_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

var at = testworld.At

// Spots in reach of each other, on either side of a region border.
var west, east = at(-1, 5.5), at(1, 5.5)

var local = gate.Peer{Exempt: true}

// rig is a server and its clients, on the clock of a synctest bubble.
type rig struct {
	*testing.T
	config  server.Config
	running atomic.Pointer[server.Server]
	disk    testworld.Disk
	log     lockedBuffer
	clients []*client.Client
}

type lockedBuffer struct {
	mu sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Buffer.String()
}

// serve runs a test against a sandbox server. Options adjust its configuration.
func serve(t *testing.T, terrain testworld.Terrain, test func(*rig), options ...func(*server.Config)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t}
		r.config = server.Config{
			Content: terrain.Content(), Data: t.TempDir(), Sandbox: true, Settings: world.Settings{IdleLife: time.Second},
			BeforeCommit: r.disk.BeforeCommit, Log: slog.New(slog.NewTextHandler(&r.log, nil)),
		}
		for _, option := range options {
			option(&r.config)
		}
		r.start()
		defer func() {
			for _, c := range r.clients {
				if faults := c.Status().Faults; faults > 0 {
					t.Errorf("a client could not read %d frames", faults)
				}
				c.Close()
			}
			r.disk.Full.Store(false)
			r.ok(r.server().Close())
			time.Sleep(time.Minute) // Lets lagging connections drain.
		}()
		test(r)
	})
}

func withSystem(system func(*world.Region)) func(*server.Config) {
	return func(c *server.Config) {
		start := func(r *world.Region) world.System { return func() { system(r) } }
		c.Extensions = append(c.Extensions, systems.Extension{Systems: []func(*world.Region) world.System{start}})
	}
}

func strict(c *server.Config) { c.Sandbox = false }

func (r *rig) server() *server.Server { return r.running.Load() }

func (r *rig) start() {
	s, err := server.Start(r.config)
	r.ok(err)
	r.running.Store(s)
}

func (r *rig) restart() {
	r.ok(r.server().Close())
	r.start()
}

func (r *rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatalf("unexpected error: %v", err)
	}
}

func equal[T comparable](r *rig, what string, got, want T) {
	r.Helper()
	if got != want {
		r.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (r *rig) says(err error, want string) {
	r.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		r.Fatalf("got %v, want an error that says %q", err, want)
	}
}

func (r *rig) wait(ticks tick.Tick) {
	synctest.Sleep(ticks.Duration())
}

func (r *rig) until(what string, done func() bool) {
	r.Helper()
	for range 1200 {
		if done() {
			return
		}
		r.wait(1)
	}
	r.Fatalf("never came true: %s", what)
}

func (r *rig) dial(peer gate.Peer) transport.Conn {
	near, far := transport.Pipe()
	go r.server().Serve(far, peer)
	return near
}

func token(device string) []byte {
	sum := sha256.Sum256([]byte(device))
	return sum[:]
}

// connect starts a client. Unless config says otherwise it is on loopback, on the
// device that its name belongs to.
func (r *rig) connect(config client.Config) *client.Client {
	if config.Dial == nil {
		config.Dial = r.from(local)
	}
	if config.Token == nil {
		config.Token = token(config.Name)
	}
	c := client.Connect(context.Background(), config)
	r.clients = append(r.clients, c)
	return c
}

func (r *rig) from(peer gate.Peer) func(context.Context) (transport.Conn, error) {
	return func(context.Context) (transport.Conn, error) { return r.dial(peer), nil }
}

func (r *rig) lagging(delay, jitter time.Duration) func(context.Context) (transport.Conn, error) {
	return func(context.Context) (transport.Conn, error) {
		return testworld.Lag(r.dial(local), delay, jitter, 1), nil
	}
}

func (r *rig) try(config client.Config) (*client.Client, error) {
	c := r.connect(config)
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return c, c.AwaitPlaying(ctx)
}

func (r *rig) joinWith(config client.Config) *client.Client {
	r.Helper()
	c, err := r.try(config)
	r.ok(err)
	return c
}

func (r *rig) join(name string) *client.Client {
	r.Helper()
	return r.joinWith(client.Config{Name: name})
}

func (r *rig) joinAt(name string, spot grid.Spot) *client.Client {
	r.Helper()
	c := r.join(name)
	r.teleport(c, spot)
	return c
}

func (r *rig) teleport(c *client.Client, spot grid.Spot) {
	r.Helper()
	r.do(c.Teleport(spot))
	r.ok(c.AwaitPlaying(r.Context()))
	r.wait(5)
}

func (r *rig) outcome(p client.Pending) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_, err := p.Wait(ctx)
	return err
}

func (r *rig) do(p client.Pending) *protocol.Result {
	r.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	result, err := p.Wait(ctx)
	r.ok(err)
	r.wait(5) // For feeds to be shown.
	return result
}

// truth returns where the server has a player.
func (r *rig) truth(c *client.Client) (spot grid.Spot) {
	num := avatar(c)
	r.ok(r.server().Do(func(w *world.World) {
		v, _ := w.Viewer(num)
		spot = v.Spot
	}))
	return spot
}

func (r *rig) saved(q store.Query) (found []store.Match) {
	reader, err := store.OpenReader(r.config.Data)
	r.ok(err)
	defer reader.Close()
	for m, err := range reader.Find(r.Context(), q) {
		r.ok(err)
		found = append(found, m)
	}
	return found
}

func avatar(c *client.Client) ref.Num { return ref.Num(c.Status().Welcome.Avatar) }

func sees(c *client.Client, record string) []client.Thing {
	return slices.DeleteFunc(c.Things(nil), func(t client.Thing) bool { return t.Record != record })
}

func (r *rig) seen(c *client.Client, record string) client.Thing {
	r.Helper()
	things := sees(c, record)
	equal(r, "number of "+record+" in sight", len(things), 1)
	return things[0]
}

// among returns the first item of a record, and how many there are in all.
func among(items []*protocol.Item, record string) (first ref.Num, total int) {
	for _, item := range slices.Backward(items) {
		if item.Record == record {
			first, total = ref.Num(item.Ref), total+int(item.Count)
		}
	}
	return first, total
}

func item(c *client.Client, record string) ref.Num {
	first, _ := among(c.Inventory(), record)
	return first
}

func holds(c *client.Client, record string) int {
	_, total := among(c.Inventory(), record)
	return total
}

func heading(x, y, speed float64) motion.Intent {
	return motion.Intent{Velocity: motion.Toward(gmath.Vec{X: x, Y: y}, speed), Fly: speed > motion.RunSpeed}
}

func spawn(id string, count int, spot grid.Spot, contents ...assets.Spawn) assets.Spawn {
	return assets.Spawn{Record: id, Count: count, Pos: spot.Pos, Contents: contents}
}

// wire is a connection that a test speaks the protocol on by hand.
type wire struct {
	transport.Conn
	r *rig
}

func (r *rig) wire(name string) wire {
	w := wire{r.dial(local), r}
	w.greet(name)
	return w
}

func (w wire) greet(name string) {
	w.send(&protocol.Request{Kind: &protocol.Request_Hello{Hello: &protocol.Hello{Version: protocol.Version, Name: name, Token: token(name)}}})
}

func (w wire) send(request *protocol.Request) {
	message, err := request.MarshalVT()
	w.r.ok(err)
	_ = w.Write(message)
}

func (w wire) intend(intent *protocol.Intent) {
	w.send(&protocol.Request{Kind: &protocol.Request_Intent{Intent: intent}})
}

// next reads up to the first note that matches, or returns nil at the end.
func (w wire) next(matches func(*protocol.Note) bool) *protocol.Note {
	for {
		message, err := w.Read()
		if err != nil {
			return nil
		}
		var frame protocol.Frame
		w.r.ok(frame.UnmarshalVT(message))
		if i := slices.IndexFunc(frame.Notes, matches); i >= 0 {
			return frame.Notes[i]
		}
	}
}

func (w wire) arrive() { w.next(func(n *protocol.Note) bool { return n.GetArrival() != nil }) }

func (w wire) refusal() error {
	if note := w.next(func(n *protocol.Note) bool { return n.GetRefusal() != nil }); note != nil {
		return client.Refusal(note.GetRefusal().Reason)
	}
	return nil
}
