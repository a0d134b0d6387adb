//go:build linux

package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"math"
	"slices"
	"sort"
	"time"
)

const (
	// unchanged is the index that lets the frame before show through.
	unchanged = 0
	// shortestRun is the fewest unchanged pixels in a row that are worth marking so.
	// Fewer would only break up the patterns that compression feeds on.
	shortestRun = 48
)

// encode makes a looping GIF of as many of the last frames as fit in limit bytes, and
// says how many that is. It has one palette and no dithering, which would crawl over
// pixel art.
func encode(frames []*image.RGBA, gap time.Duration, limit int) (file []byte, kept int, err error) {
	palette, indexOf := choosePalette(frames)
	bounds := frames[0].Bounds()
	var whole, changes []*image.Paletted
	before := make([]uint8, bounds.Dx()*bounds.Dy())
	for _, frame := range frames {
		picture, change := image.NewPaletted(bounds, palette), image.NewPaletted(bounds, palette)
		for i := range picture.Pix {
			picture.Pix[i] = indexOf[colourAt(frame, i)]
		}
		copy(change.Pix, picture.Pix)
		markUnchanged(change.Pix, before)
		whole, changes, before = append(whole, picture), append(changes, change), picture.Pix
	}
	from := func(first int) []byte {
		var out bytes.Buffer
		err = errors.Join(err, gif.EncodeAll(&out, &gif.GIF{
			Config:   image.Config{ColorModel: palette, Width: bounds.Dx(), Height: bounds.Dy()},
			Image:    slices.Concat(whole[first:first+1], changes[first+1:]),
			Delay:    slices.Repeat([]int{int(gap / (10 * time.Millisecond))}, len(frames)-first),
			Disposal: slices.Repeat([]byte{gif.DisposalNone}, len(frames)-first),
		}))
		return out.Bytes()
	}
	first := sort.Search(len(frames)-1, func(first int) bool { return len(from(first)) <= limit })
	file = from(first)
	return file, len(frames) - first, err
}

func markUnchanged(pixels, before []uint8) {
	for start := 0; start < len(pixels); {
		end := start
		for end < len(pixels) && pixels[end] == before[end] {
			end++
		}
		for i := start; i < end && end-start >= shortestRun; i++ {
			pixels[i] = unchanged
		}
		start = end + 1
	}
}

// rgb is 0xRRGGBB.
type rgb uint32

func colourAt(frame *image.RGBA, pixel int) rgb {
	p := frame.Pix[4*pixel:]
	return rgb(p[0])<<16 | rgb(p[1])<<8 | rgb(p[2])
}

func (c rgb) rgba() color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff} }

// distance is squared, and weighs most what the eye sees best.
func (c rgb) distance(to rgb) float64 {
	a, b := c.rgba(), to.rgba()
	r, g, blue := float64(a.R)-float64(b.R), float64(a.G)-float64(b.G), float64(a.B)-float64(b.B)
	return 3*r*r + 4*g*g + 2*blue*blue
}

// choosePalette adds, again and again, the colour that is worst served so far. It
// mixes none, so the art's own colours come through exactly.
func choosePalette(frames []*image.RGBA) (palette color.Palette, indexOf []uint8) {
	uses := map[rgb]float64{}
	for _, frame := range frames {
		for i := range len(frame.Pix) / 4 {
			// Neighbours are mostly alike, and counting edges favours detail over plain areas.
			if c := colourAt(frame, i); i == 0 || c != colourAt(frame, i-1) {
				uses[c]++
			}
		}
	}
	colours := slices.Sorted(maps.Keys(uses))
	errs := slices.Repeat([]float64{math.MaxFloat32}, len(colours))
	palette, indexOf = color.Palette{unchanged: color.RGBA{}}, make([]uint8, 1<<24)
	for len(palette) < 256 {
		chosen := colours[slices.Index(errs, slices.Max(errs))]
		for i, c := range colours {
			if err := c.distance(chosen) * uses[c]; err < errs[i] {
				errs[i], indexOf[c] = err, uint8(len(palette))
			}
		}
		palette = append(palette, chosen.rgba())
	}
	return palette, indexOf
}
