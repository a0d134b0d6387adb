package scenery

import (
	"math/bits"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/grid"
)

// A layer is a series of words, each with its kind in the two low bits. The first
// three kinds are runs of tiles that can be guessed from those before them.
const (
	likeWest = iota
	likeNorth
	// afterWest is the next tile of the sheet, as in a house that was stamped whole.
	afterWest
	// literal is one tile, as its difference from the last that was not empty.
	literal
)

func guess(gids *picture.GIDs, i int, kind uint64) picture.GID {
	switch {
	case kind == likeNorth && i >= grid.CellTiles:
		return gids[i-grid.CellTiles]
	case kind == likeNorth || i == 0:
		return 0
	case kind == afterWest:
		return gids[i-1] + 1
	}
	return gids[i-1]
}

func (c *coder) gids(gids **picture.GIDs) {
	if c.reading {
		*gids = c.readGIDs()
	} else {
		c.writeGIDs(*gids)
	}
}

func (c *coder) writeGIDs(gids *picture.GIDs) {
	var last picture.GID
	for i := 0; i < len(gids); {
		kind, run := longestRun(gids, i)
		switch gid := gids[i]; {
		case run > 0:
			c.word(uint64(run-1)<<2 | kind)
		case gid == 0:
			c.word(literal)
		default:
			step := zigzag(int64(gid.Plain()) - int64(last.Plain()))
			// Flips go to the top, so that a tile without them stays short.
			c.word((step|uint64(bits.Reverse32(uint32(gid&^picture.MaxGID)))<<30+1)<<2 | literal)
			last = gid
		}
		i += max(run, 1)
	}
}

func longestRun(gids *picture.GIDs, from int) (best uint64, longest int) {
	for kind := range uint64(literal) {
		end := from
		for end < len(gids) && gids[end] == guess(gids, end, kind) {
			end++
		}
		if end-from > longest {
			best, longest = kind, end-from
		}
	}
	return best, longest
}

func (c *coder) readGIDs() *picture.GIDs {
	var last picture.GID
	gids := new(picture.GIDs)
	for i := 0; i < len(gids) && !c.failed; {
		word := c.word(0)
		kind, n := word&3, word>>2
		if kind == literal {
			if n > 0 {
				plain := picture.GID(int64(last.Plain()) + unzigzag((n-1)&(1<<30-1)))
				last = plain.Plain() | picture.GID(bits.Reverse32(uint32((n-1)>>30)))&^picture.MaxGID
				gids[i] = last
			}
			i++
			continue
		}
		if c.require(n < uint64(len(gids)-i)); c.failed {
			break
		}
		for end := i + int(n); i <= end; i++ {
			gids[i] = guess(gids, i, kind)
		}
	}
	return gids
}
