//go:build !js

package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/admin"
	"github.com/farfield-engine/farfield/world"
)

const (
	soloName = "Wanderer"
	// soloIdleLife is short so that unloading can be watched.
	soloIdleLife = 10 * time.Second
)

// playSolo runs the real server in this process, and joins it through memory.
func playSolo(ctx context.Context, f flags, config ui.Config) (err error) {
	if err := ui.CheckDisplay(); err != nil {
		return err
	}
	srv, err := server.Start(server.Config{
		Content:  config.Content,
		Data:     cmp.Or(f.Data, cli.DataDir("worlds", "solo")),
		Seed:     f.Seed,
		Settings: world.Settings{Budget: int64(f.Budget), IdleLife: soloIdleLife},
		Sandbox:  true,
		Play:     systems.Settings{Textures: true},
		Log:      cli.Logger(slog.LevelWarn),
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, srv.Close()) }()

	config.Solo, config.Name = true, cmp.Or(config.Name, soloName)
	config.Join = func(login client.Config) (*client.Client, error) {
		login.Dial = srv.DialSolo
		return client.Connect(context.WithoutCancel(ctx), login), nil
	}
	if f.Admin != "" {
		pages, err := admin.Listen(f.Admin, srv, func() any { return config.Stats.Read() })
		if err != nil {
			return err
		}
		defer pages.Close()
	}
	return ui.Run(ctx, config)
}
