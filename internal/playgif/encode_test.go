//go:build linux

package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"testing"
)

func TestTheFramesThatFitPlayBackExactly(t *testing.T) {
	random, bounds := rand.New(rand.NewPCG(1, 2)), image.Rect(0, 0, 200, 20)
	var frames []*image.RGBA
	last := image.Image(image.Black)
	for range 8 {
		frame := image.NewRGBA(bounds)
		draw.Draw(frame, bounds, last, image.Point{}, draw.Src)
		for range 25 {
			patch := image.Rect(0, 0, 9, 3).Add(image.Pt(random.IntN(200), random.IntN(20)))
			draw.Draw(frame, patch, image.NewUniform(rgb(random.Uint32()).rgba()), image.Point{}, draw.Src)
		}
		frames, last = append(frames, frame), frame
	}
	all, _, _ := encode(frames, frameGap, maxBytes)
	file, kept, err := encode(frames, frameGap, len(all)*3/4)
	if err != nil || kept < 2 || kept == len(frames) || len(file) > len(all)*3/4 {
		t.Fatalf("kept %d frames, in %d bytes of %d: %v", kept, len(file), len(all), err)
	}
	frames = frames[len(frames)-kept:]
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || len(film.Image) != len(frames) || film.LoopCount != 0 {
		t.Fatalf("decoding: %v, %+v", err, film)
	}
	shown := image.NewRGBA(bounds)
	for i, picture := range film.Image {
		if draw.Draw(shown, bounds, picture, image.Point{}, draw.Over); !bytes.Equal(shown.Pix, frames[i].Pix) {
			t.Errorf("frame %d differs", i)
		}
	}
}
