package store

import (
	"context"
	"errors"
	"sync"
)

// poolSize is how many short reads run at once.
const poolSize = 4

// pool holds the idle connections for short reads. It lends the one that was used
// last, whose pages and statements are still in cache.
type pool struct {
	// free has a token for each idle connection.
	free chan struct{}
	mu   sync.Mutex
	idle []connection
}

func (p *pool) put(c connection) {
	p.mu.Lock()
	p.idle = append(p.idle, c)
	p.mu.Unlock()
	p.free <- struct{}{}
}

// take is for one who has received a token.
func (p *pool) take() connection {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return c
}

// close waits for so many connections, and closes them.
func (p *pool) close(connections int) (err error) {
	for range connections {
		<-p.free
		err = errors.Join(err, p.take().close())
	}
	return err
}

// read runs a short read on one snapshot. The context can stop it only from starting.
func (r *Reader) read(ctx context.Context, do func(connection) error) error {
	if err := r.usable(ctx); err != nil {
		return err
	}
	select {
	case <-r.pool.free:
		c := r.pool.take()
		defer r.pool.put(c)
		if err := c.transact(func() error { return do(c) }); err != nil {
			return r.home.unreadable(err)
		}
		return nil
	case <-r.closed:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}
