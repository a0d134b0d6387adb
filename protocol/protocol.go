// Package protocol defines the messages between a client and a server, and
// their limits. docs/protocol.md describes the conversation.
package protocol

//go:generate go run github.com/bufbuild/buf/cmd/buf@v1.76.0 generate .. --template ../buf.gen.yaml --output ..

import (
	"time"

	"github.com/farfield-engine/farfield/world/grid"
)

// Version rises with every change that an older peer could not follow.
const Version = 1

const (
	// MaxRequestBytes is the largest message that a server reads.
	MaxRequestBytes = 32 << 10
	// MaxFrameBytes is the largest message that a client reads.
	MaxFrameBytes = 8 << 20
	// RequestsPerSecond bounds how fast a server reads from one client, counting a
	// request once more for each [RequestUnit]. A faster client waits.
	RequestsPerSecond = 60
	// RequestUnit is in bytes.
	RequestUnit = 4 << 10
	// RequestBurst is how many requests can come at once.
	RequestBurst = 120
	// PingEvery is the longest that a client goes without a ping.
	PingEvery = 5 * time.Second
	// MaxNodes is how many other servers of its world a client is told of.
	MaxNodes = 16
	// Silence is how long either side waits to hear from the other.
	Silence = 20 * time.Second
	// MaxHoldTicks is the longest that a busy server keeps a frame back.
	MaxHoldTicks = 3
	// MinTokenBytes is the shortest login token.
	MinTokenBytes = 16
	// MaxTokenBytes is the longest.
	MaxTokenBytes = 64
	// Reach is how far an avatar can act, in tiles.
	Reach = 2.5
	// NearChat is how far near chat carries, in tiles.
	NearChat = 24
)

// NewArea converts an area for the wire.
func NewArea(a grid.Area) *Area {
	return &Area{Space: uint64(a.Space), MinX: a.MinX, MinY: a.MinY, MaxX: a.MaxX, MaxY: a.MaxY}
}

// Grid is the inverse of [NewArea]. A nil area is empty.
func (a *Area) Grid() grid.Area {
	return grid.Area{Space: grid.Space(a.GetSpace()), MinX: a.GetMinX(), MinY: a.GetMinY(), MaxX: a.GetMaxX(), MaxY: a.GetMaxY()}
}

// NewResult answers the action with the given id: err refuses it, and nil
// confirms it.
func NewResult(id uint32, err error) *Result {
	if err != nil {
		return &Result{Id: id, Error: err.Error()}
	}
	return &Result{Id: id}
}

// Note wraps r for a frame.
func (r *Result) Note() *Note { return &Note{Kind: &Note_Result{Result: r}} }
