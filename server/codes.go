package server

import (
	"crypto/rand"
	"maps"
	"strings"
	"sync"
	"time"
)

const (
	codeLife = 10 * time.Minute
	// codeLetters of base32 are 50 bits, far beyond what logins can guess in a life.
	codeLetters = 10
)

// codes are the one-time codes that are waiting to be used, one per character.
type codes struct {
	mu    sync.Mutex
	byKey map[string]code
	// spread is [Server.spread].
	spread func(news any)
}

type code struct {
	letters string
	expires time.Time
}

func (c *codes) issue(key string) string {
	letters := rand.Text()[:codeLetters]
	c.set(key, letters)
	c.spread(codeNews{key, letters})
	return letters[:codeLetters/2] + "-" + letters[codeLetters/2:]
}

// set replaces a character's code, or with no letters removes it.
func (c *codes) set(key, letters string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byKey == nil {
		c.byKey = map[string]code{}
	}
	now := time.Now()
	maps.DeleteFunc(c.byKey, func(_ string, old code) bool { return now.After(old.expires) })
	if c.byKey[key] = (code{letters, now.Add(codeLife)}); letters == "" {
		delete(c.byKey, key)
	}
}

// redeem uses up a character's code, if typed is that code as a person might type it.
func (c *codes) redeem(key, typed string) bool {
	// Base32 has no 0, 1 or 8, so those can only be misread letters.
	typed = strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(strings.TrimSpace(typed)))
	c.mu.Lock()
	defer c.mu.Unlock()
	issued, ok := c.byKey[key]
	if !ok || time.Now().After(issued.expires) || !same([]byte(issued.letters), []byte(typed)) {
		return false
	}
	delete(c.byKey, key)
	c.spread(codeNews{key: key})
	return true
}
