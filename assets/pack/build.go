package pack

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/world/blob"
)

const (
	// maxCompilers bounds the maps that are in memory at once.
	maxCompilers = 4
	// mapsPerLoader bounds the tilesets that a loader keeps.
	mapsPerLoader = 256
	// manyMaps take long enough to compile that the user is told.
	manyMaps = 200
	// maxTiles bounds the tiles of all the layers of all the sheets, and so the cache.
	maxTiles = 1 << 31
	// A map with more than largeTiles, or a file of more than largeBytes, is compiled alone.
	largeTiles, largeBytes = 1 << 22, 8 << 20
)

// builder brings the cache up to date.
type builder struct {
	*pack
	words *vocabulary
	cache *cache
	began time.Time
	// tiles has the size of each map's file.
	tiles map[string]int64

	mu     sync.Mutex
	index  index
	stamps map[blob.Hash]uint64
	stored map[blob.Hash]bool
	// refusals are the faults of the maps that did not compile.
	refusals map[*sheet]tiled.Faults
}

// compile makes the atlas, and returns the images that the maps use, in order.
func (p *pack) compile(sheets []*sheet) (images []string) {
	c, old, err := openCache(p.Cache, p.dir+"\n"+p.bare)
	if err != nil {
		p.add(p.unwritable(err)...)
		return nil
	}
	p.closers = append(p.closers, c)
	b := &builder{pack: p, words: p.vocabulary(), cache: c, began: time.Now(), index: newIndex(), tiles: map[string]int64{},
		stamps: map[blob.Hash]uint64{}, stored: map[blob.Hash]bool{}, refusals: map[*sheet]tiled.Faults{}}
	var stale []*sheet
	for _, s := range sheets {
		if known := old.Maps[s.placement]; known != nil && b.current(s.Path, known, old.Needs[known.Needs]) {
			s.summary, b.index.Maps[s.placement], b.index.Needs[known.Needs] = known, known, old.Needs[known.Needs]
		} else {
			stale = append(stale, s)
		}
	}
	if !b.measure(sheets) {
		return nil
	}
	if len(stale) >= manyMaps {
		p.Log.Info("compiling maps, which later starts will not need to do", "maps", len(stale))
	}
	b.compileAll(stale)
	for _, s := range stale {
		p.add(b.refusals[s]...)
	}
	if len(stale) > 0 || len(old.Maps) != len(b.index.Maps) {
		if err := c.writeIndex(b.index); err != nil {
			p.add(p.unwritable(err)...)
		}
	}
	p.atlas = newAtlas(sheets, b)
	for _, n := range b.index.Needs {
		images = append(images, n.Images...)
	}
	slices.Sort(images)
	return slices.Compact(images)
}

func (p *pack) unwritable(err error) tiled.Faults {
	return tiled.Faults{{File: p.Cache, Cause: fmt.Sprintf("compiled maps cannot be written here (%v)", err),
		Remedy: "free some space, or set XDG_CACHE_HOME to another folder"}}
}

func (b *builder) current(file string, s *summary, n *needs) bool {
	return n != nil && s.Stamp != 0 && s.Stamp == b.stampMap(file, s.Needs, n) && s.Meanings == b.words.stamp(s.Classes)
}

// measure reports whether the sheets are within maxTiles, before any is unpacked.
func (b *builder) measure(sheets []*sheet) bool {
	loader, total := tiled.NewLoader(b.own), int64(0)
	for _, s := range sheets {
		if b.interrupted() {
			return false
		}
		if s.summary != nil {
			b.tiles[s.Path] = s.Tiles
		} else if _, known := b.tiles[s.Path]; !known {
			b.tiles[s.Path], _ = loader.Measure(s.Path)
		}
		if total += b.tiles[s.Path]; total > maxTiles {
			b.add(Fault{File: s.Path, Cause: fmt.Sprintf("with this map, the content has more than %d tiles, counting each layer and each use", int64(maxTiles)),
				Remedy: "use fewer or smaller maps, or lay patches on a terrain"})
			return false
		}
	}
	return true
}

