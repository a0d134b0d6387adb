//go:build !js

package transport

import (
	"crypto/rand"
	"encoding/binary"
	"math"
	"net"
	"sync"
)

// pooledBytes is the largest framing buffer that is kept for reuse.
const pooledBytes = 256 << 10

// Few connections write at any moment, so they share buffers.
var framings = sync.Pool{New: func() any { return new([]byte) }}

// eagerSocket is a WebSocket on a wire. It frames batches itself, since the library
// makes a system call for each message. It is a lone pointer, so that an interface
// holds it with no further one to follow.
type eagerSocket struct{ *webSocket }

// eagerIfWired returns c as an [Eager] connection if it can be one.
func eagerIfWired(c *webSocket, frame func(dst, message []byte) []byte) Conn {
	if c.socket.wire == nil {
		return c
	}
	c.frame = frame
	return eagerSocket{c}
}

func (c eagerSocket) Offer(batch *Batch) (bool, error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	if c.closed.Load() {
		return false, net.ErrClosed
	}
	buffer := framings.Get().(*[]byte)
	framed := (*buffer)[:0]
	for message := range batch.Messages() {
		framed = c.frame(framed, message)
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

func serverFrame(dst, message []byte) []byte {
	return append(appendHeader(dst, len(message), 0), message...)
}

func clientFrame(dst, message []byte) []byte {
	const masked, keyBytes = 0x80, 4
	dst = append(appendHeader(dst, len(message), masked), make([]byte, keyBytes)...)
	key := dst[len(dst)-keyBytes:]
	_, _ = rand.Read(key) // It never fails.
	for i, b := range message {
		dst = append(dst, b^key[i%keyBytes])
	}
	return dst
}

// appendHeader starts a whole binary message, as in RFC 6455 section 5.2.
func appendHeader(dst []byte, size int, mask byte) []byte {
	const finalBinary, length16, length64 = 0x82, 126, 127
	switch {
	case size < length16:
		return append(dst, finalBinary, mask|byte(size))
	case size <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(dst, finalBinary, mask|length16), uint16(size))
	}
	return binary.BigEndian.AppendUint64(append(dst, finalBinary, mask|length64), uint64(size))
}
