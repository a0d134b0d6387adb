package operator

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// MaxLine is the most bytes in a command and its arguments.
const MaxLine = 4 << 10

// Command is something that an operator can do.
type Command struct {
	Name  string `json:"name"`
	Group string `json:"group"`
	// Help is one line, and Detail the rest.
	Help   string  `json:"help"`
	Detail string  `json:"detail"`
	Params []Param `json:"params"`
	// Stopped says that it also works on a save that no server is running.
	Stopped bool `json:"-"`
	// Local says that it needs nothing of a running server but its files.
	Local bool `json:"-"`
	// Grave says that a slip would be costly, so that a button should ask first.
	Grave bool `json:"grave"`

	// alone keeps every other command waiting.
	alone bool
	// closes calls [Desk.Close], and so must not hold the desk.
	closes bool
	run    runFunc
}

// runFunc gets an argument for each [Param], which is empty if it was left out.
type runFunc func(ctx context.Context, d *Desk, args []string) (Answer, error)

// Param describes an argument. The last one takes all the words that are left.
type Param struct {
	Name     string `json:"name"`
	Help     string `json:"help"`
	Optional bool   `json:"optional"`
	// Path says that it may be a path on the server's machine.
	Path bool `json:"-"`
}

// Commands returns every command, group by group.
func Commands() []Command {
	return slices.Concat(playerCommands(), accessCommands(), worldCommands(), backupCommands())
}

// habits are what people type who know other servers, and our names for those.
var habits = map[string]string{
	"quit": "stop", "exit": "stop", "shutdown": "stop", "op": "promote", "deop": "demote", "say": "announce",
	"tp": "teleport", "whitelist": "allow-list", "pardon": "unban", "who": "list", "players": "list",
}

// Find returns the command with a name.
func Find(name string) (Command, error) {
	name = strings.ToLower(name)
	meant := cmp.Or(habits[name], name)
	distance := func(c Command) int { return levenshtein.ComputeDistance(meant, c.Name) }
	nearest := slices.MinFunc(Commands(), func(a, b Command) int { return distance(a) - distance(b) })
	switch {
	case nearest.Name == name:
		return nearest, nil
	case distance(nearest) <= 2:
		return Command{}, fmt.Errorf("there is no command %.40q: did you mean %q?", name, nearest.Name)
	}
	return Command{}, fmt.Errorf("there is no command %.40q: help lists them", name)
}

// Usage returns the command's form, like "kick NAME [REASON]".
func (c *Command) Usage() string {
	words := []string{c.Name}
	for _, p := range c.Params {
		word := strings.ToUpper(p.Name)
		if p.Optional {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func (c *Command) bind(words []string) ([]string, error) {
	if len(c.Params) == 0 && len(words) > 0 {
		return nil, fmt.Errorf("%s takes no arguments", c.Name)
	}
	args := make([]string, len(c.Params))
	for i, word := range words {
		at := min(i, len(args)-1)
		args[at] = strings.TrimSpace(args[at] + " " + word)
	}
	for i, p := range c.Params {
		if args[i] == "" && !p.Optional {
			return nil, fmt.Errorf("%s is missing: write %s", strings.ToUpper(p.Name), c.Usage())
		}
		// It is not repeated, since it may have a password.
		if p.Path && strings.Contains(args[i], "://") {
			return nil, fmt.Errorf("%s cannot be a URL: headless copy moves a world to and from PostgreSQL", strings.ToUpper(p.Name))
		}
	}
	return args, nil
}

// Answer is what a command has to say: some words, and perhaps a table.
type Answer struct {
	Text    string     `json:"text"`
	Columns []string   `json:"columns,omitempty"`
	Rows    [][]string `json:"rows,omitempty"`

	// idle says that the command only looked.
	idle bool
}

func did(format string, args ...any) Answer { return Answer{Text: fmt.Sprintf(format, args...)} }

func saw(text string, rows [][]string, columns ...string) Answer {
	return Answer{Text: text, Columns: columns, Rows: rows, idle: true}
}

// String lays the answer out for a terminal.
func (a Answer) String() string {
	var out strings.Builder
	if len(a.Rows) > 0 {
		table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, strings.ToUpper(strings.Join(a.Columns, "\t")))
		for _, row := range a.Rows {
			fmt.Fprintln(table, strings.Join(row, "\t"))
		}
		_ = table.Flush() // A builder does not fail.
	}
	return strings.TrimSuffix(out.String()+a.Text, "\n")
}

// some writes an amount, like "1 player" or "5,000 players".
func some(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}

func size[T int64 | uint64](bytes T) string { return humanize.IBytes(uint64(bytes)) }
