package tiled_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

// noise is a map of three full layers of random tiles, a quarter of them solid.
func noise(side int, encoding string) string {
	random, gids := rand.New(rand.NewPCG(1, 2)), make([]uint32, side*side)
	for i := range gids {
		gids[i] = 1 + random.Uint32N(8)
	}
	layer := packedLayer(side, side, encoding, gids)
	if encoding == "csv" {
		layer = csvLayer("", strings.ReplaceAll(strings.Trim(fmt.Sprint(gids), "[]"), " ", ","))
	}
	return strings.ReplaceAll(tmx(strings.Repeat(layer, 3)), `width="4" height="2"`, fmt.Sprintf(`width="%d" height="%[1]d"`, side))
}

func BenchmarkMap(b *testing.B) {
	for _, c := range []struct {
		side     int
		encoding string
	}{{100, "csv"}, {100, "zlib"}, {4096, "zlib"}} {
		b.Run(fmt.Sprint(c.encoding, c.side), func(b *testing.B) {
			l := loader(files{"a.tmx": noise(c.side, c.encoding)})
			for b.Loop() {
				if _, err := l.Map("a.tmx"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkFill(b *testing.B) {
	m := load(b, noise(100, "csv"), nil)
	var list picture.List
	for b.Loop() {
		list.Fill(m.Plan, picture.View{Area: image.Rect(0, 0, 960, 544)}, m.Cell)
	}
}
