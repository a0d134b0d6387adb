// Startergen draws the tileset of a new content folder, to the file that it is given.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
)

const side, columns = 16, 4

// paint gives the colour of one pixel of a tile, as 0xRRGGBB, or 0 for none.
type paint func(x, y int) uint32

// speck scatters numbers below n over a tile.
func speck(x, y, n int) int {
	h := uint32(x*374761393+y*668265263) * 1274126177
	return int((h^h>>15)*2246822519>>16) % n
}

func speckled(base, light, dark uint32) paint {
	return func(x, y int) uint32 {
		return [...]uint32{light, dark, base}[min(speck(x, y, 18), 2)]
	}
}

// courses lays rows of blocks, each row shifted by half a block.
func courses(width, height int, joint, top, face uint32) paint {
	return func(x, y int) uint32 {
		switch {
		case y%height == height-1 || (x+y/height*width/2)%width == 0:
			return joint
		case y%height == 0:
			return top
		}
		return face
	}
}

func water(x, y int) uint32 {
	if y%5 == 2 && (x+y*3)%16 < 4 {
		return 0x8cc4e4
	}
	return 0x4a8fc4
}

func bush(x, y int) uint32 {
	switch dx, dy := 2*x-15, 2*y-16; {
	case dx*dx+dy*dy > 225:
		return 0
	case dx*dx+dy*dy > 170:
		return 0x24502e
	case dx+dy < 2 && speck(x, y, 3) == 0:
		return 0x5aa050
	}
	return 0x3a7a3e
}

func flowers(x, y int) uint32 {
	for i, at := range [...]image.Point{{3, 4}, {11, 6}, {6, 12}} {
		switch dx, dy := x-at.X, y-at.Y; dx*dx + dy*dy {
		case 0:
			return 0xf4c84a
		case 1:
			return [...]uint32{0xfaf4e8, 0xe88aa0}[i%2]
		}
	}
	return 0
}

func main() {
	tiles := []paint{
		speckled(0x6aaa50, 0x80bc5e, 0x5a9846), speckled(0xd0b07c, 0xe0c694, 0xb89868),
		courses(16, 4, 0x7c5634, 0xb88a58, 0xa87a4c), flowers,
		courses(8, 4, 0x5c5a66, 0xb0aeb4, 0x908e98), courses(4, 4, 0x7a3430, 0xc8664c, 0xb05040), water, bush,
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*side, len(tiles)/columns*side))
	for i, tile := range tiles {
		for p := range side * side {
			if c := tile(p%side, p/side); c != 0 {
				sheet.SetNRGBA(i%columns*side+p%side, i/columns*side+p/side, color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff})
			}
		}
	}
	var file bytes.Buffer
	if len(os.Args) != 2 {
		log.Fatal("name the PNG file to write")
	}
	if err := png.Encode(&file, sheet); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], file.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}
