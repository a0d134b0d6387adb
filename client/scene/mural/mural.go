// Package mural paints the scenery of maps on the CPU, at the resolution of the
// screen. Each sprite is scaled, turned and tinted once, into a decal, so a frame
// is little more than copying rows.
//
// Plans and images load in the background, as the cells that use them come near.
package mural

import (
	"bytes"
	"image"
	"io/fs"
	"log/slog"
	"maps"

	"github.com/farfield-engine/farfield/assets/scenery"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
)

// unusedTurns is how many frames something is kept after its last use.
const unusedTurns = 1200

// Parts returns a plan or a tileset.
type Parts func(blob.Hash) ([]byte, error)

// Mural is the scenery around a camera. It is for one goroutine.
type Mural struct {
	stock  *stock
	cells  map[grid.Cell]*cell
	decals decals
	frame  frame
}

// cell is decoded scenery.
type cell struct {
	data   []byte
	shares []scenery.Share
	// images are those that it shows. They are known once listed is set.
	images []picture.Image
	listed bool
}

// New returns an empty mural. Many goroutines use images and parts, which may wait.
func New(images fs.FS, parts Parts) *Mural {
	return &Mural{stock: newStock(images, parts), cells: map[grid.Cell]*cell{}, decals: decals{limit: maxDecalBytes}}
}

// Prepare begins a frame. It loads what the cells of seen show, and then those of
// near, and reports whether seen can be painted whole. sceneryOf returns nil for
// a cell that has none or is not at hand.
func (m *Mural) Prepare(seen, near grid.Area, sceneryOf func(grid.Cell) []byte) (ready bool) {
	m.stock.advance()
	m.decals.advance()
	maps.DeleteFunc(m.cells, func(id grid.Cell, _ *cell) bool { return !near.Contains(id) })
	for id := range near.Cells() {
		m.take(id, sceneryOf(id))
	}
	ready = true
	for id := range seen.Cells() {
		ready = m.load(m.cells[id]) && ready
	}
	// What the player is waiting for has the connection to itself.
	if ready {
		for _, c := range m.cells {
			m.load(c)
		}
	}
	return ready
}

func (m *Mural) take(id grid.Cell, data []byte) {
	if len(data) == 0 {
		delete(m.cells, id)
	} else if c := m.cells[id]; c == nil || !bytes.Equal(c.data, data) {
		shares, err := scenery.Decode(data)
		if err != nil {
			slog.Warn("a cell is drawn without its maps", "cell", id, "error", err)
		}
		m.cells[id] = &cell{data: data, shares: shares}
	}
}

// load asks for all that a cell needs, and reports whether the waiting is over.
func (m *Mural) load(c *cell) bool {
	if c == nil {
		return true
	}
	ready := true
	for _, share := range c.shares {
		ready = m.stock.plan(share.Plan).settled() && ready
	}
	if ready && !c.listed {
		c.images, c.listed = m.imagesOf(c), true
	}
	for _, img := range c.images {
		ready = m.stock.image(img).settled() && ready
	}
	return ready
}

func (m *Mural) imagesOf(c *cell) (images []picture.Image) {
	listed := map[picture.Image]bool{{}: true}
	add := func(img picture.Image) {
		if !listed[img] {
			listed[img], images = true, append(images, img)
		}
	}
	for _, share := range c.shares {
		plan := m.stock.plan(share.Plan).get()
		if plan == nil {
			continue
		}
		for i := range plan.Layers {
			add(plan.Layers[i].Image)
		}
		for gid := range gidsOf(plan, share.Cell) {
			if set, sprite, ok := plan.Tile(gid); ok {
				add(sprite.Image)
				_, id := plan.Find(gid)
				for _, frame := range set.Animations[id] {
					add(frame.Image)
				}
			}
		}
	}
	return images
}

// gidsOf returns the tiles that show in a share.
func gidsOf(plan *picture.Plan, c *picture.Cell) map[picture.GID]struct{} {
	gids := map[picture.GID]struct{}{}
	var last picture.GID
	add := func(layer int, gid picture.GID) {
		if gid != last && layer < len(plan.Layers) && !plan.Layers[layer].Collision {
			last, gids[gid.Plain()] = gid, struct{}{}
		}
	}
	for i := range plan.Layers {
		for _, stamp := range plan.Layers[i].Stamps {
			add(i, stamp.GID)
		}
	}
	if c == nil {
		return gids
	}
	for _, tiles := range c.Layers {
		for _, gid := range tiles.GIDs {
			add(tiles.Layer, gid)
		}
	}
	for _, stamp := range c.Stamps {
		add(stamp.Layer, stamp.GID)
	}
	return gids
}

// Reaches reports whether any prepared cell of an area has scenery.
func (m *Mural) Reaches(area grid.Area) bool {
	for id := range m.cells {
		if area.Contains(id) {
			return true
		}
	}
	return false
}

// Extent returns the tiles that the prepared maps span, and the size in pixels of
// the widest of their tiles. Both are zero without maps.
func (m *Mural) Extent() (tiles image.Rectangle, tilePixels int) {
	for id, c := range m.cells {
		for _, share := range c.shares {
			if plan := m.stock.loadedPlan(share.Plan); plan != nil {
				tiles = tiles.Union(plan.Bounds.Add(shiftOf(id, share).Mul(grid.CellTiles)))
				tilePixels = max(tilePixels, plan.TileSize.X)
			}
		}
	}
	return tiles, tilePixels
}

// shiftOf returns the cell of the space at which a map's own cell (0, 0) lies.
func shiftOf(id grid.Cell, share scenery.Share) image.Point {
	return image.Pt(int(id.X), int(id.Y)).Sub(share.At)
}

// Covers reports whether a map has a tile under figures at a tile of a space.
func (m *Mural) Covers(space grid.Space, x, y int) bool {
	c := m.cells[grid.CellOfTile(space, x, y)]
	if c == nil {
		return false
	}
	at := (y&(grid.CellTiles-1))*grid.CellTiles + x&(grid.CellTiles-1)
	for _, share := range c.shares {
		plan := m.stock.loadedPlan(share.Plan)
		if plan == nil || share.Cell == nil {
			continue
		}
		for _, tiles := range share.Cell.Layers {
			if tiles.GIDs[at] != 0 && tiles.Layer < len(plan.Layers) {
				if layer := &plan.Layers[tiles.Layer]; layer.Level == picture.Below && !layer.Collision {
					return true
				}
			}
		}
	}
	return false
}

// Images returns how many images are in memory or on their way.
func (m *Mural) Images() int { return len(m.stock.images) }
