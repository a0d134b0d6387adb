package components

import "github.com/farfield-engine/farfield/world/ref"

// SavedAvatar is the part of an avatar that outlasts a login: the pages that scripts keep
// for the player, each a table as package script encodes it.
type SavedAvatar struct {
	// PlayerStates has a page for each instance, which only its script sees.
	PlayerStates map[ref.Num]string `json:"player_states,omitempty"`
	// Journal has the pages that all scripts share, by name.
	Journal map[string]string `json:"journal,omitempty"`
}

// Page returns a page of the journal or, for no name, an instance's own.
func (s *SavedAvatar) Page(inst ref.Num, name string) string {
	if name == "" {
		return s.PlayerStates[inst]
	}
	return s.Journal[name]
}

// SetPage is the inverse of [SavedAvatar.Page]. An empty page takes no room.
func (s *SavedAvatar) SetPage(inst ref.Num, name, text string) {
	if name == "" {
		setPage(&s.PlayerStates, inst, text)
	} else {
		setPage(&s.Journal, name, text)
	}
}

func setPage[K comparable](pages *map[K]string, key K, text string) {
	if *pages == nil {
		*pages = map[K]string{}
	}
	if (*pages)[key] = text; text == "" {
		delete(*pages, key)
	}
}

// PageBytes returns what a page counts for, in the budget and towards a player's limit.
func PageBytes(name, text string) int {
	const overhead = 48
	if text == "" {
		return 0
	}
	return overhead + len(name) + len(text)
}

// Bytes sums [PageBytes].
func (s *SavedAvatar) Bytes() (bytes int) {
	for _, text := range s.PlayerStates {
		bytes += PageBytes("", text)
	}
	for name, text := range s.Journal {
		bytes += PageBytes(name, text)
	}
	return bytes
}
