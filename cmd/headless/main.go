// Headless runs a Farfield world for players, and has the tools that go with one.
package main

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"

	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/bench"
	"github.com/farfield-engine/farfield/internal/bots"
	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/server/operator"
	"github.com/farfield-engine/farfield/world"
)

type grammar struct {
	Version kong.VersionFlag `help:"Print the version."`
	Config  string           `help:"Read settings from a TOML file. Flags and the environment override it." env:"FARFIELD_CONFIG" placeholder:"FILE" type:"path"`

	Serve     serveCommand     `cmd:"" group:"Serving" default:"withargs" help:"Run the server. This is the default."`
	Defaults  defaultsCommand  `cmd:"" group:"Serving" help:"Print the default settings, as a file for --config."`
	Dashboard dashboardCommand `cmd:"" group:"Serving" help:"Print a link to the running server's dashboard, with its token."`
	Content   contentCommand   `cmd:"" group:"Making a game" help:"Make or check a content folder."`
	Render    renderCommand    `cmd:"" group:"Making a game" help:"Draw a Tiled map or world to a PNG file."`
	Bots      botsCommand      `cmd:"" group:"Measuring" help:"Play as many real clients."`
	Bench     benchCommand     `cmd:"" group:"Measuring" help:"Measure a throwaway server at a set piece of work."`
	Find      findCommand      `cmd:"" group:"Saves" help:"Search a save for instances, also while a server runs."`
	Copy      copyCommand      `cmd:"" group:"Saves" help:"Copy a world between a folder and PostgreSQL, and verify it."`
	Check     checkCommand     `cmd:"" group:"Saves" help:"Verify a save."`
}

const description = `Runs a Farfield world for players. With no command it serves the demo on this machine, and "headless serve --help" lists its settings.

The commands for players, for who may join and for the world can also be typed into the running server, or given on its dashboard. From another terminal they find it through --data.`

// groups are the headings of the help, in order.
var groups = []string{"Serving", "Players", "Who may join", "The world", "Saves", "Making a game", "Measuring"}

func sortCommands(k *kong.Kong) error {
	slices.SortStableFunc(k.Model.Children, func(a, b *kong.Node) int {
		return slices.Index(groups, a.Tag.Group) - slices.Index(groups, b.Tag.Group)
	})
	return nil
}

// contentFlag chooses the game.
type contentFlag struct {
	Content string `help:"A content folder, map or .world file, in place of the demo." env:"FARFIELD_CONTENT" placeholder:"DIR" type:"path"`
}

func main() {
	cli.Main("headless", func(ctx context.Context) error {
		parsed, err := cli.Parse("headless", description, new(grammar),
			append(operatorCommands(), kong.PostBuild(sortCommands), defaults(), kong.BindTo(ctx, (*context.Context)(nil)))...)
		if err != nil {
			return err
		}
		return parsed.Run()
	})
}

// defaults takes each default from the package that owns it.
func defaults() kong.Vars {
	s, play := world.Settings{}.WithDefaults(), systems.Settings{}.WithDefaults()
	return kong.Vars{
		"data":          cli.DataDir("server"),
		"backups":       strconv.Itoa(operator.DefaultDailyBackups),
		"listen":        defaultListen,
		"budget":        strings.ReplaceAll(humanize.IBytes(uint64(s.Budget)), " ", ""),
		"radius":        strconv.Itoa(s.Radius),
		"idle_life":     s.IdleLife.String(),
		"litter_life":   s.LitterLife.String(),
		"cell_sweep":    s.CellSweep.String(),
		"record_life":   s.RecordLife.String(),
		"record_sweep":  s.RecordSweep.String(),
		"cell_capacity": strconv.Itoa(s.CellCapacity),
		"send_delay":    play.SendDelay.String(),
		"save_delay":    play.SaveDelay.String(),
		"per_address":   strconv.Itoa(gate.DefaultConnectionsPerAddress),
		"connections":   strconv.Itoa(gate.DefaultMaxConnections),
		"scenarios":     strings.Join(bench.Scenarios(), ", "),
		"patterns":      strings.Join(bots.Patterns(), ", "),
	}
}
