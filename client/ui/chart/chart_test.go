package chart

import (
	"image"
	"image/draw"
	"slices"
	"testing"
	"time"

	"github.com/quasilyte/gmath"
	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/chart/explored"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/grid"
)

type snowfield struct{}

func (snowfield) Record(id string) *assets.Record { return &assets.Record{Marked: id == "signpost"} }

func (snowfield) Survey(c grid.Cell) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 32, 32).Add(image.Pt(int(c.X), int(c.Y)).Mul(32)))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	return picture
}

func TestOnlyWhatWasVisitedIsCharted(t *testing.T) {
	c := New("", snowfield{})
	defer c.Release()
	thing := func(record, name string, x int) client.Thing {
		return client.Thing{Record: record, Name: name, Pos: grid.TileCentre(x, 0)}
	}
	var now time.Duration
	stand := func(at grid.Spot, things ...client.Thing) {
		for range 9 {
			now += nameEvery
			c.Explore(Sight{Avatar: client.Pose{Spot: at}, Things: things}, now)
		}
	}
	if stand(grid.Spot{Space: grid.Named("cellar")}, thing("signpost", "Indoors", 1)); c.Toggle() {
		t.Error("the map opens before anything is known")
	}
	stand(grid.Spot{}, thing("signpost", "Near", 9), thing("signpost", "", 8), thing("villager", "Somebody", 7), thing("signpost", "Far", 30))
	stand(grid.Spot{Pos: gmath.Vec{X: 200}})

	row := image.NewRGBA(image.Rect(-40, 0, 300, 1))
	if places := c.explored.Draw(row, 0); !slices.Equal(places, []explored.Place{{Name: "Near", At: image.Pt(9, 0)}}) {
		t.Errorf("the places are %v", places)
	}
	for x, want := range map[int]bool{-33: false, -32: true, 63: true, 64: false, 159: false, 160: true} {
		if seen := row.RGBAAt(x, 0).A != 0; seen != want {
			t.Errorf("tile %d is charted: %v", x, seen)
		}
	}
}

func TestThePictureCoversItsPane(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		along, points := rapid.Float64Range(-grid.EdgeTiles, grid.EdgeTiles), rapid.IntRange(1, maxWidth)
		centre := gmath.Vec{X: along.Draw(t, "x"), Y: along.Draw(t, "y")}
		area := kit.Rect(points.Draw(t, "left"), 7, points.Draw(t, "width"), points.Draw(t, "height"))
		p := project(area, rapid.Float64Range(1, 4).Draw(t, "scale"), rapid.SampledFrom(zooms[:]).Draw(t, "zoom"), centre)
		shown := p.shown()
		if drawn := (image.Rectangle{shown.Min.Mul(p.side), shown.Max.Mul(p.side)}).Add(p.origin); !p.screen.In(drawn) || !p.toScreen(centre).In(p.screen) {
			t.Fatalf("%v is drawn for %v, with its centre at %v", drawn, p.screen, p.toScreen(centre))
		}
	})
}
