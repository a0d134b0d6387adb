//go:build !js

package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/keyring"
	"github.com/farfield-engine/farfield/client/places"
	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/protocol/transport"
)

func (g *game) keysDir() string { return filepath.Join(g.home, "keys") }

// connect joins the server on the command line.
func (g *game) connect(address transport.Address) (*ui.Visit, error) {
	visit := g.joinServer(address, g.Name, g.Code)
	if g.Guest {
		// A visitor leaves nothing behind.
		visit.Name, visit.Guest, visit.Folder, visit.Entered = cmp.Or(g.Name, makeUpName()), true, "", nil
	}
	if visit.Name != "" {
		return visit, nil
	}
	unnamed, err := claimProfile(g.keysDir())
	if err != nil {
		return nil, err
	}
	note := visit.Entered
	visit.Name, visit.Close = unnamed.name, unnamed.release
	visit.Entered = func(name string) error { return errors.Join(note(name), unnamed.adopt(name)) }
	return visit, nil
}

// joinServer takes the one-time code for the first login, if there is one.
func (g *game) joinServer(address transport.Address, name, code string) *ui.Visit {
	place, keys := g.shelf.Server(address), keyring.Open(g.keysDir())
	return &ui.Visit{
		Content: demo.Content(), Name: name, Folder: place.Folder,
		Entered: func(name string) error { return places.Note(place, name) },
		Join: func(login client.Config) (_ *client.Client, err error) {
			if !login.Guest {
				if login.Token, err = keys.Token(address.Server(), login.Name); err != nil {
					return nil, err
				}
			}
			login.Dial, login.DialNode, login.Invitation = address.Dial, address.DialNode, address.Invitation
			login.Code, code = cmp.Or(login.Code, code), ""
			return client.Connect(context.WithoutCancel(g.ctx), login), nil
		},
	}
}
