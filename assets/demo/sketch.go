package demo

import "strings"

// sketch is a piece of a cell, drawn as text with a letter to a tile. A full stop
// leaves its tile alone, and an underscore is more of the solid thing beside it.
type sketch struct {
	width, height int
	marks         []mark
	// doors are the marks that are digits.
	doors []mark
}

type mark struct {
	x, y   int
	letter byte
	// under is the paving that a thing stands on, or zero.
	under byte
	// wide things cover their own tile and the next to the east.
	wide bool
}

// pavings are the letters that are ground and nothing else.
const pavings = ":#%;"

// draw reads rows that are separated by white space.
func draw(text string) *sketch {
	rows := strings.Fields(text)
	for _, row := range rows {
		if len(row) != len(rows[0]) {
			panic("a sketch has a row of the wrong length: " + row)
		}
	}
	at := func(x, y int) byte {
		if y < 0 || y >= len(rows) || x < 0 || x >= len(rows[y]) {
			return '.'
		}
		return rows[y][x]
	}
	k := &sketch{width: len(rows[0]), height: len(rows)}
	box{0, 0, k.width - 1, k.height - 1}.each(func(x, y int) {
		m := mark{x: x, y: y, letter: at(x, y)}
		m.wide = m.letter != '_' && at(x+1, y) == '_' && at(x-1, y) != '_'
		near := string([]byte{m.letter, m.letter, at(x-1, y), at(x+1, y), at(x, y-1), at(x, y+1)})
		for _, paving := range pavings {
			if strings.Count(near, string(paving)) >= 2 && (m.under == 0 || m.letter == byte(paving)) {
				m.under = byte(paving)
			}
		}
		if '0' <= m.letter && m.letter <= '9' {
			k.doors = append(k.doors, m)
		}
		if m.letter != '.' {
			k.marks = append(k.marks, m)
		}
	})
	return k
}

// placement is a sketch with its north-west corner on a tile of a cell.
type placement struct {
	*sketch
	x, y int
	// mirrored swaps east and west, and flipped north and south.
	mirrored, flipped bool
}

// centred puts a sketch of odd width in the middle of a cell.
func centred(k *sketch, mirrored bool) placement {
	return placement{sketch: k, x: middle - k.width/2, y: middle - k.height/2, mirrored: mirrored}
}

func (p placement) box() box { return box{p.x, p.y, p.x + p.width - 1, p.y + p.height - 1} }

// tile returns where a mark falls in the cell.
func (p placement) tile(m mark) (x, y int) {
	if p.mirrored {
		m.x = p.width - 1 - m.x
	}
	if p.flipped {
		m.y = p.height - 1 - m.y
	}
	return p.x + m.x, p.y + m.y
}

// find returns the tile of the first mark with a letter, which must be there.
func (p placement) find(letter byte) (x, y int) {
	for _, m := range p.marks {
		if m.letter == letter {
			return p.tile(m)
		}
	}
	panic("the sketch lacks the mark " + string(letter))
}
