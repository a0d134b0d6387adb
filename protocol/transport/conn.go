// Package transport carries whole messages between a client and a server, over
// a WebSocket or in memory.
package transport

// Conn is one end of a reliable, ordered stream of messages. One goroutine may
// read while another writes.
type Conn interface {
	// Read waits for a message, which stays valid until the next Read.
	Read() ([]byte, error)
	// Write sends a message, and may wait for a slow peer. It does not keep the
	// slice.
	Write([]byte) error
	// Close ends the stream at once and wakes any Read or Write. The peer can
	// still read what was written before. Any goroutine may call it, repeatedly.
	Close() error
}

// Eager is a [Conn] that can send without ever waiting, so that one goroutine can
// write to thousands. Offer and Drain take the place of Write.
type Eager interface {
	Conn
	// Offer sends a batch in one piece, and does not keep it. It reports false if
	// the peer is behind, and some of it has had to be queued.
	Offer(*Batch) (sent bool, err error)
	// Drain waits until nothing is queued.
	Drain() error
}
