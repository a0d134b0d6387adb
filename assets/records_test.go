package assets_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/farfield-engine/farfield/assets"
)

func get(id, text string) (*assets.Record, error) {
	files := fstest.MapFS{"records/apple.toml": {Data: []byte(text)}, "secret.toml": {}}
	return assets.NewRecords(files, func() time.Duration { return 0 }).Get(id)
}

func TestARecordReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "name = \"Äpfel\"\nstack = 9\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n\r\n"), utf16, "Name = 'Äpfel'\nSTACK=9"} {
		r, err := get("apple", text)
		if err != nil || r.Name != "Äpfel" || r.Sprite != "apple" || r.Stack != 9 || !r.Transfer {
			t.Errorf("%q gave %+v, %v", text, r, err)
		}
	}
}

func TestAFaultyRecordIsRefusedWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nstak = 9":                  `records/apple.toml: line 2, "stak = 9"`,
		"stack = 'many'":              "line 1",
		"stack = 0":                   "stack must be",
		"speed = nan":                 "speed must be",
		"stack = 2\ncapacity = 2":     "do not stack",
		"[source]\nyield = 'apple'":   "regrow_seconds",
		strings.Repeat("# \n", 1<<16): "64 KiB",
	} {
		if _, err := get("apple", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gave %v, want %q", text, err, want)
		}
	}
}

func TestAnUnknownIDIsAnError(t *testing.T) {
	for _, id := range []string{"pear", "", "../secret", "Apple"} {
		if _, err := get(id, ""); !errors.Is(err, assets.ErrUnknownRecord) {
			t.Errorf("%q gave %v", id, err)
		}
	}
}
