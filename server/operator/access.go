package operator

import (
	"context"
	"fmt"
	"strings"

	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world/store"
)

func accessCommands() []Command {
	const group = "Who may join"
	address := Param{Name: "address", Help: "An IP address as list shows it, or a network like 203.0.113.0/24."}
	return []Command{{
		Name: "ban", Group: group, Help: "Keep a name out, as a character and as a guest.",
		Detail: "Guests and new characters cannot use a name that looks like it either. The character and its things are kept. " +
			`A name that ends in " (guest)" bans only guests. To stop someone who comes back under another name, see block.`,
		Params: []Param{nameParam(), reasonParam()}, Stopped: true, run: rule(store.Ban, "Banned %s."),
	}, {
		Name: "unban", Group: group, Help: "Lift a ban.",
		Params: []Param{nameParam()}, Stopped: true, run: repeal(store.Ban, "%s is no longer banned.", "%s is not banned: see bans"),
	}, {
		Name: "block", Group: group, Help: "Keep an address out, under any name.",
		Detail: "Everybody who shares it is kept out too. An IPv6 address stands for its /64.",
		Params: []Param{address, reasonParam()}, Stopped: true, run: rule(store.Block, "Blocked %s."),
	}, {
		Name: "unblock", Group: group, Help: "Lift a block.",
		Params: []Param{address}, Stopped: true, run: repeal(store.Block, "%s is no longer blocked.", "%s is not blocked: see bans"),
	}, {
		Name: "bans", Group: group, Help: "List the bans and blocks.", Stopped: true, run: onRegister(listBans),
	}, {
		Name: "allow-list", Group: group, Help: "Show the allow-list, or turn it on or off.",
		Detail: "While it is on, only operators and the names on it can join, and no guests.",
		Params: []Param{{Name: "state", Help: "on or off.", Optional: true}}, Stopped: true, run: onRegister(allowList),
	}, {
		Name: "allow", Group: group, Help: "Put a name on the allow-list.",
		Detail: "A name that has no character yet goes to the first who joins with it.",
		Params: []Param{nameParam()}, Stopped: true, run: rule(store.Allowance, "%s is on the allow-list."),
	}, {
		Name: "disallow", Group: group, Help: "Take a name off the allow-list.",
		Params: []Param{nameParam()}, Stopped: true,
		run: repeal(store.Allowance, "%s is off the allow-list.", "%s is not on the allow-list: see allow-list"),
	}}
}

func rule(kind store.RulingKind, outcome string) runFunc {
	return onRegister(func(ctx context.Context, r *server.Register, args []string) (Answer, error) {
		ruling, err := server.NewRuling(kind, args[0], strings.Join(args[1:], ""))
		if err != nil {
			return Answer{}, err
		}
		turnedOut, err := r.Rule(ctx, ruling)
		if err != nil {
			return Answer{}, err
		}
		answer := withTurnedOut(did(outcome, ruling.Name), turnedOut)
		// A slip of the finger would otherwise look like success.
		if kind == store.Ban && turnedOut == 0 && !r.Known(ctx, ruling.Name) {
			answer.Text += " No character has that name."
		}
		if kind == store.Allowance {
			if on, err := r.Rulings(ctx, store.AllowList); err == nil && len(on) == 0 {
				answer.Text += " The list is off until you give the command allow-list on."
			}
		}
		return answer, nil
	})
}

func repeal(kind store.RulingKind, outcome, missing string) runFunc {
	return onRegister(func(ctx context.Context, r *server.Register, args []string) (Answer, error) {
		ruling, err := server.NewRuling(kind, args[0], "")
		if err != nil {
			return Answer{}, err
		}
		found, turnedOut, err := r.Repeal(ctx, ruling)
		if err == nil && !found {
			err = fmt.Errorf(missing, ruling.Name)
		}
		return withTurnedOut(did(outcome, ruling.Name), turnedOut), err
	})
}

func withTurnedOut(answer Answer, players int) Answer {
	if players > 0 {
		answer.Text += fmt.Sprintf(" %s had to leave.", some(players, "player"))
	}
	return answer
}

func listBans(ctx context.Context, r *server.Register, _ []string) (Answer, error) {
	var rows [][]string
	var counts []string
	for _, kind := range []store.RulingKind{store.Ban, store.Block} {
		rulings, err := r.Rulings(ctx, kind)
		if err != nil {
			return Answer{}, err
		}
		for _, ruling := range rulings {
			rows = append(rows, []string{string(kind), ruling.Name, when(ruling.Made), ruling.Reason})
		}
		counts = append(counts, some(len(rulings), string(kind)))
	}
	return saw(strings.Join(counts, " and ")+".", rows, "kind", "who", "since", "reason"), nil
}

func allowList(ctx context.Context, r *server.Register, args []string) (Answer, error) {
	names, err := r.Rulings(ctx, store.Allowance)
	if err != nil {
		return Answer{}, err
	}
	const outcome = "The allow-list is %s, and has %s."
	toggle, _ := server.NewRuling(store.AllowList, "", "") // There is nothing to check.
	switch state := strings.ToLower(args[0]); state {
	case "on":
		turnedOut, err := r.Rule(ctx, toggle)
		return withTurnedOut(did(outcome, state, some(len(names), "name")), turnedOut), err
	case "off":
		_, _, err := r.Repeal(ctx, toggle)
		return did(outcome, state, some(len(names), "name")), err
	case "":
		on, err := r.Rulings(ctx, store.AllowList)
		if state = "off"; len(on) > 0 {
			state = "on"
		}
		var rows [][]string
		for _, name := range names {
			rows = append(rows, []string{name.Name, when(name.Made)})
		}
		return saw(fmt.Sprintf(outcome, state, some(len(names), "name")), rows, "name", "since"), err
	default:
		return Answer{}, fmt.Errorf("the allow-list is on or off, not %.40q: to add a name, use allow NAME", args[0])
	}
}
