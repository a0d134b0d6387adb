package protocol

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"
)

// Limits on text, in characters.
const (
	MaxName = 24
	MaxChat = 280
)

// maxMarks is how many accents one letter of a name can carry.
const maxMarks = 4

var errName = fmt.Errorf("a name is 1 to %d letters, digits, spaces and _ - . ', and starts with a letter or digit", MaxName)

// CleanName returns a name as it is shown, and the key that it shares with
// every other letter case and Unicode form of it.
func CleanName(text string) (name, key string, err error) {
	// The nickname profile (RFC 8266) settles width, spacing and composition,
	// and refuses what is invisible.
	name, err = precis.Nickname.String(text)
	if err != nil || utf8.RuneCountInString(name) > MaxName {
		return "", "", errName
	}
	var marks int
	for i, r := range name {
		if marks++; !unicode.IsMark(r) {
			marks = 0
		}
		if marks > maxMarks || !unicode.In(r, unicode.Letter, unicode.Digit) && (i == 0 || !unicode.IsMark(r) && !strings.ContainsRune(" _-.'", r)) {
			return "", "", errName
		}
	}
	// Folding alone leaves Cherokee in either case, and keeps Turkish ı and İ apart
	// from the I and i that are their other cases.
	key = strings.NewReplacer("ı", "i", "i\u0307", "i").Replace(strings.ToLower(cases.Fold().String(name)))
	return name, norm.NFKC.String(key), nil
}

// CleanChat returns a line of chat without the characters that could break it,
// hide in it or reorder the text around it.
func CleanChat(text string) (string, error) {
	line := strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || unicode.IsSpace(r) || unicode.Is(unicode.Join_Control, r) {
			return r
		}
		return -1
	}, norm.NFC.String(text))), " ")
	if n := utf8.RuneCountInString(line); n == 0 || n > MaxChat {
		return "", fmt.Errorf("a line of chat is 1 to %d characters", MaxChat)
	}
	return line, nil
}
