package places

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/farfield-engine/farfield/protocol"
)

// MaxName is the most characters in the name of a world.
const MaxName = 40

// CleanName returns a world's name without stray spaces, or anything invisible.
func CleanName(text string) (string, error) {
	name, err := protocol.CleanChat(text)
	if err != nil || utf8.RuneCountInString(name) > MaxName {
		return "", fmt.Errorf("a world's name is 1 to %d characters", MaxName)
	}
	return name, nil
}

// FreeName returns name, with a number after it if one of the worlds has it.
func FreeName(name string, worlds []Place) string {
	free := name
	for n := 2; slices.ContainsFunc(worlds, func(p Place) bool { return strings.EqualFold(p.Name, free) }); n++ {
		number := fmt.Sprint(" ", n)
		free = fmt.Sprintf("%.*s%s", MaxName-len(number), name, number)
	}
	return free
}

// ParseSeed reads a whole number as itself, and makes one of any other text. It
// returns nil for none.
func ParseSeed(text string) *int64 {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	seed, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		sum := sha256.Sum256([]byte(norm.NFC.String(text)))
		seed = int64(binary.BigEndian.Uint64(sum[:]))
	}
	return &seed
}

// NewWorld makes a folder that no world has had, for a character to play in.
func (s *Shelf) NewWorld(name string, seed *int64, character string) (Place, error) {
	name, err := CleanName(name)
	if err != nil {
		return Place{}, err
	}
	worlds, _, _ := s.List() // A folder that cannot be listed fails below.
	p := Place{Name: FreeName(name, worlds), Seed: seed, Character: character}
	err = os.MkdirAll(s.Worlds, 0o700)
	for n := 1; err == nil; n++ {
		// The number also keeps clear of the names that Windows reserves, such as nul.
		p.Folder = filepath.Join(s.Worlds, fmt.Sprint(stem(name), "-", n))
		if err = os.Mkdir(p.Folder, 0o700); err == nil {
			return p, Note(p, character)
		} else if errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	return Place{}, fmt.Errorf("cannot make a world (%w): make %s writable, or choose another folder with --data", err, s.Worlds)
}

// stem keeps what every file system reads alike: digits, and letters from a to z.
func stem(name string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsMark(r):
			return -1
		case r >= 'a' && r <= 'z' || r >= '0' && r <= '9':
			return r
		}
		return ' '
	}, norm.NFD.String(strings.ToLower(name)))
	return cmp.Or(strings.Join(strings.Fields(fmt.Sprintf("%.32s", plain)), "-"), "world")
}

// Remove deletes a world for good, unless it is open, or forgets a server.
func (s *Shelf) Remove(p Place) error {
	switch filepath.Dir(p.Folder) {
	case filepath.Clean(s.Servers):
		return os.RemoveAll(p.Folder)
	case filepath.Clean(s.Worlds):
		return s.removeWorld(p)
	}
	return fmt.Errorf("“%s” is in the data folder itself, beside your settings and other worlds: delete world.db and %s from %s yourself", p.Name, noteFile, p.Folder)
}

func (s *Shelf) removeWorld(p Place) error {
	held, err := s.Hold(p.Folder)
	switch {
	case err == nil:
	case errors.Is(err, s.InUse):
		return fmt.Errorf("“%s” is open in another game or a server: close that, and delete it again", p.Name)
	default:
		return fmt.Errorf("cannot delete “%s”: check the permissions of %s", p.Name, p.Folder)
	}
	// Windows cannot delete a lock that is held, so that may have to go afterwards.
	err = os.RemoveAll(p.Folder)
	if _ = held.Close(); err != nil {
		err = os.RemoveAll(p.Folder)
	}
	if err != nil {
		return fmt.Errorf("cannot delete all of “%s” (%w): check its permissions", p.Name, err)
	}
	return nil
}
