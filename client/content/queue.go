package content

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"golang.org/x/time/rate"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
)

var (
	errMissing = errors.New("the server no longer has it: ask its operator to restart it")
	errChanged = errors.New("it has changed since the server started: ask its operator to restart it")
	errGarbled = errors.New("the server's answer makes no sense: update the game and the server")
)

// queue is the downloads under way.
type queue struct {
	wake chan struct{}

	mu    sync.Mutex
	wants map[blob.Hash]*want
	// finished counts the bytes of those that ended since it was last empty.
	finished int64
}

type want struct {
	hash blob.Hash
	size int64
	data []byte
	err  error
	done chan struct{}
}

func newQueue() *queue { return &queue{wake: make(chan struct{}, 1), wants: map[blob.Hash]*want{}} }

func (q *queue) await(ctx context.Context, hash blob.Hash, size int64) ([]byte, error) {
	q.mu.Lock()
	w := q.wants[hash]
	if w == nil {
		w = &want{hash: hash, size: size, done: make(chan struct{})}
		q.wants[hash] = w
	}
	q.mu.Unlock()
	select {
	case q.wake <- struct{}{}:
	default:
	}
	select {
	case <-w.done:
		return w.data, w.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (q *queue) progress() (done, total int64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	done, total = q.finished, q.finished
	for _, w := range q.wants {
		done, total = done+int64(len(w.data)), total+w.size
	}
	return done, total
}

// serve downloads until ctx or the client ends.
func (q *queue) serve(ctx context.Context, server Server, unpaced bool) {
	pace := rate.NewLimiter(protocol.DownloadsPerSecond, protocol.DownloadBurst)
	for {
		batch, request := q.next()
		if len(batch) == 0 {
			select {
			case <-q.wake:
				continue
			case <-ctx.Done():
				return
			}
		}
		answer, err := server.Download(ctx, request)
		if err != nil {
			return
		}
		q.take(batch, answer.Pieces)
		if !unpaced && pace.Wait(ctx) != nil {
			return
		}
	}
}

// next puts the smallest first, so that music never holds up a map.
func (q *queue) next() ([]*want, *protocol.Download) {
	q.mu.Lock()
	defer q.mu.Unlock()
	batch := slices.SortedFunc(maps.Values(q.wants), func(a, b *want) int {
		return cmp.Compare(a.size-int64(len(a.data)), b.size-int64(len(b.data)))
	})
	batch = batch[:min(len(batch), protocol.MaxWants)]
	request := new(protocol.Download)
	for _, w := range batch {
		request.Wants = append(request.Wants, &protocol.Download_Want{Hash: w.hash.Bytes(), Offset: int64(len(w.data))})
	}
	return batch, request
}

func (q *queue) take(batch []*want, pieces []*protocol.Pieces_Piece) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(pieces) == 0 {
		q.finish(batch[0], errGarbled)
	}
	for i, piece := range pieces[:min(len(pieces), len(batch))] {
		w := batch[i]
		have := int64(len(w.data) + len(piece.Data))
		switch {
		case piece.Missing:
			q.finish(w, errMissing)
		case piece.Size > protocol.MaxFileBytes || have > piece.Size || w.size != 0 && w.size != piece.Size:
			q.finish(w, errGarbled)
		case have < piece.Size && len(piece.Data) == 0:
			q.finish(w, errGarbled)
		default:
			if w.size, w.data = piece.Size, append(w.data, piece.Data...); have < w.size {
				continue
			}
			if blob.Of(w.data) != w.hash {
				q.finish(w, errChanged)
			} else {
				q.finish(w, nil)
			}
		}
	}
}

func (q *queue) finish(w *want, err error) {
	if w.err = err; err != nil {
		w.data = nil
	}
	close(w.done)
	delete(q.wants, w.hash)
	if q.finished += w.size; len(q.wants) == 0 {
		q.finished = 0
	}
}
