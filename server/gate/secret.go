package gate

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/farfield-engine/farfield/internal/durable"
)

const invitationFile = "invitation"

var (
	// An operator may choose an invitation, as long as it fits in an address.
	invitationForm = regexp.MustCompile(`^[a-z0-9_-]{8,64}$`)
	errNoData      = errors.New("a server that other machines can reach needs a folder for its secrets: give --data")
)

func keepInvitation(data string) (string, error) {
	content, err := keepSecret(data, invitationFile, func() ([]byte, error) {
		return []byte(strings.ToLower(rand.Text()) + "\n"), nil
	})
	if err != nil {
		return "", err
	}
	invitation := strings.ToLower(strings.TrimSpace(string(content)))
	if !invitationForm.MatchString(invitation) {
		return "", fmt.Errorf("%s must hold 8 to 64 letters, digits, - and _: correct it, or delete it for a new invitation", filepath.Join(data, invitationFile))
	}
	return invitation, nil
}

// keepSecret reads a private file in the data folder, or else saves what create
// returns. The file appears whole or not at all.
func keepSecret(data, name string, create func() ([]byte, error)) ([]byte, error) {
	if data == "" {
		return nil, errNoData
	}
	path := filepath.Join(data, name)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if content, err = create(); err == nil {
			err = saveSecret(path, content)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep the server's %s (%w): check the permissions and free space of %s, or give another --data", name, err, data)
	}
	return content, nil
}

func saveSecret(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return durable.WriteFile(path, content)
}
