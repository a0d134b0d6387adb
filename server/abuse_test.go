package server_test

import (
	"context"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

func TestCheatingIntentsEndTheConnection(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		for why, intent := range map[string]*protocol.Intent{
			"faster than anyone": {X: 200, Y: 200},
			"faster":             {X: math.MinInt32},
			"flying needs":       {X: 1, Fly: true},
		} {
			w := r.wire("Mal")
			w.arrive()
			w.intend(intent)
			r.says(w.refusal(), why)
		}
	}, strict)
}

func TestAFloodOfIntentsGainsNoSpeedAndPassesNoWall(t *testing.T) {
	serve(t, testworld.Terrain{Solid: func(x, _ int) bool { return x == 30 }}, func(r *rig) {
		bob, w := r.join("Bob"), r.wire("Mal")
		w.arrive()
		go w.refusal() //nolint:errcheck // It only keeps the connection drained.
		var sent atomic.Int64
		go func() {
			for i := range int64(2000) {
				w.intend(&protocol.Intent{Tick: -i * i * i, X: 250, Arrival: 1})
				sent.Add(1)
			}
		}()
		r.wait(20)
		equal(r, "no faster than a run", r.seen(bob, "player").Pos.X <= 16.5+motion.RunSpeed, true)
		r.wait(80)
		equal(r, "at the wall", r.seen(bob, "player").Pos, motion.Snap(at(29.7, 16.5).Pos))
		// Beyond the allowance, only the pipe's own buffer has been filled.
		equal(r, "read at the stated rate", sent.Load() <= protocol.RequestBurst+5*protocol.RequestsPerSecond+70, true)
	})
}

// stuck is a server's end of a connection that can stop reading and writing.
type stuck struct {
	transport.Conn
	frozen, broken *atomic.Bool
	thaw           context.Context
	hangUp         context.CancelFunc
}

func (s stuck) Read() ([]byte, error) {
	message, err := s.Conn.Read()
	if s.broken.Load() {
		panic("a fault in the transport")
	}
	if s.frozen.Load() {
		<-s.thaw.Done()
	}
	return message, err
}

func (s stuck) Close() error {
	s.hangUp()
	return s.Conn.Close()
}

func (r *rig) stuckWire(name string) (wire, stuck) {
	near, far := transport.Pipe()
	s := stuck{Conn: far, frozen: new(atomic.Bool), broken: new(atomic.Bool)}
	s.thaw, s.hangUp = context.WithCancel(context.Background())
	go r.server().Serve(s, local)
	w := wire{near, r}
	w.greet(name)
	w.arrive()
	return w, s
}

func TestAStalledConnectionDelaysNobody(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		var slowest atomic.Int64
		effect := func(d time.Duration) { slowest.Store(max(slowest.Load(), int64(d))) }
		others := []*client.Client{
			r.joinWith(client.Config{Name: "Ann", OnEffect: effect}), r.joinWith(client.Config{Name: "Bob", OnEffect: effect}),
		}
		w, s := r.stuckWire("Mal")
		s.frozen.Store(true)
		go func() {
			for range 100 {
				w.intend(&protocol.Intent{X: 64, Arrival: 1})
			}
		}()
		for i := range 100 {
			for _, c := range others {
				c.Steer(heading(float64(i%2*2-1), 0, motion.WalkSpeed))
			}
			r.wait(3)
		}
		if d := time.Duration(slowest.Load()); d == 0 || d > 2*tick.Length {
			r.Errorf("the slowest move took %v", d)
		}
		r.until("the stalled one is dropped", func() bool { return r.server().Status().Players == 2 })
	})
}

func TestAClientThatNeverReadsIsDropped(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann := r.joinWith(client.Config{Name: "Ann", Dial: r.server().DialSolo})
		w := r.wire("Mal")
		w.arrive()
		began := time.Now()
		for r.server().Status().Players == 2 {
			for range 20 {
				ann.Say(strings.Repeat("é", protocol.MaxChat), false)
			}
			w.send(&protocol.Request{Kind: &protocol.Request_Ping{Ping: &protocol.Ping{}}})
			r.wait(1)
		}
		equal(r, "dropped for its backlog, not for silence", time.Since(began) < protocol.Silence, true)
		equal(r, "Ann's logins", ann.Status().Logins, 1)
	})
}

func TestSilentAndGarbledConnectionsEnd(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		began := time.Now()
		r.ok(wire{r.dial(local), r}.refusal())
		equal(r, "time to log in", time.Since(began), 10*time.Second)

		for why, message := range map[string][]byte{
			"not a Farfield request": []byte("GET / HTTP/1.1"),
			"starts with one hello":  {},
			"not a Farfield":         protowire.AppendBytes(protowire.AppendTag(nil, 99, protowire.BytesType), make([]byte, protocol.MaxRequestBytes)),
		} {
			w := wire{r.dial(local), r}
			r.ok(w.Write(message))
			r.says(w.refusal(), why)
		}
		r.wait(2)
		equal(r, "connections", r.server().Status().Connections, 0)
	})
}

