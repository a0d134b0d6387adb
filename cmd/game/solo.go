//go:build !js

package main

import (
	"context"
	"io"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/places"
	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/internal/solo"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/admin"
	"github.com/farfield-engine/farfield/server/operator"
	"github.com/farfield-engine/farfield/world"
)

// soloIdleLife is short so that unloading can be watched.
const soloIdleLife = 10 * time.Second

// openContent gives warn, which may be nil, any minor faults.
func (g *game) openContent(warn func(tiled.Faults)) (assets.Content, error) {
	if g.Content == "" {
		return demo.Content(), nil
	}
	options := cli.ContentOptions(g.log)
	options.Context, options.Warn = g.ctx, warn
	return pack.Open(g.Content, options)
}

// openWorld runs the real server in this process, and joins it through memory.
func (g *game) openWorld(place places.Place) (*ui.Visit, error) {
	config := solo.Config{
		Path: g.Content, Open: g.openContent,
		Server: server.Config{
			Data:     place.Folder,
			Seed:     place.Seed,
			Settings: world.Settings{Budget: int64(g.Budget), IdleLife: soloIdleLife},
			Play:     systems.Settings{Textures: true},
			Log:      g.log,
		},
	}
	if g.Admin != "" {
		config.Admin = func(srv *server.Server) (io.Closer, error) {
			g.status.stop()
			return admin.Listen(g.Admin, operator.Attend(srv), func() any { return g.status.stats.Read() })
		}
	}
	host, err := solo.Start(config)
	if err != nil {
		g.status.resume(g.log)
		return nil, err
	}
	// From now on the save knows its seed, and may be replaced by another.
	place.Seed = nil
	return &ui.Visit{
		Content: host.Content(), Name: place.Character, Solo: true, Folder: place.Folder, Fault: host.Fault, Warning: host.Warning,
		Entered: func(name string) error { return places.Note(place, name) },
		Join: func(login client.Config) (*client.Client, error) {
			login.Dial = host.Dial
			return client.Connect(context.WithoutCancel(g.ctx), login), nil
		},
		Close: func() error {
			defer g.status.resume(g.log)
			return host.Close()
		},
	}, nil
}
