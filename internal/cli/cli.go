// Package cli is what the two programs share on the command line.
package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"
)

// Main runs a program and exits. The context ends at Ctrl-C or SIGTERM, and a
// second signal ends the process. An error is printed as one line.
func Main(name string, run func(context.Context) error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	if err := run(ctx); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", name, strings.ReplaceAll(err.Error(), "\n", "; "))
		os.Exit(1)
	}
	os.Exit(0)
}

// Parse reads the command line into grammar, a struct with kong's tags.
func Parse(name, description string, grammar any, options ...kong.Option) (*kong.Context, error) {
	options = append(options, kong.Name(name), kong.Description(description), kong.Vars{"version": version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
	parser, err := kong.New(grammar, options...)
	if err != nil {
		return nil, err
	}
	args := shieldNegatives(os.Args[1:])
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		if strings.Contains(err.Error(), "expected duration") {
			err = fmt.Errorf("%w: write a time like 90s, 5m or 168h", err)
		}
		return nil, fmt.Errorf("%w (see %s --help)", err, name)
	}
	return parsed, nil
}

// shieldNegatives keeps an argument such as -50,20 from being read as flags, by
// putting a space before it. No flag is a digit.
func shieldNegatives(args []string) []string {
	args = slices.Clone(args)
	for i := 1; i < len(args); i++ {
		afterFlag := strings.HasPrefix(args[i-1], "--") && !strings.Contains(args[i-1], "=")
		if a := args[i]; len(a) > 1 && a[0] == '-' && '0' <= a[1] && a[1] <= '9' && !afterFlag {
			args[i] = " " + a
		}
	}
	return args
}

// release is set by the linker in a release.
var release string

func version() string {
	if release != "" {
		return "Farfield " + release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		return "Farfield " + info.Main.Version
	}
	return "Farfield"
}

// Logger writes to standard error.
func Logger(level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
}

// DataDir returns a path within Farfield's part of the user's data folder.
func DataDir(parts ...string) string {
	return filepath.Join(append([]string{xdg.DataHome, "farfield"}, parts...)...)
}
