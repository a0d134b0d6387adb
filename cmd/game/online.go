//go:build !js

package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/farfield-engine/farfield/assets/demo"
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
	config.Content = demo.Content()
	if cache, err := os.UserCacheDir(); err == nil {
		config.Cache = filepath.Join(cache, "farfield", "downloads")
	}
	keysDir := filepath.Join(cmp.Or(f.Data, cli.DataDir()), "keys")
	var unnamed *profile
	if f.Guest {
		config.Name = cmp.Or(f.Name, makeUpName())
	} else if f.Name == "" {
		if unnamed, err = claimProfile(keysDir); err != nil {
			return err
		}
		defer unnamed.release()
		config.Name = unnamed.name
	}
	keys, firstCode := keyring.Open(keysDir), f.Code
	config.Join = func(login client.Config) (_ *client.Client, err error) {
		if !login.Guest {
			if login.Token, err = keys.Token(address.Server(), login.Name); err != nil {
				return nil, err
			}
		}
		login.Dial, login.Invitation = address.Dial, address.Invitation
		login.Code, firstCode = cmp.Or(login.Code, firstCode), ""
		c := client.Connect(context.WithoutCancel(ctx), login)
		if unnamed != nil && login.Name != unnamed.name {
			go unnamed.adopt(ctx, c, login.Name)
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
