package overlay

import (
	"image"
	"math"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
)

// The side of a cell on the map, in points.
const (
	minZoom = 1
	maxZoom = 48
	// The map chooses between these, until the player zooms.
	minFitZoom = 7
	maxFitZoom = 20
)

const (
	// fitCells is how far from the avatar the map looks for cells to fit. It
	// covers the trail of a flight, to where that unloads in solo play.
	fitCells = 32
	// fitMargin is the cells that it keeps around them, and around the avatar.
	fitMargin = 5
)

// cellMap is the part of a space that the map shows.
type cellMap struct {
	space grid.Space
	// centre is in tiles. It follows the avatar until the map is panned.
	centre gmath.Vec
	panned bool
	// While following, it is shift tiles off the avatar, to take in a trail.
	shift  gmath.Vec
	zoom   int
	zoomed bool
	size   image.Point
	// held is where the pointer last was in a drag.
	held image.Point
}

func newCellMap() cellMap { return cellMap{zoom: maxFitZoom} }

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
	if avatar.Space != m.space {
		m.space, m.panned, m.shift = avatar.Space, false, gmath.Vec{}
	}
	if !m.panned {
		m.centre = avatar.Pos.Add(m.shift)
	}
}

// fit takes one step toward showing all the cells near the avatar, unless the
// player has taken over.
func (m *cellMap) fit(avatar grid.Spot, cells []*protocol.CellReport) {
	if m.panned || m.zoomed {
		m.shift = m.shift.Mulf(0.5)
		return
	}
	near, extent := avatar.Cell().Around(fitCells), avatar.Cell().Around(0)
	for _, c := range cells {
		if cell := (grid.Cell{Space: avatar.Space, X: c.X, Y: c.Y}); near.Contains(cell) {
			extent = extent.Union(cell.Around(0))
		}
	}
	room := min(m.size.X/int(extent.MaxX-extent.MinX+fitMargin), m.size.Y/int(extent.MaxY-extent.MinY+fitMargin))
	// Zooming in only with room to spare keeps it from hunting.
	if room < m.zoom && m.zoom > minFitZoom {
		m.zoom--
	} else if room > m.zoom+1 && m.zoom < maxFitZoom {
		m.zoom++
	}
	middle := gmath.Vec{X: float64(extent.MinX + extent.MaxX), Y: float64(extent.MinY + extent.MaxY)}.Mulf(grid.CellTiles / 2)
	limit := float64(max(min(m.size.X, m.size.Y)/2/m.zoom-fitMargin, 0)) * grid.CellTiles
	m.shift = m.shift.LinearInterpolate(middle.Sub(avatar.Pos).ClampLen(limit), 0.2)
}

func (m *cellMap) lookAt(pos gmath.Vec) { m.centre, m.panned = pos, true }

// zoomBy changes the zoom by steps of about a quarter.
func (m *cellMap) zoomBy(steps int) {
	m.zoomed = true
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
