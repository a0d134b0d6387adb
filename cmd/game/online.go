//go:build !js

package main

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/keyring"
	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/protocol/transport"
)

// playOnline joins a server.
func playOnline(ctx context.Context, f flags, config ui.Config) error {
	address, err := transport.ParseAddress(f.Connect)
	if err != nil {
		return err
	}
	keysDir := filepath.Join(cmp.Or(f.Data, cli.DataDir()), "keys")
	var unnamed *profile
	if f.Name == "" {
		if unnamed, err = claimProfile(keysDir); err != nil {
			return err
		}
		defer unnamed.release()
		config.Name = unnamed.name
	}
	keys, firstCode := keyring.Open(keysDir), f.Code
	config.Join = func(name, code string) (*client.Client, error) {
		token, err := keys.Token(address.Server(), name)
		if err != nil {
			return nil, err
		}
		code, firstCode = cmp.Or(code, firstCode), ""
		c := client.Connect(context.WithoutCancel(ctx), client.Config{
			Dial: address.Dial, Name: name, Token: token, Invitation: address.Invitation, Code: code,
		})
		if unnamed != nil && name != unnamed.name {
			go unnamed.adopt(ctx, c, name)
		}
		return c, nil
	}
	if f.Admin != "" {
		pages, err := serveStatus(f.Admin, config.Stats)
		if err != nil {
			return err
		}
		defer pages.Close()
	}
	return ui.Run(ctx, config)
}
