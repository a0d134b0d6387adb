package client

import (
	"io"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

// wardrobe is the player's own appearance, which the client bakes.
type wardrobe struct {
	wearables *protocol.Wearables
	// params are the sliders. Until the action lastSet is answered they are newer
	// than the server's.
	params  appearance.Params
	lastSet uint32
	// cacheIDs and hashes are the bakes of the outfit as last baked.
	cacheIDs, hashes [appearance.Slots]blob.Hash
	body             *Body
	// unbaked says that body is out of date, and changed that the server's bakes may be.
	unbaked, changed bool
	// moved says that sliders have moved since the server listed its bakes.
	moved bool
	// requested are the cache ids that the server wants uploaded.
	requested [appearance.Slots]blob.Hash
}

// Wearables returns what the player wears, or nil before the server has said. It
// must not be changed.
func (c *Client) Wearables() *protocol.Wearables {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.wardrobe.wearables
}

// Params returns the player's sliders.
func (c *Client) Params() appearance.Params {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.wardrobe.params
}

// Texture returns the texture of a garment that the player wears, or nil until it
// has come. It must not be changed.
func (c *Client) Texture(hash blob.Hash) []byte { return c.blobs.Get(hash) }

// OwnGuise is [Client.GuiseOf] the player's own avatar, but shows a change of
// outfit at once, before others are sent it.
func (c *Client) OwnGuise() *Guise {
	c.mu.Lock()
	defer c.mu.Unlock()
	guise := &Guise{Guise: new(protocol.Guise)}
	if sent := c.guises.shown(c.avatar()); sent != nil {
		*guise = *sent
	}
	if c.wardrobe.body != nil {
		guise.Body = c.wardrobe.body
	}
	return guise
}

// SetParams moves the sliders. Call it at most a few times a second.
func (c *Client) SetParams(params appearance.Params) Pending {
	c.mu.Lock()
	defer c.mu.Unlock()
	w := &c.wardrobe
	w.params, w.unbaked, w.changed, w.moved = params, true, true, true
	set := &protocol.Action{Kind: &protocol.Action_SetAppearance{SetAppearance: &protocol.SetAppearance{Params: protocol.NewParams(params)}}}
	pending := c.act(set)
	w.lastSet = set.Id
	c.fetchLooks()
	return pending
}

// Wear makes the avatar wear exactly these wearables, those of one type from the
// innermost out, and any body part that they do not replace.
func (c *Client) Wear(items ...ref.Num) Pending {
	now := new(protocol.NowWearing)
	for _, item := range items {
		now.Items = append(now.Items, uint64(item))
	}
	return c.Act(&protocol.Action{Kind: &protocol.Action_NowWearing{NowWearing: now}})
}

// RequestWearables has the server send [Client.Wearables] again.
func (c *Client) RequestWearables() Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_RequestWearables{RequestWearables: &protocol.RequestWearables{}}})
}

// Dye colours a garment in the inventory.
func (c *Client) Dye(item ref.Num, tint appearance.Colour) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_Dye{Dye: &protocol.Dye{Item: uint64(item), Tint: uint32(tint)}}})
}

// Retexture gives a garment a PNG as its texture, or with nil takes that away.
func (c *Client) Retexture(item ref.Num, png io.Reader) Pending {
	retexture := &protocol.Retexture{Item: uint64(item)}
	if png != nil {
		c.mu.Lock()
		library := c.library
		c.mu.Unlock()
		if library == nil {
			return refused("this client has no art for avatars")
		}
		var err error
		if retexture.Data, err = library.TextureFromPNG(png); err != nil {
			return refused(err.Error())
		}
		c.blobs.Put(retexture.Data)
	}
	return c.Act(&protocol.Action{Kind: &protocol.Action_Retexture{Retexture: retexture}})
}

// NamedOutfit keeps what is worn under a name, puts that on, or forgets it.
func (c *Client) NamedOutfit(verb protocol.NamedOutfit_Verb, name string) Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_NamedOutfit{NamedOutfit: &protocol.NamedOutfit{Verb: verb, Name: name}}})
}

