package systems

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

var (
	errStaleBake = errors.New("that bake is of an outfit that has since changed")
	errOwnPixels = errors.New("that is not the bake of this outfit: to change a garment, dye it or give it a texture")
)

// bakery bakes one outfit, off the tick.
type bakery struct {
	library *appearance.Library
	blobs   world.Blobs
	outfit  appearance.Outfit
}

func newBakery(r *world.Region, look *components.Look) bakery {
	return bakery{localOf(r).library, r.Blobs(), outfitOf(look)}
}

// loaf is a bake with its bytes, which the cache may drop at any time.
type loaf struct {
	components.Bake
	data []byte
}

// bake returns the server's own bake of a slot, which equal outfits share.
func (b bakery) bake(ctx context.Context, slot appearance.Slot, cacheID blob.Hash) (loaf, error) {
	hash, _ := b.blobs.Alias(cacheID)
	if data := b.blobs.Get(hash); data != nil {
		return loaf{components.Bake{CacheID: cacheID, Hash: hash}, data}, nil
	}
	textures, faithful := map[blob.Hash][]byte{}, true
	for i, layer := range b.outfit.Layers {
		data, err := b.blobs.Load(ctx, layer.Texture)
		if err != nil {
			return loaf{}, err
		}
		if textures[layer.Texture] = data; data == nil && !layer.Texture.IsZero() {
			// A plain garment is better than a placeholder, but is nobody else's bake.
			b.outfit.Layers = slices.Clone(b.outfit.Layers)
			b.outfit.Layers[i].Texture, faithful = blob.Hash{}, false
		}
	}
	data, err := b.library.Bake(b.outfit, slot, textures)
	if err != nil {
		return loaf{}, err
	}
	if hash = b.blobs.Put(data); faithful {
		b.blobs.SetAlias(cacheID, hash)
	}
	return loaf{components.Bake{CacheID: cacheID, Hash: hash}, data}, nil
}

// bakeAll bakes every slot for which have is not right already.
func (b bakery) bakeAll(ctx context.Context, have components.Bakes) (loaves [appearance.Slots]loaf, err error) {
	for slot, cacheID := range b.library.CacheIDs(b.outfit) {
		if !cacheID.IsZero() && have[slot].CacheID != cacheID && err == nil {
			loaves[slot], err = b.bake(ctx, appearance.Slot(slot), cacheID)
		}
	}
	return loaves, err
}

// address follows an avatar. An NPC that has left is baked again when it arrives.
func (d dresser) address() world.Address {
	if d.isNPC() {
		return d.r.Address()
	}
	return world.ToAvatar(d.inst.Ref())
}

// bakeOnServer bakes for an NPC, or for a client that has not answered.
func (d dresser) bakeOnServer() {
	d.BakeAt = 0
	b, have, m := newBakery(d.r, &d.Look), d.Bakes, &baked{wearer: d.inst.Ref()}
	d.r.Background(d.address(), func(ctx context.Context) world.Message {
		m.loaves, m.err = b.bakeAll(ctx, have)
		return m
	})
}

// upload checks a client's bake against the server's own, off the tick. It must be
// the same, or it would be a way round every rule on dyes and textures.
func (d dresser) upload(u *protocol.Upload, by deed) error {
	if u.Slot >= uint32(appearance.Slots) {
		return errSlot
	}
	slot, cacheID := appearance.Slot(u.Slot), blob.From(u.CacheId)
	if cacheID.IsZero() || cacheID != d.wanted()[slot] {
		return errStaleBake
	}
	b, m := newBakery(d.r, &d.Look), &baked{wearer: d.inst.Ref(), by: &by}
	d.r.Background(d.address(), func(ctx context.Context) world.Message {
		own, err := b.bake(ctx, slot, cacheID)
		if err == nil && !bytes.Equal(u.Data, own.data) {
			err = cmp.Or(b.library.CheckUpload(u.Data, own.data), errOwnPixels)
		}
		m.loaves[slot], m.err = own, err
		return m
	})
	return nil
}

// baked brings bakes back into the tick.
type baked struct {
	wearer ref.Num
	loaves [appearance.Slots]loaf
	err    error
	// by is set for an upload.
	by *deed
}

// Deliver implements [world.Message].
func (m *baked) Deliver(r *world.Region) {
	d, here := dresserOf(r, r.Instance(m.wearer))
	switch {
	case m.by != nil:
		r.Tell(m.by.Caller, protocol.NewResult(m.by.id, m.err).Note())
	case m.err != nil && !errors.Is(m.err, context.Canceled):
		r.Log().Error("cannot bake an outfit", "ref", m.wearer, "error", m.err)
		if here {
			d.queue(&d.BakeAt, rebakeTicks)
		}
	}
	if !here || m.err != nil {
		return
	}
	before, wanted := d.Bakes, d.wanted()
	for slot, want := range wanted {
		if l := m.loaves[slot]; l.CacheID == want {
			d.Bakes[slot] = l.Bake
			if l.data != nil {
				r.Blobs().Put(l.data)
			}
		}
	}
	if !d.stale(wanted) {
		d.settleBakes()
	} else if !d.isNPC() {
		d.queue(&d.BakeAt, answerTicks)
	}
	if d.Bakes != before {
		d.changed(true)
	}
}
