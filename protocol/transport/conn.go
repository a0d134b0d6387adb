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
