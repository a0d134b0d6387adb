package explored

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/internal/arith"
)

const (
	pagePixels = 128
	pageBytes  = 4 * pagePixels * pagePixels
	// maxPlaces bounds a page's places, and maxPlacesBytes those in its file.
	maxPlaces      = 512
	maxPlacesBytes = 1 << 20
)

// key names a page: a square of the map at one level.
type key struct {
	level Level
	at    image.Point
}

func (k key) pixels() image.Rectangle {
	return image.Rect(0, 0, pagePixels, pagePixels).Add(k.at.Mul(pagePixels))
}

func (k key) tiles() image.Rectangle { return k.level.Tiles(k.pixels()) }

func (k key) file() string { return fmt.Sprintf("%d_%d_%d.page", k.level, k.at.X, k.at.Y) }

// page can be written on before its file has been read.
type page struct {
	sheet
	loaded, unsaved bool
	usedAt          time.Time
}

// sheet is what a page's file holds.
type sheet struct {
	// pixels is nil while nothing there has been seen.
	pixels []byte
	places []Place
}

func (s *sheet) picture(k key) *image.RGBA {
	if s.pixels == nil {
		s.pixels = make([]byte, pageBytes)
	}
	return &image.RGBA{Pix: s.pixels, Stride: 4 * pagePixels, Rect: k.pixels()}
}

// underlay fills the gaps in s from an older sheet.
func (s *sheet) underlay(old sheet) {
	if s.pixels == nil {
		s.pixels = old.pixels
	}
	for i := 0; i < len(old.pixels); i += 4 {
		if s.pixels[i+3] == 0 {
			copy(s.pixels[i:i+4], old.pixels[i:])
		}
	}
	for _, p := range old.places {
		if len(s.places) < maxPlaces && !slices.ContainsFunc(s.places, func(q Place) bool { return q.At == p.At }) {
			s.places = append(s.places, p)
		}
	}
}

// raw returns the pixels, and then the places as JSON. A file is that in gzip.
func (s *sheet) raw() []byte {
	raw := make([]byte, pageBytes)
	copy(raw, s.pixels)
	places, _ := json.Marshal(s.places) // They are only strings and integers.
	return append(raw, places...)
}

func decode(file io.Reader) (s sheet, err error) {
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return s, err
	}
	raw, err := io.ReadAll(io.LimitReader(unzipped, pageBytes+maxPlacesBytes))
	if err != nil {
		return s, err
	}
	if len(raw) < pageBytes || json.Unmarshal(raw[pageBytes:], &s.places) != nil {
		return sheet{}, errors.New("it is damaged")
	}
	s.pixels = bytes.Clone(raw[:pageBytes])
	return s, nil
}

// squares returns those of some side that hold a rectangle.
func squares(r image.Rectangle, side int) image.Rectangle {
	return image.Rect(arith.FloorDiv(r.Min.X, side), arith.FloorDiv(r.Min.Y, side), arith.FloorDiv(r.Max.X-1, side)+1, arith.FloorDiv(r.Max.Y-1, side)+1)
}
