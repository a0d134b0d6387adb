// Package keyring keeps the tokens that prove a player's names: in private files
// on a desktop, and in local storage in a browser.
package keyring

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/farfield-engine/farfield/protocol"
)

const tokenBytes = 32

// Keyring holds one token for each server and name. Goroutines and processes may
// share one.
type Keyring struct{ dir string }

// Open returns the keyring in dir, which is made when first needed. A browser
// ignores dir.
func Open(dir string) *Keyring { return &Keyring{dir} }

// Token returns the token for a name, in any letter case, on the server that
// transport.Address.Server names. A new token is saved before it is returned,
// since the character that it claims would be lost with it.
func (k *Keyring) Token(server, name string) ([]byte, error) {
	_, key, err := protocol.CleanName(name)
	if err != nil {
		return nil, err
	}
	// A hash is a safe file name on every system, whatever the player typed.
	sum := sha256.Sum256([]byte(server + "\n" + key))
	fresh := make([]byte, tokenBytes)
	_, _ = rand.Read(fresh) // It cannot fail.
	// The lines after the token are for a person looking through the folder.
	entry, where, err := k.keep(hex.EncodeToString(sum[:16]), fmt.Sprintf("%x\n%s\n%s\n", fresh, server, key))
	if err != nil {
		return nil, err
	}
	line, _, _ := strings.Cut(strings.TrimPrefix(entry, "\ufeff"), "\n")
	token, err := hex.DecodeString(strings.TrimSpace(line))
	if err != nil || len(token) != tokenBytes {
		return nil, fmt.Errorf("the token in %s is damaged: restore it, or delete it and ask the server's operator for a code", where)
	}
	return token, nil
}
