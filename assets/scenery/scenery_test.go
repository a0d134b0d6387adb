package scenery

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/blob"
)

func samplePlan() *picture.Plan {
	sheet := picture.Image{Path: "tiles/sheet.png", Size: image.Pt(64, 64), Transparent: color.NRGBA{255, 0, 255, 255}}
	tree := picture.Sprite{Image: picture.Image{Path: "tree.png", Size: image.Pt(40, 70)}, Source: image.Rect(0, 0, 40, 70)}
	white, ground := color.NRGBA{255, 255, 255, 255}, gmath.Vec{X: 1, Y: 1}
	return &picture.Plan{
		TileSize: image.Pt(16, 16), Bounds: image.Rect(-32, -5, 40, 20), Upward: true,
		Background: color.NRGBA{1, 2, 3, 4}, ParallaxOrigin: gmath.Vec{X: 0.1, Y: -7},
		Tilesets: []picture.Range{
			{First: 1, Tileset: &picture.Tileset{
				Sheet: sheet, TileSize: image.Pt(16, 16), Margin: 1, Spacing: 2, Columns: 3, Count: 9, KeepAspect: true,
				Animations: map[uint32][]picture.Frame{
					2: {{Image: sheet, Source: image.Rect(1, 1, 17, 17), Duration: time.Second}, {Sprite: tree}},
					5: {{Sprite: tree, Duration: time.Millisecond}},
				},
			}},
			{First: 10, Tileset: &picture.Tileset{Sprites: map[uint32]picture.Sprite{0: tree, 7: tree}, Offset: gmath.Vec{Y: 4}}},
		},
		Layers: []picture.Layer{
			{Opacity: 1, Tint: white, Parallax: ground, Reach: image.Rect(0, -54, 40, 16)},
			{Level: picture.Among, Collision: true, Opacity: 0.3, Tint: white, Parallax: ground, Offset: gmath.Vec{X: 1.5}},
			{Level: picture.Above, Image: tree.Image, RepeatY: true, Stamps: []picture.Stamp{{Layer: 2, GID: 17, Placement: picture.Turn(30), Opacity: 1}}},
		},
	}
}

func sampleShares(seed uint64) []Share {
	random := rand.New(rand.NewPCG(seed, 1))
	gids := new(picture.GIDs)
	for i := range gids {
		switch kind := random.Uint64N(8); {
		case kind < literal:
			gids[i] = guess(gids, i, kind) &^ (picture.MaxGID + 1)
		case kind < 5:
			gids[i] = picture.GID(random.Uint32())
		case kind < 7:
			gids[i] = picture.GID(random.Uint32N(20))
		}
	}
	return []Share{
		{Plan: blob.Hash{1}, At: image.Pt(-3, 9)},
		{Plan: blob.Hash{2}, Cell: &picture.Cell{
			Layers: []picture.Tiles{{Layer: 0, GIDs: gids}, {Layer: 5, GIDs: new(picture.GIDs)}},
			Stamps: []picture.Stamp{{Layer: 1, Order: 4, Object: math.MaxUint32, GID: 10 | picture.FlipX, Placement: picture.Turn(10), Opacity: 0.5}},
		}},
	}
}

func decodeWhole(hash blob.Hash, parts map[blob.Hash][]byte) (*picture.Plan, error) {
	plan, tilesets, err := DecodePlan(parts[hash])
	for i := 0; i < len(tilesets) && err == nil; i++ {
		plan.Tilesets[i].Tileset, err = DecodeTileset(parts[tilesets[i]])
	}
	return plan, err
}

func TestPlansComeBackAndShareTheirTilesets(t *testing.T) {
	hash, parts := EncodePlan(samplePlan())
	if got, err := decodeWhole(hash, parts); err != nil || !reflect.DeepEqual(got, samplePlan()) {
		t.Fatalf("got %+v, %v", got, err)
	}
	for range 20 {
		if again, _ := EncodePlan(samplePlan()); again != hash {
			t.Fatal("one plan has two hashes")
		}
	}
	other := samplePlan()
	other.Bounds.Max.X++
	otherHash, otherParts := EncodePlan(other)
	delete(parts, hash)
	delete(otherParts, otherHash)
	if otherHash == hash || len(parts) != 2 || !reflect.DeepEqual(parts, otherParts) {
		t.Error("two maps do not share the same two tilesets")
	}
}

