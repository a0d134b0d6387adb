// Beacons is a small game on Farfield: keep four beacons burning. It is a module of
// its own, and builds to one executable with its content inside.
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/server"
)

//go:embed content
var embedded embed.FS

// configure describes the game's server. It borrows the demo's art.
func configure(data string) (server.Config, error) {
	files, err := fs.Sub(embedded, "content")
	if err != nil {
		return server.Config{}, err
	}
	content, err := pack.OpenFS(files, pack.Options{
		Base: demo.Content(), Terrains: map[string][]func(int64) assets.Generator{"island": {newIsland}},
	})
	return server.Config{Content: content, Data: data, Extensions: []systems.Extension{rules()}}, err
}

func run(data string) (err error) {
	config, err := configure(data)
	if err != nil {
		return err
	}
	defer config.Content.Close()
	srv, err := server.Start(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, srv.Close()) }()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return ui.Run(ctx, ui.Config{
		Data: data, Plugins: []ui.Plugin{{Update: update, Draw: draw}},
		Visit: &ui.Visit{
			Content: config.Content, Name: "Keeper", Solo: true,
			Join: func(login client.Config) (*client.Client, error) {
				login.Dial = srv.DialSolo
				return client.Connect(context.Background(), login), nil
			},
		},
	})
}

func main() {
	data := flag.String("data", "beacons-save", "the folder of the save")
	flag.Parse()
	if err := run(*data); err != nil {
		log.Fatal(err)
	}
}
