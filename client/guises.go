package client

import (
	"maps"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	// blobCacheBytes holds the bakes of a few thousand avatars.
	blobCacheBytes = 16 << 20
	// missingPause is how long a blob that the server lacked is not asked for.
	missingPause = time.Second
)

// Guise is how an avatar, an NPC or a lit thing looks. It never changes.
type Guise struct {
	*protocol.Guise
	// Body is nil for what has no appearance, and until its first bakes have come.
	Body *Body
}

// Body is an appearance with its bakes at hand.
type Body struct {
	// Key is equal for bodies that look alike.
	Key    blob.Hash
	Params appearance.Params
	Bakes  [appearance.Slots][]byte
}

func newBody(params appearance.Params, hashes [appearance.Slots]blob.Hash, bakes [appearance.Slots][]byte) *Body {
	key := []byte{params.Height, params.Build}
	for _, hash := range hashes {
		key = append(key, hash[:]...)
	}
	return &Body{blob.Of(key), params, bakes}
}

// GuiseOf returns the guise that the server has sent for something in sight, the
// player's own avatar included, or nil.
func (c *Client) GuiseOf(num ref.Num) *Guise {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.guises.shown(num)
}

// guises fetches the guises of what is in sight, and each of their bakes once.
type guises struct {
	byRef map[ref.Num]*known
	// unsettled are the things whose guise may be out of date or lack a bake.
	unsettled            map[ref.Num]struct{}
	inspecting, fetching bool
	// missing is when the server last lacked each blob.
	missing map[blob.Hash]time.Duration
}

type known struct {
	checksum uint32
	guise    *Guise
	// whole says that guise.Body is of this guise, and not still the last one's.
	whole bool
	// complain says that the server lacked one of its bakes.
	complain bool
}

func newGuises() guises {
	return guises{byRef: map[ref.Num]*known{}, unsettled: map[ref.Num]struct{}{}, missing: map[blob.Hash]time.Duration{}}
}

func (g *guises) shown(num ref.Num) *Guise {
	if k := g.byRef[num]; k != nil {
		return k.guise
	}
	return nil
}

func (c *Client) takeGuises(answer *protocol.Guises) error {
	g := &c.guises
	g.inspecting = false
	for _, entry := range answer.Entries {
		num, guise := ref.Num(entry.Ref), &Guise{Guise: new(protocol.Guise)}
		if _, asked := g.unsettled[num]; !asked {
			continue
		}
		if err := guise.UnmarshalVT(entry.Guise); err != nil {
			return err
		}
		if before := g.shown(num); before != nil {
			guise.Body = before.Body
		}
		g.byRef[num] = &known{checksum: entry.Checksum, guise: guise}
	}
	return nil
}

func (c *Client) takeBlobs(answer *protocol.Blobs) {
	g := &c.guises
	g.fetching = false
	for _, data := range answer.Data {
		c.blobs.Put(data)
		c.status.BlobsFetched++
	}
	maps.DeleteFunc(g.missing, func(_ blob.Hash, at time.Duration) bool { return c.now() >= at+missingPause })
	for _, hash := range answer.Missing[:min(len(answer.Missing), protocol.MaxFetch)] {
		g.missing[blob.From(hash)] = c.now()
	}
}

// fetchLooks asks for the next guises and blobs that are needed.
func (c *Client) fetchLooks() {
	g := &c.guises
	if c.library == nil || c.link == nil {
		c.view.restyled = c.view.restyled[:0]
		return
	}
	for _, num := range c.view.restyled {
		g.unsettled[num] = struct{}{}
	}
	c.view.restyled = c.view.restyled[:0]

	var inspect protocol.Inspect
	needed := c.bakeOwn()
	for num := range g.unsettled {
		thing, seen := c.view.things[num]
		k := g.byRef[num]
		switch {
		case !seen || thing.Guise == 0:
			delete(g.byRef, num)
			delete(g.unsettled, num)
		case thing.left != 0:
		case k == nil || k.checksum != thing.Guise || k.complain:
			if !g.inspecting && len(inspect.Refs) < protocol.MaxInspect {
				inspect.Refs, inspect.Incomplete = append(inspect.Refs, uint64(num)), inspect.Incomplete || k != nil && k.complain
			}
		case k.whole || c.complete(k, &needed):
			delete(g.unsettled, num)
		}
	}
	if len(inspect.Refs) > 0 {
		g.inspecting = true
		c.link.send(&protocol.Request{Kind: &protocol.Request_Inspect{Inspect: &inspect}})
	}
	c.fetch(needed)
}

// complete gives a guise its body if all the bakes are at hand, and otherwise adds
// those that are not to needed.
func (c *Client) complete(k *known, needed *[]blob.Hash) bool {
	var hashes [appearance.Slots]blob.Hash
	var bakes [appearance.Slots][]byte
	k.whole = true
	for _, bake := range k.guise.Bakes {
		if bake.Slot >= uint32(appearance.Slots) {
			continue
		}
		hash := blob.From(bake.Hash)
		if hashes[bake.Slot], bakes[bake.Slot] = hash, c.blobs.Get(hash); bakes[bake.Slot] != nil {
			continue
		}
		k.whole, *needed = false, append(*needed, hash)
		if at, lacked := c.guises.missing[hash]; lacked && c.now() >= at+missingPause {
			k.complain = true
		}
	}
	if k.whole && !slices.ContainsFunc(bakes[:appearance.Skirt], func(data []byte) bool { return data == nil }) {
		k.guise = &Guise{k.guise.Guise, newBody(k.guise.Params.Appearance(), hashes, bakes)}
	}
	return k.whole
}

func (c *Client) fetch(needed []blob.Hash) {
	g := &c.guises
	var fetch protocol.Fetch
	asked := map[blob.Hash]bool{}
	for _, hash := range needed {
		if g.fetching || len(asked) == protocol.MaxFetch {
			break
		}
		if at, lacked := g.missing[hash]; !asked[hash] && (!lacked || c.now() >= at+missingPause) {
			asked[hash], fetch.Hashes = true, append(fetch.Hashes, hash.Bytes())
		}
	}
	if len(fetch.Hashes) > 0 {
		g.fetching = true
		c.link.send(&protocol.Request{Kind: &protocol.Request_Fetch{Fetch: &fetch}})
	}
}
