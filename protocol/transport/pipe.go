package transport

import (
	"bytes"
	"io"
	"sync"
)

// pipeDepth stands in for a socket's buffer.
const pipeDepth = 64

// Pipe returns the two ends of a connection in memory, as solo play uses.
func Pipe() (Conn, Conn) {
	a, b := make(chan []byte, pipeDepth), make(chan []byte, pipeDepth)
	closed := make(chan struct{})
	hangUp := sync.OnceFunc(func() { close(closed) })
	return &pipe{a, b, closed, hangUp}, &pipe{b, a, closed, hangUp}
}

type pipe struct {
	in     <-chan []byte
	out    chan<- []byte
	closed <-chan struct{}
	hangUp func()
}

func (p *pipe) Read() ([]byte, error) {
	select {
	case message := <-p.in:
		return message, nil
	case <-p.closed:
	}
	select {
	case message := <-p.in:
		return message, nil
	default:
		return nil, io.EOF
	}
}

func (p *pipe) Write(message []byte) error {
	select {
	case <-p.closed:
		return io.ErrClosedPipe
	default:
	}
	select {
	case p.out <- bytes.Clone(message):
		return nil
	case <-p.closed:
		return io.ErrClosedPipe
	}
}

func (p *pipe) Close() error {
	p.hangUp()
	return nil
}
