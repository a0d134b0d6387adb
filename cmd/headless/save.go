package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/world/store"
)

// save is the flags of every command that uses a save.
type save struct {
	Data  string `help:"The folder of the save. The default is ${data}, and other content has one of its own." env:"FARFIELD_DATA" placeholder:"DIR" type:"path"`
	Store string `help:"Keep the save in PostgreSQL. The folder then has only backups and secrets." env:"FARFIELD_STORE" placeholder:"URL"`
	contentFlag

	// name says where the save is, without credentials.
	name string
}

// AfterApply is kong's hook for the default that depends on other flags.
func (s *save) AfterApply() (err error) {
	// It has been made a path by now.
	if strings.Contains(s.Data, "postgres:") || strings.Contains(s.Data, "postgresql:") {
		return errors.New("--data takes a folder: give a URL with --store")
	}
	if s.Store == "" {
		s.Data = cmp.Or(s.Data, cli.SaveDir("server", s.Content))
		s.name = s.Data
		return nil
	}
	if !store.IsURL(s.Store) {
		return errors.New("--store takes a URL that starts with postgres://: name a folder with --data")
	}
	s.name, err = store.Name(s.Store)
	// Its own, so that its daily backups never push out another world's.
	hash := sha256.Sum256([]byte(s.name))
	s.Data = cmp.Or(s.Data, cli.DataDir("stores", fmt.Sprintf("%x", hash[:6])))
	return err
}

func (s *save) openReader() (*store.Reader, error) { return store.OpenReader(cmp.Or(s.Store, s.Data)) }
