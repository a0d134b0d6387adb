package appearance

import (
	"fmt"
	"image"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/farfield-engine/farfield/internal/tomlfile"
)

// Library is a game's avatar art. It is safe for concurrent use.
type Library struct {
	// size and feet are those of a frame of the art.
	size, feet  image.Point
	layout      Layout
	tall, short []int
	directions  [Directions]DirectionDescription
	orders      [Directions][Slots]Slot
	points      []string
	anchors     map[string]*[Frames]Anchor
	weaves      [Slots]*sheet
	assets      map[string]*[Slots]*sheet
	// canvases are blank, and spare a bake most of its garbage.
	canvases sync.Pool
}

// Load reads the avatar folder of some content. The error wraps
// [fs.ErrNotExist] only if there is no such folder.
func Load(content fs.FS) (*Library, error) {
	if _, err := fs.Stat(content, Folder); err != nil {
		return nil, fmt.Errorf("the content has no avatar art, which docs/art.md describes: %w", err)
	}
	l, err := load(content)
	if err != nil {
		// Not wrapped, lest one missing file pass for content without avatars.
		return nil, fmt.Errorf("%s: %s", DescriptionPath, err.Error())
	}
	return l, nil
}

func load(content fs.FS) (*Library, error) {
	file, err := content.Open(DescriptionPath)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var d Description
	if err := tomlfile.Decode(file, &d); err != nil {
		return nil, err
	}
	if err := d.validate(); err != nil {
		return nil, err
	}
	l := &Library{
		size: point(d.Size), feet: point(d.Feet), tall: d.Tall, short: d.Short, points: BodyPoints(),
		anchors: map[string]*[Frames]Anchor{}, assets: map[string]*[Slots]*sheet{},
	}
	for direction := range Directions {
		l.directions[direction] = d.Directions[direction.String()]
		if l.orders[direction], err = l.directions[direction].order(); err != nil {
			return nil, fmt.Errorf("directions.%s: %w", direction, err)
		}
	}
	l.canvases.New = func() any { return newCanvas(l.size) }
	l.layout = l.roomyLayout(point(d.Shadow), d.FPS)
	for _, name := range slices.Sorted(maps.Keys(d.Points)) {
		if l.anchors[name], err = parseAnchors(name, d.Points[name]); err != nil {
			return nil, fmt.Errorf("points.%s: %w", name, err)
		}
		if !slices.Contains(l.points, name) {
			l.points = append(l.points, name)
		}
	}
	if l.weaves, err = openSheets(content, d.Weaves, l.size); err != nil {
		return nil, fmt.Errorf("weaves: %w", err)
	}
	for name, files := range d.Assets {
		sheets, err := openSheets(content, files, l.size)
		if err != nil {
			return nil, fmt.Errorf("assets.%s: %w", name, err)
		}
		l.assets[name] = &sheets
	}
	return l, nil
}

// Points returns [BodyPoints], and then those that the content adds.
func (l *Library) Points() []string { return slices.Clone(l.points) }

// Has reports whether there is art with a name.
func (l *Library) Has(asset string) bool { return l.assets[asset] != nil }

// Layout describes the sheets that [Library.Compose] returns.
func (l *Library) Layout() Layout { return l.layout }
