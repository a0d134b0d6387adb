package client

import (
	"encoding/json"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// Call asks for one of the game's own actions, on a target or with zero on the
// avatar. The action is given data, by way of JSON.
func (c *Client) Call(action string, target ref.Num, data any) Pending {
	encoded, err := json.Marshal(data)
	if err != nil {
		return refused(err.Error())
	}
	return c.Act(&protocol.Action{Kind: &protocol.Action_Call{Call: &protocol.Call{Name: action, Target: uint64(target), Data: encoded}}})
}

// Self returns the player's own avatar as a thing, in its predicted pose.
func (c *Client) Self() Thing {
	self := Thing{Guise: c.OwnGuise(), Pose: c.Avatar()}
	c.mu.Lock()
	defer c.mu.Unlock()
	self.Ref = c.avatar()
	if t, ok := c.view.things[self.Ref]; ok {
		self.Record, self.Count, self.Name, self.Look, self.components = t.Record, t.Count, t.Name, t.Look, t.Components
	}
	return self
}

// Component returns a thing's replicated component, by its trait's key. It reports
// false if the thing has none of that key and type.
func (t Thing) Component[T any](key string) (value T, ok bool) {
	for _, c := range t.components {
		if c.Key == key {
			err := json.Unmarshal(c.Json, &value)
			return value, err == nil
		}
	}
	return value, false
}
