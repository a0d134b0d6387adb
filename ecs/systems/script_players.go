package systems

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

// maxRememberedBytes bounds what all scripts keep for one player. It is in the avatar's
// row, so its cost does not grow with the number of players.
const maxRememberedBytes = 64 << 10

var (
	errPlayerAway = errors.New("that player is not in this region, and did not cause the event: keep it in state instead")
	errStatesFull = errors.New("nothing more can be remembered about this character")
	errStaleState = errors.New("it is still dealing with your last request: try again")
)

func savedOf(avatar *world.Instance) *components.SavedAvatar {
	return &avatar.Get(components.Avatar).SavedAvatar
}

// page returns a page as it was when the handler began.
func (c *call) page(page script.Page) (string, error) {
	player := ref.Num(page.Player)
	if avatar := c.r.Instance(player); avatar != nil && avatar.Record().IsPlayer() {
		return savedOf(avatar).Page(c.inst.Ref(), page.Name), nil
	}
	if player == c.Player && c.purse != nil {
		return c.purse.saved.Page(c.inst.Ref(), page.Name), nil
	}
	return "", errPlayerAway
}

// write sets one of the engine's own pages, of the player that is the first argument.
// They are kept in the journal, so that they change in the same transaction as it does.
func (c *call) write(args script.Args, name string, value any) (any, error) {
	page := script.Page{Player: args.Handle(1), Name: name}
	if _, err := c.page(page); err != nil {
		args.Fail("%v", err)
	}
	if c.pages == nil {
		c.pages = map[script.Page]string{}
	}
	if c.pages[page] = ""; value != nil {
		text, _ := json.Marshal(value) // Its numbers have been checked.
		c.pages[page] = string(text)
	}
	args.Charge(effectSteps)
	return true, nil
}

// read is the inverse of [call.write], and reports whether the page has a value.
func read(avatar *world.Instance, name string, value any) bool {
	return json.Unmarshal([]byte(savedOf(avatar).Journal[name]), value) == nil
}

// revision is one page of one player, as a handler of an instance found and left it.
type revision struct {
	player, inst        ref.Num
	page, before, after string
}

func (v revision) changes() bool { return v.before != v.after }

func (c *call) revises() bool { return slices.ContainsFunc(c.revisions, revision.changes) }

// revise notes the pages that a handler opened or wrote.
func (c *call) revise(opened map[script.Page]string) {
	if c.trespassing() || c.isCopy() {
		return
	}
	if len(c.pages) > 0 {
		maps.Copy(c.pages, opened)
		opened = c.pages
	}
	for page, after := range opened {
		player := ref.Num(page.Player)
		if c.inst.Visitor() && player != c.inst.Root().Ref() {
			continue
		}
		if page.Name == "" && c.doomed(c.inst) {
			after = ""
		}
		before, _ := c.page(page) // The handler has opened it.
		c.revisions = append(c.revisions, revision{player, c.inst.Ref(), page.Name, before, after})
	}
}

// checkRevisions runs in their players' region.
func checkRevisions(r *world.Region, revisions []revision) error {
	growth := map[ref.Num]int{}
	for _, v := range revisions {
		avatar := r.Instance(v.player)
		if avatar == nil {
			return errNotPlayer
		}
		if savedOf(avatar).Page(v.inst, v.page) != v.before {
			return errStaleState
		}
		growth[v.player] += components.PageBytes(v.page, v.after) - components.PageBytes(v.page, v.before)
	}
	for player, bytes := range growth {
		if bytes > 0 && savedOf(r.Instance(player)).Bytes()+bytes > maxRememberedBytes {
			return errStatesFull
		}
	}
	return nil
}

func (v revision) apply(r *world.Region, promised bool) {
	if !v.changes() {
		return
	}
	avatar := r.Instance(v.player)
	if savedOf(avatar).SetPage(v.inst, v.page, v.after); promised {
		r.Touch(avatar)
	} else {
		r.Persist(avatar)
	}
	switch v.page {
	case "", homePage:
	case objectivePage:
		avatar.Get(components.Avatar).Audience.Stale = true
	default:
		for _, worn := range attachmentsOf(avatar) {
			if s, ok := scriptOf(r, worn); ok && worn.Ref() != v.inst {
				s.tellOf(avatar, onJournal, v.page)
			}
		}
	}
}
