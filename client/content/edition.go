package content

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing/fstest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// maxStartBytes bounds the files that play cannot start without.
	maxStartBytes = 256 << 20
	// maxEarlyBytes is how much sound is fetched before anything plays it.
	maxEarlyBytes = 16 << 20
	// maxWaiting bounds the goroutines that wait for those files.
	maxWaiting = 1024
)

// Edition is one version of a server's content, as a file system. Records, art,
// avatar sheets, the icon and the font are at hand. Reading anything else may wait
// for a download. It is safe for concurrent use.
type Edition struct {
	// Hash is the one in the server's Welcome.
	Hash  blob.Hash
	Title string
	// Icon, Font and Music are paths, or empty.
	Icon, Font, Music string
	// Day and Dark are as in the content.
	Day  time.Duration
	Dark []grid.Space

	ctx     context.Context
	fetcher *Fetcher
	atHand  fs.FS
	// distant are the files that are not at hand.
	distant map[string]*protocol.Index_File
}

// Open gets what play needs to start. Once ctx ends, the edition fetches no more.
func (f *Fetcher) Open(ctx context.Context, hash blob.Hash) (*Edition, error) {
	e := &Edition{Hash: hash, ctx: ctx, fetcher: f, distant: map[string]*protocol.Index_File{}}
	if own := f.own(); own.files != nil && hash == own.hash {
		e.describe(own.index)
		e.atHand = own.files
		return e, nil
	}
	var index protocol.Index
	encoded, err := f.get(ctx, hash, 0)
	if err == nil && (index.UnmarshalVT(encoded) != nil || len(index.Files) > protocol.MaxFiles) {
		err = errGarbled
	}
	if err != nil {
		return nil, fmt.Errorf("cannot fetch the list of files: %w", err)
	}
	e.describe(&index)
	if err := e.gather(index.Files); err != nil {
		return nil, err
	}
	go e.fetchSounds()
	return e, nil
}

func (e *Edition) describe(index *protocol.Index) {
	e.Title, e.Icon, e.Font, e.Music = index.Title, index.Icon, index.Font, index.Music
	e.Day = time.Duration(index.DayMilliseconds) * time.Millisecond
	for _, space := range index.Dark {
		e.Dark = append(e.Dark, grid.Space(space))
	}
}

func (e *Edition) neededToStart(path string) bool {
	folder, _, _ := strings.Cut(path, "/")
	return folder == "records" || folder == appearance.Folder ||
		slices.Contains([]string{art.DescriptionPath, art.SheetPath, e.Icon, e.Font}, path)
}

func (e *Edition) gather(files []*protocol.Index_File) error {
	var (
		first []*protocol.Index_File
		bytes int64
	)
	for _, file := range files {
		switch {
		case !fs.ValidPath(file.Path) || file.Size < 0 || file.Size > protocol.MaxFileBytes:
			return fmt.Errorf("cannot fetch %q: %w", file.Path, errGarbled)
		case e.neededToStart(file.Path):
			first, bytes = append(first, file), bytes+file.Size
		default:
			e.distant[file.Path] = file
		}
	}
	if bytes > maxStartBytes {
		return fmt.Errorf("the server's records and art exceed %d MiB: ask its operator to make them smaller", maxStartBytes>>20)
	}
	var (
		all errgroup.Group
		mu  sync.Mutex
	)
	all.SetLimit(maxWaiting)
	atHand := fstest.MapFS{}
	for _, file := range first {
		all.Go(func() error {
			data, err := e.fetch(file)
			mu.Lock()
			defer mu.Unlock()
			atHand[file.Path] = &fstest.MapFile{Data: data}
			return err
		})
	}
	e.atHand = atHand
	return all.Wait()
}

func (e *Edition) fetch(file *protocol.Index_File) ([]byte, error) {
	if file.Size == 0 {
		return nil, nil
	}
	data, err := e.fetcher.get(e.ctx, blob.From(file.Hash), file.Size)
	if err == nil && int64(len(data)) != file.Size {
		err = errGarbled
	}
	if err != nil {
		return nil, fmt.Errorf("cannot fetch %s: %w", file.Path, err)
	}
	return data, nil
}

// fetchSounds spares the first of each sound from coming too late to be played.
func (e *Edition) fetchSounds() {
	room := int64(maxEarlyBytes)
	for _, path := range slices.Sorted(maps.Keys(e.distant)) {
		if file := e.distant[path]; strings.HasPrefix(path, "sounds/") && file.Size <= room && e.ctx.Err() == nil {
			room -= file.Size
			_, _ = e.fetch(file) // Whoever plays it is told.
		}
	}
}

// Open implements [fs.FS].
func (e *Edition) Open(name string) (fs.File, error) {
	file := e.distant[name]
	if file == nil {
		return e.atHand.Open(name)
	}
	data, err := e.fetch(file)
	if err != nil {
		return nil, err
	}
	return fstest.MapFS{name: {Data: data}}.Open(name)
}

// Part returns a plan or a tileset, which the caller must not change.
func (e *Edition) Part(hash blob.Hash) ([]byte, error) {
	data, err := e.fetcher.get(e.ctx, hash, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot fetch a part of a map: %w", err)
	}
	return data, nil
}
