package cli

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
)

// Size is a number of bytes, written like 64MiB.
type Size int64

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Size) UnmarshalText(text []byte) error {
	n, err := humanize.ParseBytes(string(text))
	// The parser drops commas, and would read 1,5GiB as 15.
	if err != nil || n == 0 || n > math.MaxInt64/4 || strings.Contains(string(text), ",") {
		return fmt.Errorf("%q is not a size: write it like 64MiB or 1.5GiB", text)
	}
	*s = Size(n)
	return nil
}
