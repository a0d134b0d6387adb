package blob

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// entryBytes is what an entry costs beyond its data.
const entryBytes = 160

// Cache keeps the blobs that were used most recently, up to a number of bytes. It
// is safe for concurrent use. Nobody may change data that it has been given.
type Cache struct {
	bytes        atomic.Int64
	hits, misses atomic.Uint64

	mu      sync.Mutex
	limit   int64
	entries *simplelru.LRU[key, []byte]
}

// key keeps aliases apart from blobs, so that neither can pose as the other.
type key struct {
	Hash
	alias bool
}

// NewCache returns an empty cache.
func NewCache(limit int64) *Cache {
	c := &Cache{limit: limit}
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ key, data []byte) { // Fails only for a size below 1.
		c.bytes.Add(-int64(entryBytes + cap(data)))
	})
	return c
}

// Put adds a blob, and returns its hash.
func (c *Cache) Put(data []byte) Hash {
	hash := Of(data)
	c.add(key{Hash: hash}, data)
	return hash
}

// Get returns a blob, or nil.
func (c *Cache) Get(hash Hash) []byte { return c.get(key{Hash: hash}) }

// SetAlias gives a blob a second name, such as the hash of what it was made from.
func (c *Cache) SetAlias(alias, hash Hash) { c.add(key{alias, true}, hash[:]) }

// Alias returns the hash of the blob with a second name, if that is in the cache.
func (c *Cache) Alias(alias Hash) (Hash, bool) {
	hash := From(c.get(key{alias, true}))
	if c.Get(hash) == nil {
		c.misses.Add(1)
		return hash, false
	}
	c.hits.Add(1)
	return hash, true
}

// Aliased returns how often [Cache.Alias] has found a blob, and how often not.
func (c *Cache) Aliased() (hits, misses uint64) { return c.hits.Load(), c.misses.Load() }

// SetLimit changes how many bytes the cache keeps.
func (c *Cache) SetLimit(limit int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.limit = limit
	c.trim()
}

// Bytes returns the memory in use.
func (c *Cache) Bytes() int64 { return c.bytes.Load() }

func (c *Cache) get(k key) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	data, _ := c.entries.Get(k)
	return data
}

func (c *Cache) add(k key, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(k)
	c.entries.Add(k, data)
	c.bytes.Add(int64(entryBytes + cap(data)))
	c.trim()
}

func (c *Cache) trim() {
	for c.Bytes() > c.limit && c.entries.Len() > 0 {
		c.entries.RemoveOldest()
	}
}