func (b *builder) large(s *sheet) bool {
	info, err := fs.Stat(b.own, s.Path)
	return b.tiles[s.Path] > largeTiles || err == nil && info.Size() > largeBytes
}

func (b *builder) compileAll(stale []*sheet) {
	var small, large []*sheet
	for _, s := range stale {
		if b.large(s) {
			large = append(large, s)
		} else {
			small = append(small, s)
		}
	}
	b.compileTogether(small)
	for _, s := range large {
		if b.stopped() {
			return
		}
		b.compileOne(b.newLoader(), s)
		// Otherwise the next map would be read on top of this one's garbage.
		runtime.GC()
	}
}

func (b *builder) stopped() bool { return b.interrupted() || len(b.refusals) > 0 && !b.thorough }

func (b *builder) newLoader() *tiled.Loader {
	loader := tiled.NewLoader(b.own)
	loader.Context = b.Context
	return loader
}

func (b *builder) compileTogether(stale []*sheet) {
	next := 0
	take := func() *sheet {
		b.mu.Lock()
		defer b.mu.Unlock()
		if next++; next > len(stale) || b.stopped() {
			return nil
		}
		return stale[next-1]
	}
	var compilers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxCompilers) {
		compilers.Go(func() {
			var loader *tiled.Loader
			for s, done := take(), 0; s != nil; s, done = take(), done+1 {
				if done%mapsPerLoader == 0 {
					loader = b.newLoader()
				}
				b.compileOne(loader, s)
			}
		})
	}
	compilers.Wait()
}

func (b *builder) compileOne(loader *tiled.Loader, s *sheet) {
	c, err := compileMap(b.Context, loader, b.words, s.placement)
	if err == nil {
		err = b.cache.write(c.Hash.String(), c.file)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for i := 0; err == nil && i < len(c.needs.Tilesets); i++ {
		if hash := c.needs.Tilesets[i]; !b.stored[hash] {
			b.stored[hash], err = true, b.cache.write(hash.String(), c.parts[hash])
		}
	}
	if faults, ok := errors.AsType[tiled.Faults](err); ok {
		b.refusals[s] = faults
	} else if err != nil {
		b.refusals[s] = b.unwritable(err)
	} else {
		c.Stamp, c.Tiles = b.stampMap(s.Path, c.Needs, &c.needs), b.tiles[s.Path]
		// Copies, so that the rest of c is freed.
		s.summary, s.fresh = new(c.summary), true
		b.index.Maps[s.placement], b.index.Needs[c.Needs] = s.summary, new(c.needs)
	}
}

// stampMap changes when a map or anything that it needs does. Zero matches nothing.
func (b *builder) stampMap(file string, key blob.Hash, n *needs) uint64 {
	shared, known := b.stamps[key]
	if !known {
		shared = b.stamp(slices.Concat(n.Files, n.Images)...)
		b.stamps[key] = shared
	}
	if own := b.stamp(file); own != 0 && shared != 0 {
		return own ^ shared
	}
	return 0
}

func (b *builder) stamp(files ...string) uint64 {
	sum := fnv.New64a()
	for _, name := range files {
		info, err := fs.Stat(b.own, name)
		switch {
		case err != nil:
			fmt.Fprintln(sum, "missing")
		case b.cache.dir == "":
		case info.ModTime().IsZero():
			// An embedded file has only its bytes to go by.
			if f, err := b.own.Open(name); err == nil {
				_, _ = io.Copy(sum, f)
				_ = f.Close()
			}
		case b.unsettled(info.ModTime()):
			return 0
		default:
			fmt.Fprintln(sum, info.Size(), info.ModTime().UnixNano())
		}
	}
	return sum.Sum64()
}

// unsettled reports whether a file is so new that it could change, or have changed
// since it was read, and keep its time.
func (b *builder) unsettled(modified time.Time) bool {
	grain := 20 * time.Millisecond
	if modified.Nanosecond() == 0 {
		grain = 2 * time.Second
	}
	return modified.After(b.began.Add(-grain)) && modified.Before(time.Now().Add(grain))
}
