//go:build !js

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/farfield-engine/farfield/internal/durable"
	"github.com/farfield-engine/farfield/protocol"
)

// profile is a remembered name for a player who gave none. Each open window
// locks one, so a second window is a second character.
type profile struct {
	name string
	path string
	lock *flock.Flock
}

// claimProfile locks the first profile in dir that is not in use.
func claimProfile(dir string) (*profile, error) {
	fail := func(err error) (*profile, error) {
		return nil, fmt.Errorf("cannot keep your name in %s (%w): make it writable, or choose another folder with --data", dir, err)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fail(err)
	}
	for slot := 1; ; slot++ {
		stem := filepath.Join(dir, fmt.Sprint("profile-", slot))
		p := &profile{path: stem + ".txt", lock: flock.New(stem + ".lock")}
		if locked, err := p.lock.TryLock(); err != nil {
			return fail(err)
		} else if !locked {
			continue
		}
		if err := p.load(); err != nil {
			return fail(errors.Join(err, p.release()))
		}
		return p, nil
	}
}

func (p *profile) load() error {
	text, err := os.ReadFile(p.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if p.name, _, err = protocol.CleanName(strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff"))); err != nil {
		p.name = makeUpName()
		return p.save(p.name)
	}
	return nil
}

func (p *profile) save(name string) error { return durable.WriteFile(p.path, []byte(name+"\n")) }

// adopt remembers a name that the player typed instead, once a server has let it in.
func (p *profile) adopt(name string) error {
	if name == p.name {
		return nil
	}
	if err := p.save(name); err != nil {
		return fmt.Errorf("cannot remember your name (%w): give --name next time", err)
	}
	return nil
}

func (p *profile) release() error { return p.lock.Unlock() }

func makeUpName() string {
	pick := func(words string) string {
		list := strings.Fields(words)
		return list[rand.N(len(list))]
	}
	return fmt.Sprintf("%s %s %d",
		pick("Amber Brisk Clever Dusky Early Fleet Gentle Hardy Jolly Keen Lucky Merry Nimble Quiet Russet Swift"),
		pick("Badger Crane Dormouse Finch Hare Heron Lark Lynx Marten Newt Otter Owl Robin Stoat Vole Wren"),
		10+rand.N(90))
}
