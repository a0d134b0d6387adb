// Package readout is what a running game says of itself: the client object of
// /api/status. It links no graphics, so that any program can read one.
package readout

import "github.com/quasilyte/gmath"

// Client is one reading.
type Client struct {
	Figures
	Screen
	// Play is nil outside a world.
	Play *Play `json:"play,omitempty"`
}

// Figures measure the drawing.
type Figures struct {
	// X and Y are the avatar's position, in tiles.
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// FPS is the mean over the last 2 seconds.
	FPS float64 `json:"fps"`
	// FrameP50MS and FrameP99MS are the median and the 99th percentile of the time
	// between frames, over the last 10 seconds.
	FrameP50MS float64 `json:"frame_p50_ms"`
	FrameP99MS float64 `json:"frame_p99_ms"`
	// HeapBytes is what the last garbage collection left of the whole process's heap.
	HeapBytes uint64 `json:"heap_bytes"`
	// MissingGround counts the frames in play that had a cell on screen which
	// was not at hand.
	MissingGround int `json:"missing_ground"`
	// Frames counts them all.
	Frames int `json:"frames"`
}

// Pos returns X and Y.
func (f Figures) Pos() gmath.Vec { return gmath.Vec{X: f.X, Y: f.Y} }

// Screen is what the keys would work, as of the last frame. It holds nothing that
// is typed or said, since that can be a login code or private.
type Screen struct {
	// Top is "world", "waiting", or the id of the top window or menu.
	Top string `json:"screen"`
	// Heading is the first line of that window.
	Heading string `json:"heading,omitempty"`
	// Focus names the control or the item that has the focus.
	Focus string `json:"focus,omitempty"`
	// Target is the RefNum of the thing that the prompt is for.
	Target uint64 `json:"target,omitempty,string"`
	Moving bool   `json:"moving,omitempty"`
}

// Play is what the player knows of the world.
type Play struct {
	Indoors   bool   `json:"indoors"`
	Objective string `json:"objective,omitempty"`
	// Goal is where outdoors the objective leads, if anywhere.
	Goal *Place `json:"goal,omitempty"`
	// Asker is the RefNum of what has asked a question, and Options are the answers.
	Asker   uint64   `json:"asker,omitempty,string"`
	Options []string `json:"options,omitempty"`
	Carried []Item   `json:"carried"`
	// Things are those within [Radius] tiles each way, nearest first.
	Things []Thing `json:"things"`
	// Ground has a row of tiles to a string, north first, with the avatar's tile in
	// the middle and [Radius] more on each side. [Solid] marks those that block it.
	Ground []string `json:"ground"`
}

const (
	// Radius is how far a reading sees, in tiles.
	Radius = 32
)

// The letters of [Play.Ground].
const (
	Solid = '#'
	Free  = '.'
)

// Place is a position in tiles.
type Place struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Item is something that the player carries.
type Item struct {
	Ref    uint64 `json:"ref,string"`
	Record string `json:"record"`
	Count  int    `json:"count"`
	// Point is where it is worn, if it is.
	Point string `json:"point,omitempty"`
}

// Thing is something in the world.
type Thing struct {
	Ref    uint64 `json:"ref,string"`
	Record string `json:"record"`
	Name   string `json:"name,omitempty"`
	Place
}

// Held returns all that the player carries of a record, as one item.
func (p *Play) Held(record string) (all Item) {
	for _, item := range p.Carried {
		if item.Record == record {
			item.Count += all.Count
			all = item
		}
	}
	return all
}

// Nearest returns the nearest thing of a record. Its Ref is zero if there is none.
func (p *Play) Nearest(record string) Thing {
	for _, t := range p.Things {
		if t.Record == record {
			return t
		}
	}
	return Thing{}
}