func TestCellsComeBack(t *testing.T) {
	for seed := range uint64(50) {
		if got, err := Decode(Encode(sampleShares(seed))); err != nil || !reflect.DeepEqual(got, sampleShares(seed)) {
			t.Fatalf("seed %d: got %+v, %v", seed, got, err)
		}
	}
}

func TestPlainGroundIsSmall(t *testing.T) {
	gids := new(picture.GIDs)
	for i := range gids {
		gids[i] = 300
	}
	if data := Encode([]Share{{Cell: &picture.Cell{Layers: []picture.Tiles{{GIDs: gids}}}}}); len(data) > 32 {
		t.Errorf("a cell of one tile takes %d bytes", len(data))
	}
}

func TestDecodersRefuseWhatIsCutShortOrAbsurd(t *testing.T) {
	cell := Encode(sampleShares(1))
	for n := 1; n < len(cell); n += 7 {
		if _, err := Decode(cell[:n]); err == nil {
			t.Fatalf("the first %d bytes of a cell pass", n)
		}
	}
	for name, spoil := range map[string]func(*picture.Plan){
		"no tile size":   func(p *picture.Plan) { p.TileSize.X = 0 },
		"not a number":   func(p *picture.Plan) { p.Layers[0].Offset.X = math.NaN() },
		"unknown level":  func(p *picture.Plan) { p.Layers[0].Level = 3 },
		"path outside":   func(p *picture.Plan) { p.Layers[2].Image.Path = "../secret.png" },
		"huge image":     func(p *picture.Plan) { p.Tilesets[0].Tileset.Sheet.Size.X = maxImageSide + 1 },
		"endless layers": func(p *picture.Plan) { p.Layers = make([]picture.Layer, maxLayers+1) },
	} {
		plan := samplePlan()
		spoil(plan)
		if _, err := decodeWhole(EncodePlan(plan)); err == nil {
			t.Errorf("%s passes", name)
		}
	}
	deep := &picture.Cell{Layers: make([]picture.Tiles, MaxCellLayers/2+1)}
	for i := range deep.Layers {
		deep.Layers[i].GIDs = new(picture.GIDs)
	}
	if _, err := Decode(Encode([]Share{{Cell: deep}, {Cell: deep}})); err == nil {
		t.Error("a cell with too many layers passes")
	}
}

func FuzzDecode(f *testing.F) {
	hash, parts := EncodePlan(samplePlan())
	_, tilesets, _ := DecodePlan(parts[hash])
	f.Add(Encode(sampleShares(1)), parts[hash], parts[tilesets[0]])
	f.Add(Encode([]Share{{Cell: &picture.Cell{Layers: []picture.Tiles{{GIDs: &picture.GIDs{1, 3, 10}}}}}}), parts[hash], parts[tilesets[1]])
	f.Fuzz(func(t *testing.T, cellData, planData, tilesetData []byte) {
		shares, cellErr := Decode(cellData)
		plan, _, planErr := DecodePlan(planData)
		set, setErr := DecodeTileset(tilesetData)
		if cellErr != nil || planErr != nil || setErr != nil || len(shares) == 0 {
			return
		}
		if again, err := Decode(Encode(shares)); err != nil || !bytes.Equal(Encode(again), Encode(shares)) {
			t.Fatalf("a cell that was accepted does not come back: %v", err)
		}
		for i := range plan.Tilesets {
			plan.Tilesets[i].Tileset = set
		}
		var list picture.List
		list.Fill(plan, picture.View{Area: image.Rect(-8, -8, 40, 40), Camera: &gmath.Vec{X: 16}},
			func(image.Point) *picture.Cell { return shares[len(shares)-1].Cell })
		for i := range list.Pieces {
			list.Pieces[i].At(time.Hour)
		}
	})
}
