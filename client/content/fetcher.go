// Package content gets a server's content for a client that has no copy. All of it
// is named by hash, checked against that, and cached.
package content

import (
	"context"
	"io/fs"
	"sync"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
)

// memoryBytes bounds the recent downloads that are kept in memory.
const memoryBytes = 64 << 20

// Server is the part of a client that downloads.
type Server interface {
	Download(context.Context, *protocol.Download) (*protocol.Pieces, error)
}

// Config says where to look before downloading. The zero value downloads all.
type Config struct {
	// Own is content that the client has already. Any of its public files serves
	// for one with the same hash.
	Own assets.Content
	// Cache is a folder that keeps downloads between runs, up to [CacheBytes].
	Cache string
	// Unpaced says that the server is in this process, and limits nothing.
	Unpaced bool
}

// Fetcher gets content from one server. It is safe for concurrent use.
type Fetcher struct {
	own    func() owned
	memory *blob.Cache
	disk   *disk
	queue  *queue
}

// owned is the client's own content, by hash.
type owned struct {
	files fs.FS
	hash  blob.Hash
	index *protocol.Index
	paths map[blob.Hash]string
}

// NewFetcher returns a fetcher that works until ctx ends. A server can have only one.
func NewFetcher(ctx context.Context, server Server, config Config) *Fetcher {
	f := &Fetcher{
		own:    sync.OnceValue(func() owned { return newOwned(config.Own) }),
		memory: blob.NewCache(memoryBytes), disk: &disk{dir: config.Cache, limit: CacheBytes}, queue: newQueue(),
	}
	go f.queue.serve(ctx, server, config.Unpaced)
	return f
}

func newOwned(content assets.Content) owned {
	index, encoded, err := protocol.NewIndex(content)
	if err != nil || content.FS == nil {
		return owned{} // The server has it all.
	}
	o := owned{content.FS, blob.Of(encoded), index, map[blob.Hash]string{}}
	for _, file := range index.Files {
		o.paths[blob.From(file.Hash)] = file.Path
	}
	return o
}

// Own returns the hash of the client's own content, which is zero if it has none.
func (f *Fetcher) Own() blob.Hash { return f.own().hash }

// get returns the data with a hash. size is zero if it is not known.
func (f *Fetcher) get(ctx context.Context, hash blob.Hash, size int64) ([]byte, error) {
	if data := f.memory.Get(hash); data != nil {
		return data, nil
	}
	own := f.own()
	if path, ok := own.paths[hash]; ok {
		if data, err := fs.ReadFile(own.files, path); err == nil && blob.Of(data) == hash {
			return data, nil
		}
	}
	data, cached := f.disk.get(hash)
	if !cached {
		var err error
		if data, err = f.queue.await(ctx, hash, size); err != nil {
			return nil, err
		}
		f.disk.put(hash, data)
	}
	f.memory.Put(data)
	return data, nil
}

// Progress returns how many bytes have come since the fetcher was last idle, and
// how many it knows that it needs. Both are zero while it is idle.
func (f *Fetcher) Progress() (done, total int64) { return f.queue.progress() }
