package mural

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"
	"testing/fstest"

	"github.com/farfield-engine/farfield/assets/scenery"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/blob"
)

const (
	// keptImageBytes is how much may be kept of images that no near cell shows,
	// counting those that one does.
	keptImageBytes = 128 << 20
	// maxImageBytes bounds all decoded images. Scenery is drawn without the rest.
	maxImageBytes = 1 << 30
	// maxCopiesPerTile bounds how densely an image layer repeats.
	maxCopiesPerTile = 256
)

// stock is the plans and decoded images.
type stock struct {
	files      fs.FS
	parts      Parts
	plans      map[blob.Hash]*loading[picture.Plan]
	images     map[picture.Image]*loading[image.RGBA]
	imageBytes int64
	turn       int
	// decoding leaves the other cores to the game.
	decoding chan struct{}
}

// loading is a value that a goroutine is making.
type loading[T any] struct {
	value *T
	done  atomic.Bool
	used  int
	bytes int64
}

func load[T any](produce func() (*T, error)) *loading[T] {
	l := new(loading[T])
	go func() {
		var err error
		if l.value, err = produce(); err != nil && !errors.Is(err, context.Canceled) {
			slog.Warn("a map is drawn without a part", "error", err)
		}
		l.done.Store(true)
	}()
	return l
}

func (l *loading[T]) settled() bool { return l.done.Load() }

// get returns nil until the value is made, and if it could not be.
func (l *loading[T]) get() *T {
	if l == nil || !l.settled() {
		return nil
	}
	return l.value
}

func newStock(files fs.FS, parts Parts) *stock {
	return &stock{
		files: files, parts: parts, decoding: make(chan struct{}, 2),
		plans: map[blob.Hash]*loading[picture.Plan]{}, images: map[picture.Image]*loading[image.RGBA]{},
	}
}

// advance begins a turn, and frees what has gone unused.
func (s *stock) advance() {
	s.turn++
	maps.DeleteFunc(s.plans, func(_ blob.Hash, l *loading[picture.Plan]) bool { return s.turn-l.used > unusedTurns })
	maps.DeleteFunc(s.images, func(_ picture.Image, l *loading[image.RGBA]) bool {
		idle := s.turn - l.used
		stale := l.settled() && (idle > unusedTurns || idle > unusedTurns/20 && s.imageBytes > keptImageBytes)
		if stale {
			s.imageBytes -= l.bytes
		}
		return stale
	})
}

// plan starts to load a plan if need be, and keeps it for this turn.
func (s *stock) plan(hash blob.Hash) *loading[picture.Plan] {
	l := s.plans[hash]
	if l == nil {
		l = load(func() (*picture.Plan, error) { return readPlan(s.parts, hash) })
		s.plans[hash] = l
	}
	l.used = s.turn
	return l
}

func (s *stock) loadedPlan(hash blob.Hash) *picture.Plan { return s.plans[hash].get() }

// image starts to load an image if need be, and keeps it for this turn.
func (s *stock) image(img picture.Image) *loading[image.RGBA] {
	l := s.images[img]
	if l == nil {
		size := 4 * int64(img.Size.X) * int64(img.Size.Y)
		fits := s.imageBytes+size <= maxImageBytes
		l = load(func() (*image.RGBA, error) {
			if !fits {
				return nil, fmt.Errorf("%s: the images in sight exceed %d MiB: use fewer or smaller ones", img.Path, maxImageBytes>>20)
			}
			return s.readImage(img)
		})
		if s.images[img] = l; fits {
			l.bytes, s.imageBytes = size, s.imageBytes+size
		}
	}
	l.used = s.turn
	return l
}

func (s *stock) readImage(img picture.Image) (*image.RGBA, error) {
	data, err := fs.ReadFile(s.files, img.Path)
	if err != nil {
		return nil, err
	}
	s.decoding <- struct{}{}
	defer func() { <-s.decoding }()
	pixels, err := tiled.Pixels(fstest.MapFS{img.Path: {Data: data}}, img)
	if err == nil && pixels.Rect.Size() != img.Size {
		return nil, fmt.Errorf("%s has changed size since its map was read: restart the server", img.Path)
	}
	return pixels, err
}

func readPlan(parts Parts, hash blob.Hash) (*picture.Plan, error) {
	data, err := parts(hash)
	if err != nil {
		return nil, err
	}
	plan, tilesets, err := scenery.DecodePlan(data)
	if err != nil {
		return nil, err
	}
	// Asking for all at once lets them share a round trip.
	var all sync.WaitGroup
	errs := make([]error, len(tilesets))
	for i, hash := range tilesets {
		all.Go(func() {
			var data []byte
			if data, errs[i] = parts(hash); errs[i] == nil {
				plan.Tilesets[i].Tileset, errs[i] = scenery.DecodeTileset(data)
			}
		})
	}
	all.Wait()
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	for i := range plan.Layers {
		trim(&plan.Layers[i], plan.TileSize)
	}
	return plan, nil
}

// trim takes from a layer what a game does not draw.
func trim(l *picture.Layer, tile image.Point) {
	copies := 1
	if l.RepeatX {
		copies *= max(tile.X/max(l.Image.Size.X, 1), 1)
	}
	if l.RepeatY {
		copies *= max(tile.Y/max(l.Image.Size.Y, 1), 1)
	}
	if copies > maxCopiesPerTile {
		l.RepeatX, l.RepeatY = false, false
	}
	if l.Collision {
		l.Reach, l.Image, l.Stamps = image.Rectangle{}, picture.Image{}, nil
	}
}
