package server_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world/grid"
)

// Ashby's postmaster is beside the start. Byford's is just over a region border from its square.
var (
	ashby, byford = at(16.5, 16.5), at(testworld.Border+0.5, 16.5)
	farSignpost   = at(5000.5, 16.5)
)

// county is level ground with the courier game's people and things on it.
type county struct{ testworld.Terrain }

func (county) Landmarks(kind string, near gmath.Vec, tiles float64) []assets.Landmark {
	return assets.NearestLandmarks([]assets.Landmark{
		{Kind: "village", Name: "Ashby", Pos: ashby.Pos}, {Kind: "village", Name: "Byford", Pos: byford.Pos},
		{Kind: "cave", Name: "The Maw", Pos: at(16.5, -83.5).Pos},
	}, kind, near, tiles)
}

func named(record, name string, spot grid.Spot) assets.Spawn {
	return assets.Spawn{Record: record, Name: name, Pos: spot.Pos}
}

// playGame serves the county, where everyone starts with the kit. No script may fail.
func playGame(t *testing.T, kit []assets.Spawn, test func(*rig), options ...func(*server.Config)) {
	t.Helper()
	terrain := demoWith()
	terrain.Kit, terrain.Outside = kit, []assets.Spawn{
		named("postmaster", "Mira", besideStart), named("villager", "Tam", at(15.5, 17.5)), named("tailor", "Ivo", at(15.5, 15.5)),
		named("trader", "Oda", at(17.5, 15.5)), named("signpost", "Ashby", at(16.5, 18.5)), spawn("treasure-chest", 1, at(18.5, 17.5)),
		named("postmaster", "Pell", at(testworld.Border-0.5, 16.5)), named("signpost", "Far Cross", farSignpost),
		named("villager", "Wyn", at(testworld.Border-0.5, 17.5)), spawn("plot", 1, at(40.5, 16.5)), spawn("plot", 1, at(56.5, 16.5)),
	}
	addScript(&terrain, "shredder", "portable = true", `function on.use(player) assert(take(player, "parcel", { name = "Parcel for Byford" })) end`)
	serve(t, terrain, func(r *rig) {
		test(r)
		equal(r, "faults in "+r.log.String(), r.logged("a script"), 0)
	}, append(options, func(c *server.Config) {
		c.Content.Dyes, c.Content.Generators = true, []func(int64) assets.Generator{func(int64) assets.Generator { return county{terrain} }}
	})...)
}

func coins(n int) assets.Spawn { return assets.Spawn{Record: "coin", Count: n} }

// nearest returns the nearest thing of a record in sight.
func (r *rig) nearest(c *client.Client, record string) client.Thing {
	r.Helper()
	things, here := sees(c, record), c.Avatar().Pos
	equal(r, "sees a "+record, len(things) > 0, true)
	return slices.MinFunc(things, func(a, b client.Thing) int { return int(100 * (a.Pos.DistanceTo(here) - b.Pos.DistanceTo(here))) })
}

// talk uses the nearest thing of a record, and then picks options.
func (r *rig) talk(c *client.Client, record string, picks ...string) {
	r.Helper()
	r.do(c.Use(r.nearest(c, record).Ref))
	r.pick(c, picks...)
}

// pick chooses, in turn, the options that have each text in them.
func (r *rig) pick(c *client.Client, picks ...string) {
	r.Helper()
	for _, want := range picks {
		i := slices.IndexFunc(options(c), func(text string) bool { return strings.Contains(text, want) })
		if i < 0 {
			r.Fatalf("no %q among %q, after %q", want, options(c), spoken(c))
		}
		r.do(c.Choose(i))
	}
}

func (r *rig) has(what, text, want string) {
	r.Helper()
	if !strings.Contains(text, want) {
		r.Fatalf("%s: got %q, want it to have %q", what, text, want)
	}
}

func (r *rig) advised(c *client.Client, want string) {
	r.Helper()
	r.wait(10)
	r.has("objective", c.Objective().GetText(), want)
}
