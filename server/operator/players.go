package operator

import (
	"context"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world/grid"
)

func nameParam() Param { return Param{Name: "name", Help: "A player's name, in any letter case."} }

func reasonParam() Param { return Param{Name: "reason", Help: "What they are told.", Optional: true} }

func playerCommands() []Command {
	const group = "Players"
	return []Command{{
		Name: "list", Group: group, Help: "List who is online, where, and from which address.", run: list,
	}, {
		Name: "announce", Group: group, Help: "Say something to every player.",
		Params: []Param{{Name: "text", Help: "A line of chat."}}, run: announce,
	}, {
		Name: "teleport", Group: group, Help: "Move a player who is online.",
		Detail: "They land on the nearest free ground.",
		Params: []Param{nameParam(), {
			Name: "place", Help: "X,Y in tiles, X,Y@SPACE, a space for its entrance (exterior is the start), or another player.",
		}}, run: teleport,
	}, {
		Name: "kick", Group: group, Help: "Send a player off the server.",
		Detail: "They can come back: see ban.", Params: []Param{nameParam(), reasonParam()}, run: kick,
	}, {
		Name: "promote", Group: group, Help: "Make a character an operator.",
		Detail: "In the game an operator can teleport, fly, search and change the budget. The character must have joined once.",
		Params: []Param{nameParam()}, Stopped: true, run: setOperator(true, "%s is an operator."),
	}, {
		Name: "demote", Group: group, Help: "Make an operator an ordinary player.",
		Params: []Param{nameParam()}, Stopped: true, run: setOperator(false, "%s is an ordinary player."),
	}, {
		Name: "operators", Group: group, Help: "List the operators.", Stopped: true, run: onRegister(listOperators),
	}, {
		Name: "code", Group: group, Help: "Print a one-time code that brings a character to another device.",
		Detail: "It is good for 10 minutes. The devices that had the character keep it.",
		Params: []Param{nameParam()}, run: code,
	}, {
		Name: "reclaim", Group: group, Help: "Take a name from every device that has it.",
		Detail: "For a name that was stolen or taken by the wrong person. It prints a one-time code for the rightful owner, " +
			"who gets the character as it is.",
		Params: []Param{nameParam()}, Stopped: true, Grave: true, run: reclaim,
	}}
}

func list(ctx context.Context, d *Desk, _ []string) (Answer, error) {
	players, err := d.Server().Players(ctx)
	slices.SortFunc(players, func(a, b server.Player) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	var rows [][]string
	for _, p := range players {
		if p.Node != "" {
			rows = append(rows, []string{p.Name, "", "", "", "on " + p.Node})
			continue
		}
		role, address := "player", "local"
		if p.Operator {
			role = "operator"
		} else if p.Guest {
			role = "guest"
		}
		if p.Address.IsValid() {
			address = p.Address.String()
		}
		rows = append(rows, []string{p.Name, role, d.spotName(p.Spot), d.cellName(p.Spot.Cell()), address})
	}
	return saw(some(len(players), "player")+" online.", rows, "name", "role", "place", "cell", "address"), err
}

func announce(_ context.Context, d *Desk, args []string) (Answer, error) {
	players, err := d.Server().Announce(args[0])
	return did("Told %s.", some(players, "player")), err
}

func teleport(ctx context.Context, d *Desk, args []string) (Answer, error) {
	to, err := d.destination(ctx, args[1])
	if err == nil {
		err = d.Server().Teleport(ctx, args[0], to)
	}
	if err != nil {
		return Answer{}, err
	}
	if p, err := d.Server().Player(args[0]); err == nil {
		to = p.Spot
	}
	return did("%s is at %s.", args[0], d.spotName(to)), nil
}

func (d *Desk) destination(ctx context.Context, text string) (grid.Spot, error) {
	if strings.ContainsAny(text, ",@") {
		return ParseSpot(text)
	}
	if space, err := grid.ParseSpace(text); err == nil {
		return d.Server().Entrance(space), nil
	}
	spot, err := d.Server().SpotOf(ctx, text)
	if err != nil {
		return grid.Spot{}, errPlace(text)
	}
	return spot, nil
}

func kick(_ context.Context, d *Desk, args []string) (Answer, error) {
	kicked, err := d.Server().Kick(args[0], args[1])
	if kicked > 1 {
		return did("Kicked %s called %s.", some(kicked, "player"), args[0]), err
	}
	return did("Kicked %s.", args[0]), err
}

func setOperator(operator bool, outcome string) runFunc {
	return onRegister(func(ctx context.Context, r *server.Register, args []string) (Answer, error) {
		return did(outcome, args[0]), r.SetOperator(ctx, args[0], operator)
	})
}

func listOperators(ctx context.Context, r *server.Register, _ []string) (Answer, error) {
	operators, err := r.Operators(ctx)
	var rows [][]string
	for _, c := range operators {
		rows = append(rows, []string{c.Name})
	}
	return saw(some(len(rows), "operator")+".", rows, "name"), err
}

func code(ctx context.Context, d *Desk, args []string) (Answer, error) {
	letters, err := d.Server().NewCode(ctx, args[0])
	return Answer{Text: letters}, err
}

func reclaim(ctx context.Context, d *Desk, args []string) (Answer, error) {
	answer, err := onRegister(func(ctx context.Context, r *server.Register, args []string) (Answer, error) {
		return did("No device can play %s now. ", args[0]), r.Reclaim(ctx, args[0])
	})(ctx, d, args)
	if err != nil || d.Server() == nil {
		return did("%sOnce the server runs, the command code gives the character to its owner.", answer.Text), err
	}
	// A new code also cancels any that the last holder had made.
	letters, err := d.Server().NewCode(ctx, args[0])
	return did("%sIts owner joins with this code, within 10 minutes: %s", answer.Text, letters), err
}
