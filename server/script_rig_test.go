package server_test

import (
	"strings"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// addScript adds a record with a script of its own.
func addScript(terrain *testworld.Terrain, id, record, source string) {
	terrain.Files["records/"+id+".toml"] = "script = '" + id + "'\n" + record
	terrain.Files["scripts/"+id+".lua"] = source
}

// guiseSeen returns the guise that a player would be given for a thing.
func (r *rig) guiseSeen(c *client.Client, num ref.Num) *protocol.Guise {
	var data []byte
	watcher := avatar(c)
	r.ok(r.server().Do(func(w *world.World) { data, _, _ = w.Guise(watcher, num) }))
	guise := new(protocol.Guise)
	r.ok(guise.UnmarshalVT(data))
	return guise
}

// diary is a script that notes each event in its state, and reads that out when used.
const diary = `
local function note(what) state.diary = (state.diary or "") .. what .. " " end
function on.load() note("load") end
function on.attach(wearer, point) note("attach:" .. point) end
function on.detach() note("detach") end
function on.crossing() note("crossing") end
function on.use(player) tell(player, state.diary) state.diary = nil end`

// scriptedKit is the demo's content, where every player starts with a portable "thing"
// that runs a script.
func scriptedKit(source string, more ...string) testworld.Terrain {
	terrain := demoWith(append(more, "thing")...)
	addScript(&terrain, "thing", "portable = true", source)
	return terrain
}

// scriptedGround is the same with a "thing" on the ground.
func scriptedGround(spot grid.Spot, source string, kit ...string) testworld.Terrain {
	terrain := demoWith(kit...)
	terrain.Outside = []assets.Spawn{spawn("thing", 1, spot)}
	addScript(&terrain, "thing", "", source)
	return terrain
}

// joinSeeing logs in, and waits for the feeds.
func (r *rig) joinSeeing(name string) *client.Client {
	r.Helper()
	c := r.join(name)
	r.wait(5)
	return c
}

// savedWith counts the saved instances of a record whose state has some text in it.
func (r *rig) savedWith(record, text string) int {
	return r.sql("select count(*) from instances where record = '" + record + "' and cast(state as text) like '%" + text + "%'")
}

func (r *rig) logged(text string) int { return strings.Count(r.log.String(), text) }

// spoken returns all that a player has heard scripts say.
func spoken(c *client.Client) (lines []string) {
	for _, speech := range c.Speeches() {
		lines = append(lines, speech.Text)
	}
	return lines
}

// options returns the texts of what a player has been offered.
func options(c *client.Client) (texts []string) {
	for _, option := range c.Choices().GetOptions() {
		texts = append(texts, option.Text)
	}
	return texts
}
