package world

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
)

// Trait declares a component: which instances have it, and whether it lasts. Its
// value is encoded as JSON, to cross regions and to be saved.
type Trait struct {
	// Key names the component in saves. It must be unique, and never change.
	Key       string
	Component donburi.IComponentType
	// For reports whether the instances of a record have the component.
	For func(*assets.Record) bool
	// Saved components outlast their cell and the server.
	Saved bool
}

func builtInTraits() []Trait {
	return []Trait{
		{Key: "avatar", Component: components.Avatar, For: isPlayer},
		{Key: "door", Component: components.Door, For: func(r *assets.Record) bool { return r.Door }, Saved: true},
	}
}

func isPlayer(r *assets.Record) bool { return r.ID == assets.PlayerRecord }

func (t *Trait) value(entry *donburi.Entry) any {
	return reflect.NewAt(t.Component.Typ(), entry.Component(t.Component)).Interface()
}

// state is an instance's components, each encoded, by key.
type state map[string]json.RawMessage

// stateOf encodes an instance's components, or only those that are saved.
func (r *Region) stateOf(inst *Instance, savedOnly bool) state {
	encoded := state(maps.Clone(inst.foreign))
	for i := range r.world.rules.Traits {
		t := &r.world.rules.Traits[i]
		if savedOnly && !t.Saved || !t.For(inst.record) {
			continue
		}
		if encoded == nil {
			encoded = state{}
		}
		encoded[t.Key] = mustEncode(t.value(inst.entry()))
	}
	return encoded
}

// mustEncode panics on a component that JSON cannot hold, such as NaN. The region
// is then discarded, which keeps the last good value in the save.
func mustEncode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("world: cannot encode %T: %w", value, err))
	}
	return data
}

// restore sets an instance's components from their encoded state.
func (r *Region) restore(inst *Instance, encoded state) {
	if len(encoded) == 0 {
		return
	}
	inst.foreign = maps.Clone(encoded)
	for i := range r.world.rules.Traits {
		t := &r.world.rules.Traits[i]
		data, ok := encoded[t.Key]
		if !ok || !t.For(inst.record) {
			continue
		}
		delete(inst.foreign, t.Key)
		value := t.value(inst.entry())
		reflect.ValueOf(value).Elem().SetZero()
		if err := json.Unmarshal(data, value); err != nil {
			r.world.log.Error("cannot read a saved component", "ref", inst.ref, "component", t.Key, "error", err)
		}
	}
	if len(inst.foreign) == 0 {
		inst.foreign = nil
	}
}
