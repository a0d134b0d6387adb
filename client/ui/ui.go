// Package ui is the game's window: it turns keys and the mouse into a client's
// intents and actions, and draws the world with the interface over it.
package ui

import (
	"context"
	"errors"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
)

// Config says what to play, and as whom.
type Config struct {
	Content assets.Content
	// Name is the character to enter as. If it is empty, the player is asked.
	Name string
	// SuggestedName fills the box in which the player is asked.
	SuggestedName string
	// Join starts a client. It is called again with another name, or with a
	// one-time code, if the server refuses the first.
	Join func(name, code string) (*client.Client, error)
	// Overlay opens the streaming overlay from the start.
	Overlay bool
	// Solo says that the server is in this process, and nobody else can join.
	Solo bool
	// Stats, if set, is kept up to date.
	Stats *Stats
}

// Stats measures a running game.
type Stats struct{}

// Run plays until the window closes or ctx ends, and then closes the client.
// Call it once, from the main goroutine.
func Run(_ context.Context, _ Config) error { return errors.ErrUnsupported }
