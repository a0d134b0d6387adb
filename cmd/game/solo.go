//go:build !js

package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/internal/solo"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/admin"
	"github.com/farfield-engine/farfield/server/operator"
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
	log := cli.Logger(slog.LevelWarn)
	game := solo.Config{
		Path: f.Content,
		Open: func(warn func(tiled.Faults)) (assets.Content, error) {
			if f.Content == "" {
				return demo.Content(), nil
			}
			options := cli.ContentOptions(log)
			options.Context, options.Warn = ctx, warn
			return pack.Open(f.Content, options)
		},
		Server: server.Config{
			Data:     cmp.Or(f.Data, cli.SaveDir("worlds/solo", f.Content)),
			Seed:     f.Seed,
			Settings: world.Settings{Budget: int64(f.Budget), IdleLife: soloIdleLife},
			Sandbox:  true,
			Play:     systems.Settings{Textures: true},
			Log:      log,
		},
	}
	if f.Admin != "" {
		game.Admin = func(srv *server.Server) (io.Closer, error) {
			return admin.Listen(f.Admin, operator.Attend(srv), func() any { return config.Stats.Read() })
		}
	}
	host, err := solo.Start(game)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, host.Close()) }()

	config.Content, config.Fault, config.Warning = host.Content(), host.Fault, host.Warning
	config.Solo, config.Name = true, cmp.Or(config.Name, soloName)
	config.Join = func(login client.Config) (*client.Client, error) {
		login.Dial = host.Dial
		return client.Connect(context.WithoutCancel(ctx), login), nil
	}
	return ui.Run(ctx, config)
}
