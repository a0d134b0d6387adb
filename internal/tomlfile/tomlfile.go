// Package tomlfile reads the TOML files that people write: records and settings.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the largest file.
const MaxBytes = 64 << 10

// Decode reads a file into v, with or without a byte order mark. It refuses a key
// that v has no field for, and names the line of any fault.
func Decode(file io.Reader, v any) error {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	if err != nil {
		return err
	}
	if len(text) > MaxBytes {
		return fmt.Errorf("the file is larger than the limit of %d KiB", MaxBytes>>10)
	}
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(v)
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		number, _ := fault.Position()
		lines := strings.Split(string(text), "\n")
		line := strings.TrimSpace(lines[min(max(number, 1), len(lines))-1])
		return describe(fault, number, line, v)
	}
	return err
}
