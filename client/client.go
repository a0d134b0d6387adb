// Package client is a player's view of the world: the connection, the cells in
// sight, and the prediction of the player's own movement. It draws nothing, so
// bots and tests use it as the game does.
package client

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// Config says where and as whom to play.
type Config struct {
	// Dial opens a connection. It is called again whenever one is lost, unless
	// its error has a method Permanent that returns true.
	Dial func(context.Context) (transport.Conn, error)
	// DialNode, if set, connects to another server of the same world, when that is a
	// cluster and a connection has failed.
	DialNode func(ctx context.Context, address string) (transport.Conn, error)
	Name     string
	// Token proves the name. The first login with a name claims it.
	Token []byte
	// Invitation is the secret in the server's join address, if it has one.
	Invitation string
	// Code brings a character from another device.
	Code string
	// Guest joins as a visitor, who needs no token and is never saved.
	Guest bool
	// Costume, if set, is how the character looks should this client make it.
	Costume *assets.Costume
	// Wardrobe is the content's art for avatars. A client without it neither bakes
	// nor fetches how others look.
	Wardrobe *appearance.Library
	// OnEffect, if set, is given the time from sending each intent until the
	// server's frame shows it applied. It must not call the client.
	OnEffect func(time.Duration)
}

// Phase is how far a client is from playing.
type Phase int

const (
	// Connecting covers dialling, logging in and waiting to try again.
	Connecting Phase = iota
	// Arriving waits for the ground around the avatar.
	Arriving
	// Playing is the only phase in which the avatar moves.
	Playing
	// Ended is final: the server refused for good, or Close was called.
	Ended
)

// Status is the state of the connection.
type Status struct {
	Phase Phase
	// Reason is why the last attempt to connect failed, or why the client ended.
	Reason string
	// Refused says that Reason came from the server.
	Refused bool
	// Notice is why the server is holding players back, if it is.
	Notice string
	// Welcome is nil until the first login. It must not be changed.
	Welcome *protocol.Welcome
	// SpaceName and Bounds describe the space that the avatar is in.
	SpaceName string
	Bounds    grid.Area
	Counts
}

// Counts are totals since [Connect].
type Counts struct {
	Logins                        int
	Arrivals                      int
	FramesReceived, BytesReceived int64
	// Corrections counts the times that the server contradicted prediction.
	Corrections int
	// MissingGround counts the times that the server had the avatar in a cell
	// which it had not sent.
	MissingGround int
	// Bakes counts the slots that the client has baked, and BlobsFetched the bakes
	// and textures that it has been sent.
	Bakes, BlobsFetched int
	// StrayHuds counts the HUDs that came for an item which the player does not have.
	StrayHuds int
	// Faults counts the connections dropped for a frame that made no sense.
	Faults int
}

// Client plays one character. Its methods are safe for concurrent use.
type Client struct {
	config  Config
	id      uint64
	started time.Time
	cancel  context.CancelFunc
	done    chan struct{}
	blobs   *blob.Cache
	route   route

	mu       sync.Mutex
	status   Status
	changed  chan struct{}
	link     *link // nil between connections
	clock    clock
	view     view
	self     predictor
	actions  actions
	private  private
	guises   guises
	wardrobe wardrobe
	scripted scripted
	// library is the offered art, if that suits the server's content.
	library *appearance.Library
	offered offeredArt
	// pieces is the answer that Download has yet to take.
	pieces *protocol.Pieces
}

// Connect starts a client. It logs in in the background, and again whenever the
// connection is lost, until ctx ends or the server refuses it for good.
func Connect(ctx context.Context, config Config) *Client {
	ctx, cancel := context.WithCancel(ctx)
	c := &Client{
		config: config, id: rand.Uint64(), started: time.Now(), cancel: cancel, done: make(chan struct{}),
		blobs: blob.NewCache(blobCacheBytes), view: newView(), guises: newGuises(),
		library: config.Wardrobe, offered: offeredArt{library: config.Wardrobe},
	}
	go c.stayConnected(ctx)
	return c
}

// Close logs out, and returns when the client has stopped.
func (c *Client) Close() {
	c.cancel()
	<-c.done
}

// Status returns the state of the connection.
func (c *Client) Status() Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.status
}

// Await waits until ready reports true. It asks at once, and again after each
// frame and each change of phase.
func (c *Client) Await(ctx context.Context, ready func() bool) error {
	for {
		c.mu.Lock()
		if c.changed == nil {
			c.changed = make(chan struct{})
		}
		changed, status := c.changed, c.status
		c.mu.Unlock()
		if ready() {
			return nil
		}
		if status.Phase == Ended {
			return Refusal(status.Reason)
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// AwaitPlaying waits until the avatar can move.
func (c *Client) AwaitPlaying(ctx context.Context) error {
	return c.Await(ctx, func() bool { return c.Status().Phase == Playing })
}

// Refusal is the server's reason for saying no.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func (c *Client) wakeWaiters() {
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

func (c *Client) avatar() ref.Num { return ref.Num(c.status.Welcome.GetAvatar()) }

func (c *Client) now() time.Duration { return time.Since(c.started) }
