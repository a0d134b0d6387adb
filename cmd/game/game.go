//go:build !js

package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client/places"
	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world/store"
)

// game opens the worlds and the servers that a player asks for.
type game struct {
	flags
	ctx context.Context
	log *slog.Logger
	// home is the folder for all that is kept.
	home   string
	shelf  *places.Shelf
	status statusPages
}

func newGame(ctx context.Context, f flags) *game {
	g := &game{flags: f, ctx: ctx, log: cli.Logger(slog.LevelWarn), home: cmp.Or(f.Data, cli.DataDir())}
	g.status = statusPages{addr: f.Admin, stats: new(ui.Stats)}
	g.shelf = &places.Shelf{
		Worlds: cli.SaveDir("worlds", f.Content), Servers: filepath.Join(g.home, "servers"),
		Saved: store.Exists, Hold: store.Hold, InUse: store.ErrInUse,
	}
	if f.Data != "" {
		g.shelf.Worlds, g.shelf.Loose = filepath.Join(f.Data, "worlds"), f.Data
	}
	return g
}

func (g *game) play() (err error) {
	config := ui.Config{
		Data: g.home, Overlay: g.Overlay, Hour: g.Hour, Stats: g.status.stats,
		Title: &ui.Title{Shelf: g.shelf, Open: g.open, Content: func() (assets.Content, error) { return g.openContent(nil) }},
	}
	if g.Seed != nil {
		config.Title.Seed = fmt.Sprint(*g.Seed)
	}
	if cache, err := os.UserCacheDir(); err == nil {
		config.Cache = filepath.Join(cache, "farfield", "downloads")
	}
	defer g.status.stop()
	if config.Visit, err = g.begin(); err != nil {
		return err
	}
	return ui.Run(g.ctx, config)
}

// begin returns the visit that the flags ask for, or nil for the title screen.
func (g *game) begin() (*ui.Visit, error) {
	var address transport.Address
	var err error
	if g.Connect != "" {
		address, err = transport.ParseAddress(g.Connect)
	}
	if err == nil {
		err = ui.CheckDisplay()
	}
	if err == nil {
		err = g.status.start()
	}
	switch {
	case err != nil:
		return nil, err
	case g.Connect != "":
		return g.connect(address)
	case g.Name == "":
		return nil, nil
	}
	place, _ := places.At(cmp.Or(g.Data, filepath.Join(g.shelf.Worlds, "solo")))
	place.Character, place.Seed = g.Name, cmp.Or(g.Seed, place.Seed)
	return g.openWorld(place)
}

// open starts a visit to a place on the title screen.
func (g *game) open(place places.Place) (*ui.Visit, error) {
	if place.Address == "" {
		return g.openWorld(place)
	}
	address, err := transport.ParseAddress(place.Address)
	if err != nil {
		return nil, err
	}
	return g.joinServer(address, place.Character, ""), nil
}
