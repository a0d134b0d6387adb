package admin

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/farfield-engine/farfield/internal/durable"
)

// The files in the data folder that lead to a running server.
const (
	// TokenFile lets whoever can read it command the server.
	TokenFile   = "admin-token"
	addressFile = "admin-address"
	// lockFile is held while addressFile is true. After a crash that address may
	// be another program's, which must not be sent the token.
	lockFile = "admin.lock"
)

// An operator may choose a token, as long as it fits in a header and a link.
var tokenForm = regexp.MustCompile(`^[A-Za-z0-9._~+/=-]{16,256}$`)

// ReadToken reads a file such as [TokenFile].
func ReadToken(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the admin token: %w", err)
	}
	token := strings.TrimSpace(strings.TrimPrefix(string(content), "\ufeff"))
	if !tokenForm.MatchString(token) {
		return "", fmt.Errorf("%s must hold 16 to 256 letters, digits and ._~+/=-: correct it, or delete it and start the server for a new token", path)
	}
	return token, nil
}

func keepToken(data string) (string, error) {
	path := filepath.Join(data, TokenFile)
	token, err := ReadToken(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return token, err
	}
	token = rand.Text()
	if err = os.MkdirAll(data, 0o700); err == nil {
		err = durable.WriteFile(path, []byte(token+"\n"))
	}
	if err != nil {
		return "", fmt.Errorf("cannot keep the admin token (%w): check the permissions and free space of %s", err, data)
	}
	return token, nil
}

// publish lets [Discover] find an address, until unpublish is called.
func publish(data string, addr net.TCPAddr) (unpublish func() error, err error) {
	if addr.IP.IsUnspecified() {
		addr.IP = net.IPv4(127, 0, 0, 1)
	}
	// Discover holds the lock for an instant.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	lock, path := flock.New(filepath.Join(data, lockFile), flock.SetPermissions(0o600)), filepath.Join(data, addressFile)
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		// Nodes of a cluster can share a folder, and any of them takes commands.
		return func() error { return nil }, nil
	} else if err != nil {
		return nil, err
	}
	if err := durable.WriteFile(path, []byte(addr.String()+"\n")); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return func() error { return errors.Join(os.Remove(path), lock.Close()) }, nil
}

// Discover returns a client of the admin address of the server that is running in
// a data folder, or nil if there is none.
func Discover(data string) (*Client, error) {
	lock := flock.New(filepath.Join(data, lockFile), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	if _ = lock.Close(); free || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var address []byte
	if err == nil {
		address, err = os.ReadFile(filepath.Join(data, addressFile))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot find the server (%w): run this as the user that it runs as, once it has started", err)
	}
	token, err := ReadToken(filepath.Join(data, TokenFile))
	if err != nil {
		return nil, err
	}
	return NewClient(string(address), token)
}
