package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
)

func worldCommands() []Command {
	const group = "The world"
	return []Command{{
		Name: "status", Group: group, Help: "Show how the server is doing.", run: status,
	}, {
		Name: "budget", Group: group, Help: "Show or change the memory for world data.",
		Detail: "A change lasts until the server stops. To keep it, set --budget.",
		Params: []Param{{Name: "size", Help: "The new budget, like 512MiB.", Optional: true}}, run: budget,
	}, {
		Name: "clear", Group: group, Help: "Delete what has been put down in a cell.",
		Detail: "Players, all that they carry or wear, and whatever is still where the content put it always stay. " +
			"So do things that have a name, hold something or are on a player's plot, unless you add the word all.",
		Params: []Param{
			{Name: "cell", Help: "X,Y or X,Y@SPACE, in cells, as list and the dashboard show them."},
			{Name: "all", Help: "The word all, to delete named things, full containers and what is on plots too.", Optional: true},
		}, Grave: true, run: clearCell,
	}, {
		Name: "stop", Group: group, Help: "Save and stop the server.", Grave: true, closes: true, run: stop,
	}}
}

func status(_ context.Context, d *Desk, _ []string) (Answer, error) {
	v, err := d.Server().Vitals()
	s, number := v.Status, func(n int) string { return humanize.Comma(int64(n)) }
	rows := [][]string{
		{"players", number(s.Players)}, {"regions", number(s.Regions)}, {"cells", number(s.CellsLoaded)}, {"instances", number(s.Instances)},
		{"memory", size(s.WorldBytes) + " of " + size(s.BudgetBytes)}, {"tick p99", fmt.Sprintf("%.1f ms", s.TickP99MS)},
	}
	if c := s.Cluster; c != nil {
		// Other commands name nodes by their numbers, which change with each start.
		for _, node := range c.Nodes {
			value := cmp.Or(node.Address, "starting")
			if node.Node == c.Node {
				value += " (this one)"
			}
			rows = append(rows, []string{fmt.Sprint("node ", node.Node), value})
		}
	}
	return saw(cmp.Or(v.Trouble, "All is well."), rows, "figure", "value"), err
}

func budget(_ context.Context, d *Desk, args []string) (Answer, error) {
	var wanted cli.Size
	if args[0] != "" {
		if err := wanted.UnmarshalText([]byte(args[0])); err != nil {
			return Answer{}, err
		}
	}
	var answer Answer
	var refusal error
	err := d.Server().Do(func(w *world.World) {
		if wanted != 0 {
			refusal = w.SetBudget(int64(wanted))
		}
		answer = did("The budget is %s, of which %s is in use.", size(w.Streamer().Budget()), size(w.Used()))
	})
	answer.idle = wanted == 0
	return answer, cmp.Or(err, refusal)
}

func clearCell(ctx context.Context, d *Desk, args []string) (Answer, error) {
	cell, err := ParseCell(args[0])
	if err != nil {
		return Answer{}, err
	}
	all := strings.EqualFold(args[1], "all")
	if args[1] != "" && !all {
		return Answer{}, fmt.Errorf("only the word all can follow the cell, not %.40q", args[1])
	}
	done, err := d.Server().Clear(ctx, cell, all)
	if err != nil {
		return Answer{}, err
	}
	answer, total := Answer{Columns: []string{"deleted", "count"}}, 0
	for _, record := range slices.Sorted(maps.Keys(done.Deleted)) {
		answer.Rows = append(answer.Rows, []string{record, strconv.Itoa(done.Deleted[record])})
		total += done.Deleted[record]
	}
	x, y := grid.TileAt(cell.Origin())
	answer.Text = fmt.Sprintf("Deleted %s in cell %s, which is tiles %d,%d to %d,%d.",
		some(total, "thing"), d.cellName(cell), x, y, x+grid.CellTiles-1, y+grid.CellTiles-1)
	if done.Spared > 0 {
		answer.Text += fmt.Sprintf(" Kept %d with a name, with contents or on a plot: add the word all to delete those too.", done.Spared)
	}
	if done.Busy > 0 {
		answer.Text += fmt.Sprintf(" Kept %d on the move: clear it again.", done.Busy)
	}
	return answer, nil
}

var errAttended = errors.New("this world runs inside a game: leave the game first")

func stop(_ context.Context, d *Desk, _ []string) (Answer, error) {
	if d.config.Stop == nil {
		return Answer{}, errAttended
	}
	defer d.config.Stop(nil)
	// The answer waits, since what the operator does next may stop the database or move the files.
	if err := d.Close(); err != nil {
		return Answer{}, err
	}
	return did("The server has saved and stopped."), nil
}
