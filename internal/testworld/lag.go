package testworld

import (
	"bytes"
	"math/rand/v2"
	"time"

	"github.com/farfield-engine/farfield/protocol/transport"
)

// Lag returns a connection that passes messages to and from conn in order, each
// late by delay plus a random part of jitter.
func Lag(conn transport.Conn, delay, jitter time.Duration, seed uint64) transport.Conn {
	near, far := transport.Pipe()
	go relay(far, conn, delay, jitter, rand.New(rand.NewPCG(seed, 1)))
	go relay(conn, far, delay, jitter, rand.New(rand.NewPCG(seed, 2)))
	return near
}

func relay(from, to transport.Conn, delay, jitter time.Duration, dice *rand.Rand) {
	type late struct {
		message []byte
		due     time.Time
	}
	queue := make(chan late, 1024)
	go func() {
		defer to.Close()
		for m := range queue {
			time.Sleep(time.Until(m.due))
			_ = to.Write(m.message) // The other relay ends a broken connection.
		}
	}()
	defer close(queue)
	for {
		message, err := from.Read()
		if err != nil {
			return
		}
		queue <- late{bytes.Clone(message), time.Now().Add(delay + time.Duration(dice.Int64N(int64(jitter)+1)))}
	}
}
