package systems

import (
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
)

// The engine's own pages of a journal. No script can spell their names.
const (
	objectivePage = "(objective)"
	homePage      = "(home)"
)

// objective is what a player has been advised to do, as it is saved.
type objective struct {
	Text string      `json:"text"`
	Goal *[2]float64 `json:"goal,omitempty"`
}

func (c *call) objective(args script.Args) (any, error) {
	o := objective{Text: args.At(2).TextOr("", maxTextBytes)}
	if o.Text == "" {
		return c.write(args, objectivePage, nil)
	}
	if args.At(3).Given() {
		goal := position(args, 3)
		o.Goal = &[2]float64{goal.X, goal.Y}
	}
	return c.write(args, objectivePage, o)
}

// presentObjective sends a player their objective, if this login has yet to see it.
func presentObjective(r *world.Region, avatar *world.Instance, a *components.Audience) {
	text := savedOf(avatar).Journal[objectivePage]
	if text == a.Objective {
		return
	}
	var o objective
	a.Objective = text
	read(avatar, objectivePage, &o)
	note := &protocol.Objective{Text: o.Text}
	if o.Goal != nil {
		note.Goal = &protocol.Objective_Goal{X: o.Goal[0], Y: o.Goal[1]}
	}
	r.Tell(avatar.Caller(), &protocol.Note{Kind: &protocol.Note_Objective{Objective: note}})
}

func (c *call) home(args script.Args) (any, error) { return c.write(args, homePage, c.spot(args)) }

// goHome is the way out for a player who is stuck, so it asks no script and needs no item.
func goHome(r *world.Region, avatar *world.Instance, by deed) {
	var home grid.Spot
	if !read(avatar, homePage, &home) || !r.Exists(home) {
		home = r.Start()
	}
	r.Teleport(avatar, home, by)
}
