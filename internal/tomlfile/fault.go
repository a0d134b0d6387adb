package tomlfile

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
)

// Fault is the error for something wrong on one line of a file.
type Fault struct {
	Line          int
	Cause, Remedy string
}

func (f *Fault) Error() string { return fmt.Sprintf("line %d, %s: %s", f.Line, f.Cause, f.Remedy) }

func describe(err *toml.DecodeError, number int, line string, v any) *Fault {
	f := &Fault{number, fmt.Sprintf("%.80q: %.200s", line, err), `write it like name = "text", number = 1 or list = ["a", "b"]`}
	if strings.HasSuffix(err.Error(), "of type bool") {
		f.Cause, f.Remedy = fmt.Sprintf("%.80q: this is a switch", line), "write true or false"
	}
	if key := err.Key(); len(key) > 0 && (strings.Contains(err.Error(), "unknown field") || strings.Contains(err.Error(), "missing table")) {
		top, last := keysOf(reflect.TypeOf(v), nil), key[len(key)-1]
		if len(key) > 1 && slices.Contains(top, last) {
			f.Remedy = "move it above the first [table]"
		} else if known := keysOf(reflect.TypeOf(v), key[:len(key)-1]); len(known) > 0 {
			f.Remedy = fmt.Sprintf("did you mean %q?", Nearest(last, known))
		}
	}
	return f
}

// keysOf lists the keys of the table at a path within a type.
func keysOf(t reflect.Type, path []string) (keys []string) {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer || kind == reflect.Slice:
		return keysOf(t.Elem(), path)
	case kind == reflect.Map && len(path) > 0:
		return keysOf(t.Elem(), path[1:])
	case kind != reflect.Struct:
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		if len(path) > 0 && strings.EqualFold(name, path[0]) {
			return keysOf(field.Type, path[1:])
		} else if name != "" && name != "-" {
			keys = append(keys, name)
		}
	}
	return keys
}

// Nearest returns the known name that is most like a wrong one. There must be at
// least one.
func Nearest(wrong string, known []string) (nearest string) {
	wrong = fmt.Sprintf("%.80s", strings.ToLower(wrong))
	least := math.MaxInt
	for _, name := range known {
		// Among equals, one of the same length is likelier: two letters were swapped.
		distance := 2 * levenshtein.ComputeDistance(wrong, name)
		if len(name) != len(wrong) {
			distance++
		}
		if distance < least {
			nearest, least = name, distance
		}
	}
	return nearest
}
