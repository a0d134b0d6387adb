package systems

import (
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

// maxPlayerStatesBytes bounds what all scripts keep for one player. It is in the avatar's
// row, so its cost does not grow with the number of players.
const maxPlayerStatesBytes = 64 << 10

var (
	errPlayerAway = errors.New("that player is not in this region, and did not cause the event: keep it in state instead")
	errStatesFull = errors.New("nothing more can be remembered about this character")
	errStaleState = errors.New("it is still dealing with your last request: try again")
)

// playerStates returns nil for what is not an avatar.
func playerStates(inst *world.Instance) components.PlayerStates {
	if avatar := world.Get(inst, components.Avatar); avatar != nil {
		return avatar.PlayerStates
	}
	return nil
}

func (c *call) playerState(handle script.Handle) (string, error) {
	player := ref.Num(handle)
	if avatar := c.r.Instance(player); avatar != nil && avatar.Record().IsPlayer() {
		return playerStates(avatar)[c.inst.Ref()], nil
	}
	if player == c.Player && c.purse != nil {
		return c.purse.state, nil
	}
	return "", errPlayerAway
}

// revision is one instance's state for one player, as a handler found and left it.
type revision struct {
	player, inst  ref.Num
	before, after string
}

func (v revision) changes() bool { return v.before != v.after }

func (c *call) revises() bool { return slices.ContainsFunc(c.revisions, revision.changes) }

// revise notes the states that a handler opened.
func (c *call) revise(players map[script.Handle]string) {
	for handle, after := range players {
		player := ref.Num(handle)
		if c.isCopy() || c.inst.Visitor() && player != c.inst.Root().Ref() {
			continue
		}
		if c.doomed(c.inst) {
			after = ""
		}
		before, _ := c.playerState(handle) // The handler has opened it.
		c.revisions = append(c.revisions, revision{player, c.inst.Ref(), before, after})
	}
}

// check runs in the player's region.
func (v revision) check(r *world.Region) error {
	avatar := r.Instance(v.player)
	if avatar == nil {
		return errNotPlayer
	}
	states, growth := playerStates(avatar), len(v.after)-len(v.before)
	if v.before == "" && v.after != "" {
		growth += components.PlayerStateBytes
	}
	switch {
	case states[v.inst] != v.before:
		return errStaleState
	case growth > 0 && states.Bytes()+growth > maxPlayerStatesBytes:
		return errStatesFull
	}
	return nil
}

func (v revision) apply(r *world.Region, promised bool) {
	if !v.changes() {
		return
	}
	avatar := r.Instance(v.player)
	data := world.Get(avatar, components.Avatar)
	if data.PlayerStates == nil {
		data.PlayerStates = components.PlayerStates{}
	}
	if data.PlayerStates[v.inst] = v.after; v.after == "" {
		delete(data.PlayerStates, v.inst)
	}
	if promised {
		r.Touch(avatar)
	} else {
		r.Persist(avatar)
	}
}