func (c *Client) takeWearables(note *protocol.Wearables) {
	w := &c.wardrobe
	if _, setting := c.actions.waiting[w.lastSet]; !setting {
		w.params, w.moved = note.Params.Appearance(), false
	}
	w.wearables, w.unbaked, w.changed = note, true, true
}

// bakeOwn bakes what the server lacks of the player's outfit, offers it, and
// uploads what is asked for. It returns the blobs that it needs first.
func (c *Client) bakeOwn() (needed []blob.Hash) {
	w := &c.wardrobe
	if w.wearables == nil || !w.unbaked && w.requested == [appearance.Slots]blob.Hash{} {
		return nil
	}
	outfit := w.wearables.Outfit()
	outfit.Params = w.params
	textures := map[blob.Hash][]byte{}
	for _, layer := range outfit.Layers {
		if textures[layer.Texture] = c.blobs.Get(layer.Texture); textures[layer.Texture] == nil && !layer.Texture.IsZero() {
			needed = append(needed, layer.Texture)
		}
	}
	if len(needed) > 0 {
		w.body = nil // The server's own bake shows meanwhile.
		return needed
	}

	wanted := c.library.CacheIDs(outfit)
	var onServer [appearance.Slots]blob.Hash
	for _, bake := range w.wearables.Bakes {
		if bake.Slot < uint32(appearance.Slots) {
			onServer[bake.Slot] = blob.From(bake.CacheId)
			if onServer[bake.Slot] == wanted[bake.Slot] && w.cacheIDs[bake.Slot] != wanted[bake.Slot] {
				w.cacheIDs[bake.Slot], w.hashes[bake.Slot] = wanted[bake.Slot], blob.From(bake.Hash)
			}
		}
	}
	var bakes [appearance.Slots][]byte
	for i, want := range wanted {
		bakes[i] = c.blobs.Get(w.hashes[i])
		switch {
		case want.IsZero():
			w.cacheIDs[i], w.hashes[i], bakes[i] = blob.Hash{}, blob.Hash{}, nil
		case w.cacheIDs[i] != want || bakes[i] == nil && (w.requested[i] == want || onServer[i] != want):
			data, err := c.library.Bake(outfit, appearance.Slot(i), textures)
			if err != nil {
				w.unbaked, w.requested, w.body = false, [appearance.Slots]blob.Hash{}, nil
				return nil // The server bakes for a client that does not.
			}
			w.cacheIDs[i], w.hashes[i], bakes[i] = want, c.blobs.Put(data), data
			c.status.Bakes++
		case bakes[i] == nil:
			needed = append(needed, w.hashes[i])
		}
	}
	if w.unbaked = len(needed) > 0; !w.unbaked {
		w.body = newBody(w.params, w.hashes, bakes)
	}
	if w.changed && (w.moved || wanted != onServer) {
		c.offerBakes()
	}
	w.changed = false
	for i, cacheID := range w.requested {
		if !cacheID.IsZero() && cacheID == wanted[i] {
			c.act(&protocol.Action{Kind: &protocol.Action_Upload{Upload: &protocol.Upload{Slot: uint32(i), CacheId: cacheID.Bytes(), Data: bakes[i]}}})
		}
	}
	w.requested = [appearance.Slots]blob.Hash{}
	return needed
}

func (c *Client) offerBakes() {
	w := &c.wardrobe
	set := new(protocol.SetAppearance)
	for slot, cacheID := range w.cacheIDs {
		if !cacheID.IsZero() {
			set.Bakes = append(set.Bakes, &protocol.Bake{Slot: uint32(slot), CacheId: cacheID.Bytes(), Hash: w.hashes[slot].Bytes()})
		}
	}
	c.act(&protocol.Action{Kind: &protocol.Action_SetAppearance{SetAppearance: set}})
}
