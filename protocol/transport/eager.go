//go:build !js

package transport

import (
	"encoding/binary"
	"math"
	"net"
	"sync"
)

// pooledBytes is the largest framing buffer that is kept for reuse.
const pooledBytes = 256 << 10

// Few connections write at any moment, so they share buffers.
var framings = sync.Pool{New: func() any { return new([]byte) }}

// eagerSocket is a server's end of a WebSocket, on a wire. It frames batches itself,
// since the library makes a system call for each message.
type eagerSocket struct{ *webSocket }

func (c eagerSocket) Offer(batch *Batch) (bool, error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	if c.closed.Load() {
		return false, net.ErrClosed
	}
	buffer := framings.Get().(*[]byte)
	framed := (*buffer)[:0]
	for message := range batch.Messages() {
		framed = append(appendHeader(framed, len(message)), message...)
	}
	_, err := c.socket.Write(framed)
	if cap(framed) <= pooledBytes {
		*buffer = framed
		framings.Put(buffer)
	}
	if err != nil {
		return false, err
	}
	drained, err := c.socket.wire.behind()
	return drained == nil && err == nil, err
}

func (c eagerSocket) Drain() error { return c.socket.drain() }

// appendHeader starts a whole, unmasked binary message, as in RFC 6455 section 5.2.
func appendHeader(dst []byte, size int) []byte {
	const finalBinary, length16, length64 = 0x82, 126, 127
	switch {
	case size < length16:
		return append(dst, finalBinary, byte(size))
	case size <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(dst, finalBinary, length16), uint16(size))
	}
	return binary.BigEndian.AppendUint64(append(dst, finalBinary, length64), uint64(size))
}
