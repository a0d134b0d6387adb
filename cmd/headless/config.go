package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"

	"github.com/farfield-engine/farfield/internal/tomlfile"
)

// configFile gives flags the values in the file that --config names.
type configFile struct {
	// values are by key.
	values map[string]any
}

// keyOf returns the one spelling of a setting's name.
func keyOf(name string) string { return strings.ReplaceAll(strings.ToLower(name), "-", "_") }

func settingFlags(app *kong.Application) []*kong.Flag { return app.DefaultCmd.Flags }

// Validate implements [kong.Resolver].
func (*configFile) Validate(*kong.Application) error { return nil }

// Resolve implements [kong.Resolver]. It is asked about each flag that is not on
// the command line.
func (c *configFile) Resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	// An operator command's --admin is another server's, and not the file's setting.
	if flag.Tag.Has("unsaved") || slices.ContainsFunc(flag.Envs, func(name string) bool { return os.Getenv(name) != "" }) {
		return nil, nil
	}
	return c.values[keyOf(flag.Name)], nil
}

// load reads the file, and refuses a setting that does not exist or will not parse.
func (c *configFile) load(ctx *kong.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var written map[string]any
	if err := tomlfile.Decode(file, &written); err != nil {
		return err
	}
	flags := map[string]*kong.Flag{}
	for _, flag := range settingFlags(ctx.Model) {
		flags[keyOf(flag.Name)] = flag
	}
	c.values = map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		key, value := keyOf(name), written[name]
		flag := flags[key]
		_, isTable := value.(map[string]any)
		switch {
		case isTable:
			return fmt.Errorf("settings are not in tables: remove the line [%s]", name)
		case flag == nil:
			nearest := slices.MinFunc(slices.Sorted(maps.Keys(flags)), func(a, b string) int {
				return levenshtein.ComputeDistance(key, a) - levenshtein.ComputeDistance(key, b)
			})
			return fmt.Errorf("there is no setting %q: did you mean %q?", name, nearest)
		case c.values[key] != nil:
			return fmt.Errorf("%s is set twice: remove one", key)
		}
		if _, isList := value.([]any); !isList {
			// As text it is read exactly as the flag would be: 30 is not a time.
			text := fmt.Sprint(value)
			if flag.Tag.Type == "path" && text != "" && !filepath.IsAbs(text) && !strings.HasPrefix(text, "~") {
				text = filepath.Join(filepath.Dir(path), text)
			}
			value = text
		}
		scratch := reflect.New(flag.Target.Type()).Elem()
		if err := flag.Mapper.Decode(&kong.DecodeContext{Value: flag.Value, Scan: kong.ScanFromTokens(kong.Token{Type: kong.FlagValueToken, Value: value})}, scratch); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		c.values[key] = value
	}
	return nil
}

// BeforeResolve is kong's hook for reading the file.
func (g *grammar) BeforeResolve(ctx *kong.Context) error {
	at := slices.IndexFunc(ctx.Model.Flags, func(f *kong.Flag) bool { return f.Name == "config" })
	path := ctx.FlagValue(ctx.Model.Flags[at]).(string)
	if path == "" {
		return nil
	}
	file := new(configFile)
	if err := file.load(ctx, path); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	ctx.AddResolver(file)
	return nil
}

type defaultsCommand struct{}

func (defaultsCommand) Run(ctx *kong.Context) error {
	var out strings.Builder
	out.WriteString("# Settings for headless --config FILE, at their defaults. Each is also a flag,\n" +
		"# and an environment variable: idle_life is --idle-life and FARFIELD_IDLE_LIFE.\n" +
		"# A relative path starts from this file's folder.\n")
	for _, flag := range settingFlags(ctx.Model) {
		value, off := fmt.Sprintf("%q", flag.Default), ""
		switch {
		case flag.IsBool():
			value = cmp.Or(flag.Default, "false")
		case flag.Target.Kind() == reflect.Int:
			value = flag.Default
		case flag.Tag.Has("example"):
			value, off = flag.Tag.Get("example"), "# "
		case flag.Default == "" || flag.Tag.Type == "path":
			off = "# "
		}
		fmt.Fprintf(&out, "\n# %s\n%s%s = %s\n", flag.Help, off, keyOf(flag.Name), value)
	}
	_, err := io.WriteString(os.Stdout, out.String())
	return err
}
