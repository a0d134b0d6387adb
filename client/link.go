package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
)

const (
	firstRetry = 100 * time.Millisecond
	lastRetry  = 2 * time.Second
	sendQueue  = 256
)

// ErrDisconnected means that there was no connection, or that it was lost before
// an answer came. An action that gets it may or may not have happened.
var ErrDisconnected = errors.New("the connection to the server was lost")

var errFault = errors.New("the server sent something that this client cannot read")

// dismissal is a server's refusal of the connection.
type dismissal struct{ *protocol.Refusal }

func (d dismissal) Error() string   { return d.Reason }
func (d dismissal) Permanent() bool { return !d.Retry }

// link is one connection. Its own goroutine writes, so that a stalled network
// never holds up a caller that is drawing frames.
type link struct {
	conn     transport.Conn
	requests chan *protocol.Request
	// hurry asks for a few quick pings.
	hurry chan struct{}
}

func (l *link) send(r *protocol.Request) {
	select {
	case l.requests <- r:
	default:
		_ = l.conn.Close() // Too far behind to be of use; the reader reports it.
	}
}

func (l *link) hurryPings() {
	select {
	case l.hurry <- struct{}{}:
	default:
	}
}

func (c *Client) stayConnected(ctx context.Context) {
	defer close(c.done)
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		logins := c.Status().Logins
		err := c.converse(ctx)
		var final interface{ Permanent() bool }
		ended := ctx.Err() != nil || errors.As(err, &final) && final.Permanent()
		c.disconnected(err, ended)
		if ended {
			return
		}
		loggedIn := c.Status().Logins > logins
		if c.route.moveOn(loggedIn, err); loggedIn {
			wait = firstRetry
		}
		// The random part keeps a crowd from returning all at once.
		select {
		case <-time.After(wait/2 + rand.N(wait)):
		case <-ctx.Done():
			c.disconnected(err, true)
			return
		}
	}
}

// converse runs one connection, and returns why it ended.
func (c *Client) converse(ctx context.Context) error {
	dialCtx, cancelDial := context.WithTimeout(ctx, protocol.Silence)
	conn, err := c.dial(dialCtx)
	cancelDial()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	hangUp := func() { _ = conn.Close() }
	context.AfterFunc(ctx, hangUp)
	silence := time.AfterFunc(protocol.Silence, hangUp)
	var writer sync.WaitGroup
	defer func() {
		silence.Stop()
		cancel()
		hangUp()
		writer.Wait()
	}()

	l := &link{conn, make(chan *protocol.Request, sendQueue), make(chan struct{}, 1)}
	l.send(&protocol.Request{Kind: &protocol.Request_Hello{Hello: &protocol.Hello{
		Version: protocol.Version, Name: c.config.Name, Token: c.config.Token,
		Invitation: c.config.Invitation, Code: c.config.Code, Guest: c.config.Guest,
		Client: c.id, Resuming: c.Status().Logins > 0, Costume: protocol.NewCostume(c.config.Costume),
	}}})
	writer.Go(func() { c.write(ctx, l) })
	for {
		message, err := conn.Read()
		if err != nil {
			return ErrDisconnected
		}
		silence.Reset(protocol.Silence)
		if err := c.receive(l, message); err != nil {
			if _, refused := errors.AsType[dismissal](err); !refused {
				err = fmt.Errorf("%w: %w", errFault, err)
			}
			return err
		}
	}
}

// write sends requests and pings. A failed write is left for the reader to notice,
// because the server's reason for hanging up may still be on its way.
func (c *Client) write(ctx context.Context, l *link) {
	var batch transport.Batch
	pings := newPinger()
	defer pings.timer.Stop()
	for {
		ping := true
		select {
		case r := <-l.requests:
			addRequest(&batch, r)
			ping = r.GetIntent() != nil && pings.nearlyDue(c.now())
		case <-l.hurry:
			pings.hurry()
			continue
		case <-pings.timer.C:
		case <-ctx.Done():
			return
		}
		if ping {
			addRequest(&batch, pings.next(c.now()))
		}
		if batch.Send(l.conn) != nil {
			return
		}
	}
}

func addRequest(batch *transport.Batch, r *protocol.Request) {
	start, size := len(batch.Data), r.SizeVT()
	batch.Data = slices.Grow(batch.Data, size)[:start+size]
	_, _ = r.MarshalToSizedBufferVT(batch.Data[start:]) // Generated encoders return no errors of their own.
	batch.End()
}

func (c *Client) disconnected(err error, ended bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.link, c.clock = nil, clock{}
	c.status.Phase, c.status.Reason, c.status.Notice = Connecting, err.Error(), ""
	_, c.status.Refused = errors.AsType[dismissal](err)
	if ended {
		c.status.Phase = Ended
	}
	if errors.Is(err, errFault) {
		c.status.Faults++
	}
	c.actions.abandon()
	c.wakeWaiters()
}
