package world

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/feed"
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
	// Replicated components are sent to all who see the instance on the ground, at
	// first and after each [Region.Touch] or [Region.Drift] that has changed them.
	Replicated bool
	// Lasting, if set, returns the part of a saved component to save. It is read
	// back into the whole. Nil saves nothing.
	Lasting func(*Instance) any
	// Blobs, if set, returns the blobs that the saved component refers to.
	Blobs func(*Instance) []blob.Hash
	// Bytes, if set, returns the component's size for the budget. It is asked again
	// at each [Region.Touch] and [Region.Drift].
	Bytes func(*Instance) int
}

const doorKey = "door"

func builtInTraits() []Trait {
	return []Trait{
		{
			Key: "avatar", Component: components.Avatar, For: (*assets.Record).IsPlayer, Saved: true,
			Lasting: func(inst *Instance) any {
				if saved := &inst.avatar().SavedAvatar; saved.Bytes() > 0 {
					return saved
				}
				return nil
			},
			Bytes: func(inst *Instance) int { return inst.avatar().Bytes() },
		},
		{Key: doorKey, Component: components.Door, For: func(r *assets.Record) bool { return r.Door }, Saved: true},
	}
}

func validateTraits(traits []Trait) error {
	keys := map[string]bool{}
	for _, t := range traits {
		if t.Key == "" || t.Component == nil || t.For == nil || keys[t.Key] {
			return fmt.Errorf("the trait %q needs a Key that no other has, a Component and a For", t.Key)
		}
		keys[t.Key] = true
	}
	return nil
}

// replicate encodes an instance's replicated components, and has them sent if they
// differ.
func (r *Region) replicate(inst *Instance) {
	var replicas []*feed.Component
	for i := range r.world.rules.Traits {
		if t := &r.world.rules.Traits[i]; t.Replicated && t.For(inst.record) {
			replicas = append(replicas, &feed.Component{Key: t.Key, Json: mustEncode(t.value(inst.entry()))})
		}
	}
	if !slices.EqualFunc(replicas, inst.extra().replicas, func(a, b *feed.Component) bool { return bytes.Equal(a.Json, b.Json) }) {
		inst.edit().replicas = replicas
		r.reshow(inst)
	}
}

func (t *Trait) value(entry *donburi.Entry) any {
	return reflect.NewAt(t.Component.Typ(), entry.Component(t.Component)).Interface()
}

// state is an instance's components, each encoded, by key.
type state map[string]json.RawMessage

// stateOf encodes an instance's components, or only those that are saved.
func (r *Region) stateOf(inst *Instance, savedOnly bool) state {
	var encoded state
	if foreign := inst.extra().foreign; foreign != nil {
		encoded = maps.Clone(foreign.state)
	}
	for i := range r.world.rules.Traits {
		t := &r.world.rules.Traits[i]
		if savedOnly && !t.Saved || !t.For(inst.record) {
			continue
		}
		value := t.value(inst.entry())
		if savedOnly && t.Lasting != nil {
			if value = t.Lasting(inst); value == nil {
				continue
			}
		}
		if encoded == nil {
			encoded = state{}
		}
		encoded[t.Key] = mustEncode(value)
	}
	return encoded
}

// blobsOf lists the blobs that an instance's row refers to.
func (r *Region) blobsOf(inst *Instance) (hashes []blob.Hash) {
	if foreign := inst.extra().foreign; foreign != nil {
		hashes = slices.Clone(foreign.blobs)
	}
	for i := range r.world.rules.Traits {
		if t := &r.world.rules.Traits[i]; t.Blobs != nil && t.For(inst.record) {
			hashes = append(hashes, t.Blobs(inst)...)
		}
	}
	return hashes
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
func (r *Region) restore(inst *Instance, encoded state, blobs []blob.Hash) {
	var claimed int
	for i := range r.world.rules.Traits {
		t := &r.world.rules.Traits[i]
		data, ok := encoded[t.Key]
		if !ok || !t.For(inst.record) {
			continue
		}
		claimed++
		value := t.value(inst.entry())
		reflect.ValueOf(value).Elem().SetZero()
		if err := json.Unmarshal(data, value); err != nil {
			r.world.log.Error("cannot read a saved component", "ref", inst.ref, "component", t.Key, "error", err)
		}
	}
	if claimed < len(encoded) {
		unclaimed := maps.Clone(encoded)
		inst.edit().foreign = &foreign{unclaimed, blobs}
		for _, t := range r.world.rules.Traits {
			if t.For(inst.record) {
				delete(unclaimed, t.Key)
			}
		}
	}
}
