package server_test

import (
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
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
