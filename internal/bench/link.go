package bench

import (
	"context"
	"encoding/json"
	"errors"
	"io"
)

var errCutShort = errors.New("the benchmark's other process stopped early: see its message above")

// link carries values, as JSON, between the driver and the measured process.
type link struct {
	out *json.Encoder
	in  chan json.RawMessage
	// open ends when the other side has no more to send.
	open context.Context
}

func newLink(in io.Reader, out io.Writer) *link {
	open, ended := context.WithCancel(context.Background())
	// The buffer lets the end be noticed behind values that nobody is waiting for.
	l := &link{json.NewEncoder(out), make(chan json.RawMessage, 16), open}
	go func() {
		defer ended()
		defer close(l.in)
		for decoder := json.NewDecoder(in); ; {
			var value json.RawMessage
			if decoder.Decode(&value) != nil {
				return
			}
			l.in <- value
		}
	}()
	return l
}

func (l *link) send(value any) error { return l.out.Encode(value) }

// receive waits for the next value.
func (l *link) receive(value any) error {
	data, ok := <-l.in
	if !ok {
		return errCutShort
	}
	return json.Unmarshal(data, value)
}
