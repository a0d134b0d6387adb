// Package blob names and keeps small pieces of data by their content: bakes, and
// the textures that players bring.
package blob

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"sync"
)

// MaxBytes is the largest blob.
const MaxBytes = 30 << 10

// Hash is the first half of a SHA-256 hash. The zero Hash means none.
type Hash [16]byte

// Of returns the hash of data.
func Of(data []byte) Hash {
	sum := sha256.Sum256(data)
	return Hash(sum[:len(Hash{})])
}

// readBuffers spare a start-up the garbage of a buffer for each file of the content.
var readBuffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// OfReader returns the hash of all that r holds, and how many bytes that is.
func OfReader(r io.Reader) (Hash, int64, error) {
	sum := sha256.New()
	buffer := readBuffers.Get().(*[32 << 10]byte)
	defer readBuffers.Put(buffer)
	size, err := io.CopyBuffer(sum, r, buffer[:])
	return Hash(sum.Sum(nil)[:len(Hash{})]), size, err
}

// From reads a hash off the wire. Anything of the wrong length is the zero Hash.
func From(bytes []byte) Hash {
	if len(bytes) != len(Hash{}) {
		return Hash{}
	}
	return Hash(bytes)
}

// Bytes is the inverse of [From].
func (h Hash) Bytes() []byte {
	if h.IsZero() {
		return nil
	}
	return h[:]
}

// IsZero reports whether h stands for no blob.
func (h Hash) IsZero() bool { return h == Hash{} }

func (h Hash) String() string { return hex.EncodeToString(h.Bytes()) }

// MarshalText implements [encoding.TextMarshaler].
func (h Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h.Bytes()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (h *Hash) UnmarshalText(text []byte) error {
	var buffer Hash
	bytes, err := hex.AppendDecode(buffer[:0], text)
	if *h = From(bytes); err != nil || len(text) > 0 && len(bytes) != len(h) {
		return errors.New("a hash is 32 hexadecimal digits")
	}
	return nil
}