func TestAPanicInOneConnectionSparesTheRest(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann := r.join("Ann")
		w, s := r.stuckWire("Mal")
		s.broken.Store(true)
		w.intend(&protocol.Intent{})
		r.says(w.refusal(), "had a fault")
		r.do(ann.Say("still here", false))
		equal(r, "players", r.server().Status().Players, 1)
	})
}

func TestAPanicInOneRegionSparesTheRestAndItsPlayersReturn(t *testing.T) {
	var explode atomic.Bool
	faulty := func(r *world.Region) {
		if r.ID() == east.Cell().Region() && explode.CompareAndSwap(true, false) {
			panic("a fault in a system")
		}
	}
	serve(t, testworld.Terrain{Kit: []assets.Spawn{spawn("gem", 5, east)}}, func(r *rig) {
		ann, bob := r.joinAt("Ann", east), r.joinAt("Bob", west)
		explode.Store(true)
		r.says(r.outcome(ann.Move(item(ann, "gem"), 2, 0)), "lost")
		r.until("she is back", func() bool { return ann.Status().Logins == 2 && len(sees(bob, "player")) == 1 })
		equal(r, "gems", [2]int{holds(ann, "gem"), len(sees(bob, "gem"))}, [2]int{5, 0})
		equal(r, "Bob's logins", bob.Status().Logins, 1)
	}, withSystem(faulty))
}

// FuzzRequests feeds a logged-in connection any messages. Nothing may panic, and
// no marble may appear or vanish.
func FuzzRequests(f *testing.F) {
	chest := uint64(ref.First(east.Cell()))
	var all []byte
	for _, action := range []*protocol.Action{
		{Kind: &protocol.Action_Use{Use: &protocol.Use{Target: chest}}},
		{Kind: &protocol.Action_Split{Split: &protocol.Split{Item: 5, Count: 3}}},
		{Kind: &protocol.Action_Move{Move: &protocol.Move{Item: 5, Count: 2, To: chest}}},
		{Kind: &protocol.Action_Move{Move: &protocol.Move{Item: 6, To: 1}}},
		{Kind: &protocol.Action_Rename{Rename: &protocol.Rename{Target: chest + 1, Name: "Pip"}}},
		{Kind: &protocol.Action_Teleport{Teleport: &protocol.Teleport{X: -1, Y: 3}}},
		{Kind: &protocol.Action_Teleport{Teleport: &protocol.Teleport{Space: uint64(testworld.Room()), Entrance: true}}},
		{Kind: &protocol.Action_Say{Say: &protocol.Say{Text: "hello", Global: true}}},
		{Kind: &protocol.Action_Observe{Observe: &protocol.Observe{On: true}}},
		{},
	} {
		message, _ := (&protocol.Request{Kind: &protocol.Request_Action{Action: action}}).MarshalVT()
		f.Add(protowire.AppendBytes(nil, message))
		all = protowire.AppendBytes(all, message)
	}
	intent, _ := (&protocol.Request{Kind: &protocol.Request_Intent{Intent: &protocol.Intent{X: -1000, Fly: true, Arrival: 1}}}).MarshalVT()
	f.Add(all)
	f.Add(append(protowire.AppendBytes(nil, intent), all...))

	terrain := testworld.Terrain{
		Outside: []assets.Spawn{spawn("chest", 1, at(17.5, 16.5)), spawn("hen", 1, at(16, 16))},
		Kit:     []assets.Spawn{spawn("marble", 10, east), {Record: "bag"}},
	}
	f.Fuzz(func(t *testing.T, messages []byte) {
		serve(t, terrain, func(r *rig) {
			bob, w := r.join("Bob"), r.wire("Mal")
			w.arrive()
			go w.refusal() //nolint:errcheck // It only keeps the connection drained.
			for message, n := protowire.ConsumeBytes(messages); n > 0; message, n = protowire.ConsumeBytes(messages) {
				_ = w.Write(message)
				messages = messages[n:]
				r.wait(tick.Tick(len(message) % 2))
			}
			r.wait(10)
			var marbles int
			for _, m := range r.saved(store.Query{Record: "marble"}) {
				marbles += m.Count
			}
			equal(r, "marbles", marbles, 20)
			equal(r, "Bob keeps his", holds(bob, "marble") >= 10, true)
			equal(r, "log", strings.Contains(r.log.String(), "ERROR"), false)
		})
	})
}
