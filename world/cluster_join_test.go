package world_test

import (
	"errors"
	"iter"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/store"
)

// mapped is level ground that claims to have a map.
type mapped struct{ assets.Flat }

func (mapped) Maps() []string { return []string{"hall"} }

func (mapped) Objects(string) (grid.Space, iter.Seq2[assets.Spawn, error]) {
	return grid.Exterior, func(func(assets.Spawn, error) bool) {}
}

// The cluster may be giving the same numbers to its own maps.
func TestARefusedNodeNumbersNoMaps(t *testing.T) {
	content, refusal := testworld.Terrain{}.Content(), errors.New("it differs")
	content.Generators = []func(int64) assets.Generator{func(int64) assets.Generator { return mapped{} }}
	var submitted store.Seq
	_, err := world.Open(world.Config{Content: content, Data: t.TempDir(), Join: func(w world.Joining) (world.Peers, error) {
		submitted = w.Save.Submitted()
		return nil, refusal
	}})
	if !errors.Is(err, refusal) || submitted != 0 {
		t.Errorf("got %v after %d batches, want the refusal after none", err, submitted)
	}
}
