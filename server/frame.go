package server

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

// A protocol.Frame is put together field by field, so that a feed is copied into
// each player's frame and never encoded again.
const (
	frameTick  protowire.Number = 1
	frameFeeds protowire.Number = 2
	frameNotes protowire.Number = 3
)

func appendTick(frame []byte, now tick.Tick) []byte {
	return protowire.AppendVarint(protowire.AppendTag(frame, frameTick, protowire.VarintType), uint64(now))
}

func appendFeed(frame, feed []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(frame, frameFeeds, protowire.BytesType), feed)
}

// changesGround reports whether an encoded feed has a cell's solid tiles, as its
// first one does.
func changesGround(feed []byte) bool {
	const solidsField, solidsBytes = 5, 4 * len(grid.Solids{})
	for len(feed) >= solidsBytes {
		field, _, size := protowire.ConsumeField(feed)
		if field == solidsField || size < 0 {
			return true
		}
		feed = feed[size:]
	}
	return false
}

func appendNote(frame []byte, note *protocol.Note) []byte {
	size := note.SizeVT()
	frame = protowire.AppendVarint(protowire.AppendTag(frame, frameNotes, protowire.BytesType), uint64(size))
	start := len(frame)
	frame = slices.Grow(frame, size)[:start+size]
	_, _ = note.MarshalToSizedBufferVT(frame[start:]) // Generated encoders return no errors of their own.
	return frame
}
