package server

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// helloTime is how long a connection has to say who it is.
	helloTime = 10 * time.Second
	// partingTime is how long a refusal may take to send.
	partingTime = time.Second
)

// final marks a refusal that trying again will not cure.
type final struct{ error }

func (f final) Unwrap() error { return f.error }

func finalf(format string, args ...any) error { return final{fmt.Errorf(format, args...)} }

// connection is one client. A goroutine of its own reads it.
type connection struct {
	// Sending frames reads only these, so they share cache lines.
	server *Server
	unsent unsent
	out    outbox

	conn transport.Conn
	peer gate.Peer
	solo bool

	// These are set by logging in, and not changed after.
	avatar          ref.Num
	client          uint64
	name, key       string
	operator, guest bool

	// costly limits the actions that make work for others, or a large answer.
	costly *rate.Limiter
	// shouts limits global chat further.
	shouts *rate.Limiter
	// complaints limits reports of missing bakes, each of which may cause a bake.
	complaints           *rate.Limiter
	searching            sync.Mutex
	inspecting, fetching atomic.Bool
	downloading          atomic.Bool

	// unanswered has, in a cluster, when each action went to the world. It belongs to the
	// goroutine that ticks.
	unanswered map[uint32]tick.Tick
}

func newConnection(s *Server, conn transport.Conn, peer gate.Peer) *connection {
	c := &connection{
		server: s, conn: conn, peer: peer,
		costly: rate.NewLimiter(costlyPerSecond, costlyBurst), shouts: rate.NewLimiter(rate.Every(shoutEvery), shoutBurst),
		complaints: rate.NewLimiter(costlyBurst, protocol.MaxInspect),
	}
	c.out.init(conn, func(write func()) { s.contain(c, write) })
	return c
}

func (s *Server) serve(c *connection) {
	s.mu.Lock()
	closing := s.ctx.Err() != nil
	if !closing {
		s.open[c] = struct{}{}
		s.serving.Add(1)
	}
	s.mu.Unlock()
	if closing {
		c.refuse(world.ErrClosed)
		<-c.out.ended
		return
	}
	defer func() {
		s.mu.Lock()
		delete(s.open, c)
		s.mu.Unlock()
		s.serving.Done()
	}()

	s.contain(c, func() { c.refuse(c.converse()) })
	s.post(c, c.leave)
	<-c.out.ended
}

// converse reads until the connection ends. It returns what to tell the client.
func (c *connection) converse() error {
	deadline := time.AfterFunc(helloTime, c.out.abort)
	defer deadline.Stop()
	pace := rate.NewLimiter(protocol.RequestsPerSecond, protocol.RequestBurst)
	for greeted := false; ; greeted = true {
		message, err := c.conn.Read()
		if err != nil {
			c.out.abort()
			return err
		}
		deadline.Reset(protocol.Silence)
		var request protocol.Request
		if len(message) > protocol.MaxRequestBytes || request.UnmarshalVT(message) != nil {
			return finalf("that is not a Farfield request")
		}
		if hello := request.GetHello(); greeted == (hello != nil) {
			return finalf("a connection starts with one hello")
		} else if !greeted {
			err = c.logIn(hello)
		} else {
			err = c.handle(&request)
		}
		if err != nil {
			return err
		}
		// Not reading pushes back on a client that is too fast, at no cost to others.
		if !c.solo {
			time.Sleep(pace.ReserveN(time.Now(), 1+len(message)/protocol.RequestUnit).Delay())
		}
	}
}

// send queues a note in a frame of its own. Any goroutine may call it.
func (c *connection) send(note *protocol.Note) { c.out.push(appendNote(nil, note)) }

// refuse ends the connection with a reason. Any goroutine may call it.
func (c *connection) refuse(why error) {
	_, isFinal := errors.AsType[final](why)
	refusal := &protocol.Refusal{Reason: why.Error(), Retry: !isFinal && !errors.Is(why, world.ErrReplaced)}
	c.out.finish(appendNote(nil, &protocol.Note{Kind: &protocol.Note_Refusal{Refusal: refusal}}))
}
