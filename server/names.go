package server

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/farfield-engine/farfield/protocol"
)

// guestSuffix ends a guest's name, and can end no character's.
const guestSuffix = " (guest)"

// givenName is a name as an operator gave it.
type givenName struct {
	shown, key string
	// guest says that only guests are meant.
	guest bool
}

func parseName(text string) (n givenName, err error) {
	text, n.guest = strings.CutSuffix(strings.TrimSpace(text), guestSuffix)
	if n.shown, n.key, err = protocol.CleanName(text); err != nil {
		return n, fmt.Errorf("%.40q is not a name: %w", text, err)
	}
	return n, nil
}

func (n givenName) matches(c *connection) bool { return c.key == n.key && (c.guest || !n.guest) }

// cleanReason makes an operator's reason, which may be empty, fit to be shown.
func cleanReason(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", nil
	}
	reason, err := protocol.CleanChat(text)
	if err != nil {
		return "", fmt.Errorf("a reason is at most %d characters", protocol.MaxChat)
	}
	return reason, nil
}

func because(reason string) string {
	if reason == "" {
		return ""
	}
	return ": " + reason
}

// Small letters and digits that pass for Latin letters, or whose capitals do, and
// the letters that they pass for.
const (
	lookalikes = "0134578" + "l" + "авеіјкмнорстухѕ" + "αβεζηικμνορτυχ" + "øłđ"
	lookLike   = "oieastb" + "i" + "abeijkmhopctyxs" + "abezhikmnoptyx" + "oid"
)

// likeness returns what a name's key shares with names that are meant to be taken
// for it: Ann, A.n.n, Ánn and 4nn have one. It is never empty.
func likeness(key string) string {
	var like []rune
	for _, r := range norm.NFKD.String(key) {
		if at := strings.IndexRune(lookalikes, r); at >= 0 {
			like = append(like, rune(lookLike[utf8.RuneCountInString(lookalikes[:at])]))
		} else if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !unicode.Is(unicode.Inherited, r) {
			// Accents are inherited marks, while an Indic vowel sign is part of the name.
			like = append(like, r)
		}
	}
	return cmp.Or(string(like), key)
}

// likenesses returns a key's own, and that of the name to which it adds a number.
// So Ann2 is like Ann, but Ann is not like Ann2, and nor is Ann3.
func likenesses(key string) [2]string {
	return [2]string{likeness(key), likeness(cmp.Or(strings.TrimRight(key, "0123456789"), key))}
}
