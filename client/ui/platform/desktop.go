//go:build !js

package platform

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/atotto/clipboard"

	"github.com/farfield-engine/farfield/internal/durable"
)

// Where says where a file is, for a player.
func (f Folder) Where(name string) string {
	path := filepath.Join(string(f), filepath.FromSlash(name))
	whole, _ := filepath.Abs(path) // The path will do without it.
	return cmp.Or(whole, path)
}

// Read returns up to limit bytes of a file, and none if it does not exist.
func (f Folder) Read(name string, limit int64) ([]byte, error) {
	if f == "" {
		return nil, nil
	}
	file, err := os.Open(f.Where(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// Write replaces a file, which then survives a crash.
func (f Folder) Write(name string, content []byte) error {
	if f == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(f.Where(name)), 0o700); err != nil {
		return err
	}
	return durable.WriteFile(f.Where(name), content)
}

// Export gives the player a file to keep, and says where it went.
func (f Folder) Export(name string, content []byte) (where string, err error) {
	f = cmp.Or(f, ".")
	return f.Where(name), f.Write(name, content)
}

// Clipboard returns the text on the clipboard. It may wait for another program.
func Clipboard() (string, error) {
	if clipboard.Unsupported {
		return "", errors.New("pasting needs xclip, xsel or wl-clipboard: install one, and start the game again")
	}
	text, err := clipboard.ReadAll()
	if err != nil {
		// Most often it holds nothing, or no text.
		slog.Debug("cannot read the clipboard", "error", err)
	}
	return text, nil
}
