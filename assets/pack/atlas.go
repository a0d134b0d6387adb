package pack

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"io/fs"
	"iter"
	"slices"
	"sync"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/scenery"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
)

// A map outdoors is filed under each square of squareCells that it touches, unless
// those are more than maxSquares.
const squareCells, maxSquares = 16, 64

// atlas is the compiled maps of some content. Any goroutine may use it.
type atlas struct {
	title, bare string
	own         fs.FS
	words       *vocabulary
	cache       *cache

	sheets    []*sheet
	names     []string
	byName    map[string]*sheet
	interiors map[grid.Space]*sheet
	// renamed has, by its map's name, the first by name of the sheets that have another.
	renamed map[string]*sheet
	// parts has a map that uses each part.
	parts map[blob.Hash]*sheet
	// squares and vast have indexes of the sheets outdoors.
	squares map[image.Point][]int32
	vast    []int32
	// landmarks are those of the sheets outdoors.
	landmarks []assets.Landmark
	// outdoors is the cells of the maps that are the exterior.
	outdoors image.Rectangle
	// generated says that there is terrain, and start is nil to start where that does.
	generated bool
	start     *grid.Spot

	mending sync.Mutex
}

func newAtlas(sheets []*sheet, b *builder) *atlas {
	a := &atlas{
		title: b.manifest.Title, bare: b.bare, own: b.own, renamed: map[string]*sheet{}, words: b.words, cache: b.cache,
		byName: map[string]*sheet{}, interiors: map[grid.Space]*sheet{}, parts: map[blob.Hash]*sheet{}, squares: map[image.Point][]int32{},
	}
	for _, s := range sheets {
		if name := nameOf(s.Path, a.bare); name != s.name && (a.renamed[name] == nil || s.name < a.renamed[name].name) {
			a.renamed[name] = s
		}
		if a.byName[s.name] = s; s.summary == nil {
			continue
		}
		i := int32(len(a.sheets))
		a.sheets, a.names, a.parts[s.Plan] = append(a.sheets, s), append(a.names, s.name), s
		for _, hash := range b.index.Needs[s.Needs].Tilesets {
			a.parts[hash] = s
		}
		if s.role != asInterior {
			a.landmarks = append(a.landmarks, s.Landmarks...)
		}
		if s.role == asExterior {
			a.outdoors = a.outdoors.Union(picture.CellsOf(s.Bounds))
		}
		switch squares := picture.Covering(s.Cells, image.Pt(squareCells, squareCells)); {
		case s.role == asInterior:
			a.interiors[s.space] = s
		case int64(squares.Dx())*int64(squares.Dy()) > maxSquares:
			a.vast = append(a.vast, i)
		default:
			for square := range pointsOf(squares) {
				a.squares[square] = append(a.squares[square], i)
			}
		}
	}
	return a
}

// hash is [assets.Content.MapsHash]. It leaves out the files' times, which differ between
// copies of the same content.
func (a *atlas) hash(terrain string) blob.Hash {
	text := fmt.Appendln(nil, terrain, a.start)
	for _, s := range a.sheets {
		text = fmt.Appendln(text, s.name, s.role, s.Hash, s.Title, s.Bounds, s.Entrance, s.Points, s.Landmarks)
	}
	return blob.Of(text)
}

// touching returns the maps that have a share in a cell, bottom first.
func (a *atlas) touching(cell grid.Cell) (sheets []*sheet) {
	if cell.Space != grid.Exterior {
		if s := a.interiors[cell.Space]; s != nil {
			return []*sheet{s}
		}
		return nil
	}
	at := image.Pt(int(cell.X), int(cell.Y))
	square := picture.Covering(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}, image.Pt(squareCells, squareCells)).Min
	near := slices.Concat(a.squares[square], a.vast)
	slices.Sort(near)
	for _, i := range near {
		if at.In(a.sheets[i].Cells) && len(sheets) < scenery.MaxShares {
			sheets = append(sheets, a.sheets[i])
		}
	}
	return sheets
}

// read gives use one of a map's files, which it compiles again if that fails.
func (a *atlas) read(s *sheet, hash blob.Hash, use func(io.ReaderAt) error) error {
	if a.cache.read(hash, use) == nil {
		return nil
	}
	a.mending.Lock()
	defer a.mending.Unlock()
	if a.cache.read(hash, use) == nil {
		return nil
	}
	c, err := compileMap(context.Background(), tiled.NewLoader(a.own), a.words, s.placement)
	if err == nil {
		c.parts[c.Hash] = c.file
		if c.parts[hash] == nil {
			// Without the index, the next start trusts nothing here.
			_ = a.cache.write(indexFile, nil)
			return fmt.Errorf("the compiled copy of %s is damaged, and the map has changed since: restart to load it", s.Path)
		}
		err = a.cache.write(hash.String(), c.parts[hash])
	}
	if err != nil {
		return fmt.Errorf("the compiled copy of %s is damaged, and cannot be made again: %w", s.Path, err)
	}
	return a.cache.read(hash, use)
}

// section returns a map's first section with a key from low to high, or nil.
func (a *atlas) section(s *sheet, low, high key) (found key, data []byte, err error) {
	err = a.read(s, s.Hash, func(file io.ReaderAt) (err error) {
		found, data, err = table{file, s.Sections}.first(low, high)
		return err
	})
	return found, data, err
}

// things yields those of a map in the cells with keys from low to high.
func (a *atlas) things(s *sheet, low, high key) iter.Seq2[*thing, error] {
	return func(yield func(*thing, error) bool) {
		for next := low; next <= high; {
			found, data, err := a.section(s, next, high)
			var things []thing
			if data != nil {
				err = json.Unmarshal(data, &things)
			}
			if err != nil {
				yield(nil, err)
			}
			if err != nil || data == nil {
				return
			}
			for i := range things {
				if !yield(&things[i], nil) {
					return
				}
			}
			next = found + 1
		}
	}
}

func (a *atlas) allThings(s *sheet) iter.Seq2[*thing, error] {
	return a.things(s, thingsKind, groundKind-1)
}

// part implements [assets.Content.Part].
func (a *atlas) part(hash blob.Hash) (data []byte) {
	s := a.parts[hash]
	if s == nil {
		return nil
	}
	if s.Plan == hash {
		_, data, _ = a.section(s, planKey, planKey)
		return data
	}
	_ = a.read(s, hash, func(file io.ReaderAt) (err error) {
		if data, err = io.ReadAll(io.NewSectionReader(file, 0, scenery.MaxPartBytes)); blob.Of(data) != hash {
			data, err = nil, cmp.Or(err, errDamaged)
		}
		return err
	})
	return data
}
