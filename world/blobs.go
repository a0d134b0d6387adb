package world

import (
	"context"

	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// blobGrace is how long a kept blob is safe before a row refers to it, and how
// often the others are collected.
const blobGrace = 10 * 60 * tick.PerSecond

// Blobs is the memory cache of bakes and textures, backed by the save. Any
// goroutine may use it.
type Blobs struct {
	*blob.Cache
	world *World
}

// Blobs returns the world's blobs. Any goroutine may call it.
func (w *World) Blobs() Blobs { return Blobs{w.blobs, w} }

// Blobs returns the world's blobs.
func (r *Region) Blobs() Blobs { return r.world.Blobs() }

// Load returns a blob from memory or else from the save, or nil if neither has it.
// It waits for the disk, so no tick may call it.
func (b Blobs) Load(ctx context.Context, hash blob.Hash) ([]byte, error) {
	if data := b.Get(hash); data != nil || hash.IsZero() {
		return data, nil
	}
	save := b.world.store
	_ = save.Wait(ctx, save.Submitted()) // What is committed is still worth a look.
	data, err := save.Blob(ctx, hash)
	if c := b.world.cluster; data == nil && c != nil {
		// A new bake, or a visitor's, is only in the memory of its wearer's node.
		data, err = c.peers.Fetch(ctx, hash), nil
	}
	if err != nil || blob.Of(data) != hash {
		return nil, err
	}
	b.Put(data)
	return data, nil
}

// Keep saves a blob with this tick's changes. It stays for as long as a saved
// component refers to it: see [Trait.Blobs].
func (r *Region) Keep(hash blob.Hash, data []byte) {
	r.request(func(w *World) {
		if w.saves.blobs == nil {
			w.saves.blobs = map[blob.Hash][]byte{}
		}
		w.saves.blobs[hash] = data
	})
}

// blobLimit returns the share of the budget that the cache may take.
func (w *World) blobLimit() int64 {
	// The floor holds a few whole outfits, which baking needs to make headway.
	const floor = 64 << 10
	if w.streamer.Pressure() > streaming.Easy {
		return max(w.streamer.Budget()/64, floor)
	}
	return max(w.streamer.Budget()/16, floor)
}
