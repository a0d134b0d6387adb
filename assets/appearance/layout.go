package appearance

import "image"

// Direction is a row of a sheet.
type Direction int

// The directions.
const (
	South Direction = iota
	East
	North
	West

	// Directions is how many rows a sheet has.
	Directions
)

func (d Direction) String() string { return [...]string{"south", "east", "north", "west"}[d] }

// Action is a run of columns in a sheet.
type Action int

// The actions, from left to right.
const (
	Idle Action = iota
	Walk
	Run
	Sit

	// Actions is how many actions there are.
	Actions
)

// Len returns how many frames an action has.
func (a Action) Len() int { return [Actions]int{2, 4, 4, 1}[a] }

// Frame is one picture of a sheet, counted in rows from the top left.
type Frame int

const (
	// Columns is how many frames each direction has.
	Columns = 11
	// Frames is how many frames a sheet has.
	Frames = Columns * Frame(Directions)
)

// FrameOf returns the frame that is some steps into an action, which repeats.
func FrameOf(d Direction, a Action, step uint) Frame {
	column := int(step % uint(a.Len()))
	for earlier := range a {
		column += earlier.Len()
	}
	return Frame(int(d)*Columns + column)
}

// Direction returns the way that the avatar faces in f.
func (f Frame) Direction() Direction { return Direction(f / Columns) }

// In returns where f is in a sheet whose frames have the given size.
func (f Frame) In(size image.Point) image.Rectangle {
	corner := image.Pt(int(f%Columns)*size.X, int(f/Columns)*size.Y)
	return image.Rectangle{corner, corner.Add(size)}
}

// Layout describes the sheets that [Library.Compose] returns. Their frames are
// larger than those of the art, with room for any height and build.
type Layout struct {
	// Size is that of one frame.
	Size image.Point
	// Feet is the point of a frame that goes at the avatar's position.
	Feet image.Point
	// Shadow is the size of the oval under the feet, which is not in the sheet.
	Shadow image.Point
	// FPS is frames a second when walking.
	FPS int
}

// Anchor is where an attachment point is in one frame.
type Anchor struct {
	// At is in art pixels from the feet.
	At image.Point
	// Behind means that the avatar hides what is attached.
	Behind bool
}
