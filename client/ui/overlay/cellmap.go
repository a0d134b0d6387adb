package overlay

import (
	"image"
	"math"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/grid"
)

// The side of a cell on the map, in points.
const (
	minZoom     = 1
	defaultZoom = 10
	maxZoom     = 48
)

// cellMap is the part of a space that the map shows.
type cellMap struct {
	space grid.Space
	// centre is in tiles. It follows the avatar until the map is panned.
	centre gmath.Vec
	panned bool
	zoom   int
	size   image.Point
	// held is where the pointer last was in a drag.
	held image.Point
}

func newCellMap() cellMap { return cellMap{zoom: defaultZoom} }

// point converts a position in tiles. The position and the centre are rounded
// apart, so that all cells shift at the same moment.
func (m *cellMap) point(pos gmath.Vec) image.Point {
	scale := float64(m.zoom) / grid.CellTiles
	along := func(at, centre float64) int { return int(math.Floor(at*scale) - math.Floor(centre*scale)) }
	return image.Pt(along(pos.X, m.centre.X), along(pos.Y, m.centre.Y)).Add(m.size.Div(2))
}

// position is the inverse of point.
func (m *cellMap) position(point image.Point) gmath.Vec {
	scale := float64(m.zoom) / grid.CellTiles
	centre := gmath.Vec{X: math.Floor(m.centre.X*scale) + 0.5, Y: math.Floor(m.centre.Y*scale) + 0.5}
	return vec(point.Sub(m.size.Div(2))).Add(centre).Divf(scale)
}

func (m *cellMap) cellAt(point image.Point) grid.Cell {
	return grid.Spot{Space: m.space, Pos: m.position(point)}.Cell()
}

func (m *cellMap) rect(a grid.Area) image.Rectangle {
	return image.Rectangle{
		Min: m.point(grid.Cell{X: a.MinX, Y: a.MinY}.Origin()),
		Max: m.point(grid.Cell{X: a.MaxX, Y: a.MaxY}.Origin()),
	}
}

func (m *cellMap) follow(avatar grid.Spot) {
	if !m.panned || avatar.Space != m.space {
		m.space, m.centre, m.panned = avatar.Space, avatar.Pos, false
	}
}

func (m *cellMap) lookAt(pos gmath.Vec) { m.centre, m.panned = pos, true }

// zoomBy changes the zoom by steps of about a quarter.
func (m *cellMap) zoomBy(steps int) {
	for ; steps > 0; steps-- {
		m.zoom = min(m.zoom+max(m.zoom/4, 1), maxZoom)
	}
	for ; steps < 0; steps++ {
		m.zoom = max(m.zoom-max(m.zoom/5, 1), minZoom)
	}
}

// steer zooms and pans by the mouse.
func (m *cellMap) steer(p *kit.Panel) {
	pointer := p.Pointer()
	if notches := p.Screen.Notches(); notches != 0 && p.Pointed(p.Area()) {
		under := m.position(pointer)
		m.zoomBy(notches)
		if m.panned {
			m.centre = m.centre.Add(under.Sub(m.position(pointer)))
		}
	}
	if p.Dragged(p.Area()) && !p.Screen.Input.Click && pointer != m.held {
		m.lookAt(m.centre.Add(m.position(m.held).Sub(m.position(pointer))))
	}
	m.held = pointer
}

// onMap returns where a spot shows on a map of the given space. Seen from
// outside, an interior is in the middle of the cell that has its door.
func onMap(spot grid.Spot, space grid.Space) (gmath.Vec, bool) {
	if outside, _, ok := spot.Space.Door(); ok && space == grid.Exterior {
		return outside.Origin().Add(gmath.Vec{X: grid.CellTiles / 2, Y: grid.CellTiles / 2}), true
	}
	return spot.Pos, spot.Space == space
}
