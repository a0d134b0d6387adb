// Package places remembers where a player has played: their solo worlds, and the
// servers that they have joined. Each place is a folder with a note in it.
package places

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/farfield-engine/farfield/internal/durable"
	"github.com/farfield-engine/farfield/internal/tomlfile"
	"github.com/farfield-engine/farfield/protocol"
)

const noteFile = "place.toml"

// Place is a solo world, or a server.
type Place struct {
	Name string `toml:"name"`
	// Address is a server's join address. A world has none.
	Address string `toml:"address,omitempty"`
	// Seed is the one that a world was asked to have, if any.
	Seed *int64 `toml:"seed,omitempty"`
	// Character was played last. It is empty until one has been.
	Character string    `toml:"character,omitempty"`
	Played    time.Time `toml:"played"`
	// Folder has the note, a world's save, and whatever else is kept of the place.
	Folder string `toml:"-"`
}

// Shelf holds places. Goroutines and processes may share one.
type Shelf struct {
	// Worlds and Servers are folders, which are made when first needed.
	Worlds, Servers string
	// Loose is a folder that may hold one more world, beside other things.
	Loose string
	// Saved reports whether a folder has a save, which makes it a world without a note.
	Saved func(folder string) bool
	// Hold keeps a save from being opened until its result is closed. It fails with
	// InUse if the save is open.
	Hold  func(folder string) (io.Closer, error)
	InUse error
}

// List returns the worlds and the servers, each with the last played first.
func (s *Shelf) List() (worlds, servers []Place, err error) {
	worldFolders, errWorlds := foldersIn(s.Worlds)
	if s.Loose != "" {
		worldFolders = append(worldFolders, s.Loose)
	}
	for _, folder := range worldFolders {
		if p, noted := At(folder); noted || s.Saved(folder) {
			p.Address = ""
			worlds = append(worlds, p)
		}
	}
	serverFolders, errServers := foldersIn(s.Servers)
	for _, folder := range serverFolders {
		if p, _ := At(folder); p.Address != "" {
			servers = append(servers, p)
		}
	}
	latest := func(a, b Place) int { return cmp.Or(b.Played.Compare(a.Played), cmp.Compare(a.Folder, b.Folder)) }
	slices.SortFunc(worlds, latest)
	slices.SortFunc(servers, latest)
	return worlds, servers, errors.Join(errWorlds, errServers)
}

func foldersIn(dir string) (folders []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list a folder (%w): check its permissions", err)
	}
	for _, entry := range entries {
		folders = append(folders, filepath.Join(dir, entry.Name()))
	}
	return folders, nil
}

// At returns the place in a folder, and whether it has a note. It keeps what it can
// read of a damaged note, and with no name there it takes the folder's, so that a
// slip in editing hides no place.
func At(folder string) (p Place, noted bool) {
	if file, err := os.Open(filepath.Join(folder, noteFile)); err == nil {
		defer file.Close()
		noted = true
		if err := tomlfile.Decode(file, &p); err != nil {
			slog.Warn("a note is damaged, and is written afresh when its place is next played", "file", file.Name(), "error", err)
			p.Seed = nil // Half a seed would be the wrong one.
		}
	}
	name, _ := protocol.CleanChat(p.Name) // It is empty if it cannot be shown.
	p.Folder, p.Name = folder, cmp.Or(name, filepath.Base(folder))
	return p, noted
}

// Note records that a character is playing in a place now.
func Note(p Place, character string) error {
	p.Character, p.Played = character, time.Now().UTC().Round(time.Millisecond)
	text, err := toml.Marshal(p)
	if err == nil {
		err = os.MkdirAll(p.Folder, 0o700)
	}
	if err == nil {
		err = durable.WriteFile(filepath.Join(p.Folder, noteFile), text)
	}
	if err != nil {
		return fmt.Errorf("cannot remember %s (%w): make %s writable", p.Name, err, p.Folder)
	}
	return nil
}
