package protocol_test

import (
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/protocol"
)

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		"Ann": "ann", "  Mary   O'Neil ": "mary o'neil", "ΟΔΥΣΣΕΥΣ": "οδυσσευσ", "οδυσσευς": "οδυσσευσ", "Ярослав": "ярослав", "ﬁn": "fin", "Ａ1": "a1",
		"ᏣᎳᎩ": "ꮳꮃꭹ", "ꮳꮃꭹ": "ꮳꮃꭹ", "Işık": "işik", "İŞIK": "işik", "x" + strings.Repeat("\u0336", 5): "",
		"": "", " ": "", "-x": "", "a\nb": "", "a\u200bb": "", "a\u3164": "", "\u202eAnn": "", "a/b": "", "\xff": "", strings.Repeat("a", 25): "",
	} {
		if _, key, err := protocol.CleanName(text); key != want || (err != nil) != (want == "") {
			t.Errorf("%q has key %q and error %v, want key %q", text, key, err, want)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, text := range []string{"Zoe\u0308", "İstanbul", "a \t\r\n b", "ǅ"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if name, key, err := protocol.CleanName(text); err == nil {
			if again, keyAgain, err := protocol.CleanName(name); again != name || keyAgain != key || err != nil {
				t.Errorf("%q is %q, and then %q: %v", text, name, again, err)
			}
		}
		if line, err := protocol.CleanChat(text); err == nil && strings.ContainsAny(line, "\x00\n\r\x1b\u2028\u202e") {
			t.Errorf("%q became %q", text, line)
		}
	})
}
