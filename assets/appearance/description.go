package appearance

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
)

// Where the avatar's art is in a content folder.
const (
	Folder          = "avatar"
	DescriptionPath = Folder + "/avatar.toml"
)

// The largest frame keeps the most ragged outline well within a blob.
const (
	maxFrameWidth  = 32
	maxFrameHeight = 48
	maxSteps       = 8
)

// Description is the file at [DescriptionPath]. docs/art.md is its reference.
type Description struct {
	Size   [2]int `toml:"size"`
	Feet   [2]int `toml:"feet"`
	Shadow [2]int `toml:"shadow"`
	FPS    int    `toml:"fps"`
	// Tall and Short are the rows, counted down from the waist, that each step
	// of height repeats or removes.
	Tall  []int `toml:"tall"`
	Short []int `toml:"short"`
	// Directions has an entry for the name of each [Direction].
	Directions map[string]DirectionDescription `toml:"directions"`
	// Points gives each point's x, y and 1 if it is behind, for each direction
	// and then each column.
	Points map[string]map[string][][3]int `toml:"points"`
	// Weaves names, for a slot, the sheet that pins textures to the body.
	Weaves map[string]string `toml:"weaves"`
	// Assets names, for each asset, the sheet of each slot that it paints.
	Assets map[string]map[string]string `toml:"assets"`
}

// DirectionDescription says how the bakes are put together in one direction.
type DirectionDescription struct {
	// Order names every slot, from back to front.
	Order []string `toml:"order"`
	// Broad and Slim are the columns, counted from the feet, that each step of
	// build repeats or removes.
	Broad [][]int `toml:"broad"`
	Slim  [][]int `toml:"slim"`
}

func slotNames() []string {
	return []string{"head", "upper", "lower", "eyes", "hair", "skirt", "left-arm", "left-leg", "aux1", "aux2", "aux3"}
}

func (s Slot) String() string {
	if s >= Slots {
		return fmt.Sprintf("slot %d", uint8(s))
	}
	return slotNames()[s]
}

func parseSlot(name string) (Slot, error) {
	at := slices.Index(slotNames(), name)
	if at < 0 {
		return 0, fmt.Errorf("%q is not a slot: choose from %s", name, strings.Join(slotNames(), ", "))
	}
	return Slot(at), nil
}

func point(xy [2]int) image.Point { return image.Pt(xy[0], xy[1]) }

func (d *Description) validate() error {
	frame := image.Rectangle{Max: point(d.Size)}
	switch {
	case frame.Empty() || frame.Dx() > maxFrameWidth || frame.Dy() > maxFrameHeight:
		return fmt.Errorf("size must be from [1, 1] to [%d, %d]", maxFrameWidth, maxFrameHeight)
	case !point(d.Feet).In(frame):
		return errors.New("feet must be within size")
	case !point(d.Shadow).In(frame.Inset(-1)) || min(d.Shadow[0], d.Shadow[1]) < 0:
		return errors.New("shadow must be from [0, 0] to size")
	case d.FPS < 1 || d.FPS > 60:
		return errors.New("fps must be from 1 to 60")
	case max(len(d.Tall), len(d.Short)) > maxSteps:
		return fmt.Errorf("tall and short can each list up to %d rows", maxSteps)
	case len(d.Directions) != int(Directions):
		return errors.New("directions must have south, east, north and west")
	}
	for _, name := range BodyPoints() {
		if d.Points[name] == nil {
			return fmt.Errorf("every avatar has the point %q: add [points.%s]", name, name)
		}
	}
	return nil
}

func (d DirectionDescription) order() (order [Slots]Slot, err error) {
	if !slices.Equal(slices.Sorted(slices.Values(d.Order)), slices.Sorted(slices.Values(slotNames()))) {
		return order, fmt.Errorf("order must name each of these once: %s", strings.Join(slotNames(), ", "))
	}
	if max(len(slices.Concat(d.Broad...)), len(slices.Concat(d.Slim...))) > maxSteps {
		return order, fmt.Errorf("broad and slim can each list up to %d columns", maxSteps)
	}
	for i, name := range d.Order {
		order[i] = Slot(slices.Index(slotNames(), name))
	}
	return order, nil
}

func parseAnchors(name string, rows map[string][][3]int) (*[Frames]Anchor, error) {
	if IsHUD(name) || name == "" {
		return nil, errors.New("a point needs a name that does not begin with hud-")
	}
	var anchors [Frames]Anchor
	for d := range Directions {
		row := rows[d.String()]
		if len(row) != Columns {
			return nil, fmt.Errorf("%s has %d anchors: give it %d, each [x, y, behind]", d, len(row), Columns)
		}
		for column, a := range row {
			anchors[int(d)*Columns+column] = Anchor{image.Pt(a[0], a[1]), a[2] != 0}
		}
	}
	return &anchors, nil
}
