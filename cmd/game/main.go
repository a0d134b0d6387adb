//go:build !js

// Game plays in a window: alone, in the demo or other content, or on a server.
package main

import (
	"context"
	"errors"

	"github.com/alecthomas/kong"

	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/daytime"
)

const description = `Walk an endless world, alone or with others.

With no flags the game starts at its title screen, which has your worlds, your servers and the settings. With --name or --connect it goes straight into a world. There, Esc opens the menu and F3 shows the world streaming.`

type flags struct {
	Data    string           `placeholder:"DIR" help:"Keep worlds, servers, settings, login keys and screenshots here, instead of in your data folder. With --name, the solo world is this folder itself."`
	Content string           `placeholder:"DIR" help:"Play this content folder, Tiled map or world instead of the demo. Edits show as they are saved."`
	Connect string           `placeholder:"ADDR" help:"Skip the menus and join the server at this address."`
	Name    string           `placeholder:"NAME" help:"Skip the menus and play this character, which is made if need be. On a server the default is a made-up name."`
	Code    string           `placeholder:"CODE" help:"One-time code that brings the character from another device."`
	Guest   bool             `help:"Visit the server without a character. A visitor can look and chat, and is never saved."`
	Seed    *int64           `placeholder:"N" help:"Seed for a new solo world. The default is random."`
	Budget  cli.Size         `placeholder:"SIZE" help:"Memory for the solo world's data, such as 64MiB."`
	Overlay bool             `help:"Start with the streaming overlay open (F3)."`
	Hour    *daytime.Hour    `placeholder:"H" help:"Show the world at this hour, from 0 to 24, as for a screenshot. Scripts keep the true one."`
	Admin   string           `placeholder:"ADDR" help:"Serve status and profiles at this address, such as 127.0.0.1:7778."`
	Version kong.VersionFlag `help:"Print the version."`
}

// Validate is called by kong.
func (f *flags) Validate() error {
	switch {
	case f.Connect != "" && f.Seed != nil:
		return errors.New("--seed is for solo play, and a server has its own world: leave out --seed or --connect")
	case f.Connect != "" && f.Budget != 0:
		return errors.New("--budget is for solo play, and a server has its own: leave out --budget or --connect")
	case f.Connect != "" && f.Content != "":
		return errors.New("--content is for solo play, and a server sends its own: leave out --content or --connect")
	case f.Guest && f.Connect == "":
		return errors.New("--guest visits a server, and solo play always has a character: give --connect too, or leave out --guest")
	case f.Guest && f.Code != "":
		return errors.New("--code brings a character, and a visitor has none: leave out --code or --guest")
	case f.Code != "" && (f.Connect == "" || f.Name == ""):
		return errors.New("--code brings a character on a server to this device: give --connect and --name too")
	case f.Hour != nil && !(*f.Hour >= 0 && *f.Hour < 24):
		return errors.New("--hour must be at least 0 and under 24, such as 21.5 for half past nine")
	case f.Name != "":
		_, _, err := protocol.CleanName(f.Name)
		return err
	}
	return nil
}

func main() { cli.Main("game", run) }

func run(ctx context.Context) error {
	var f flags
	if _, err := cli.Parse("game", description, &f); err != nil {
		return err
	}
	return newGame(ctx, f).play()
}
