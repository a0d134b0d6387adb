package ui

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/places"
	"github.com/farfield-engine/farfield/world/daytime"
)

// Config describes a game's window. It needs a Visit, a Title or both.
type Config struct {
	// Visit, if set, begins at once. Run closes it.
	Visit *Visit
	// Title, if set, gives the game a title screen, for whenever there is no visit.
	Title *Title
	// Data is the folder for settings and screenshots. Without one, settings last until
	// the window closes, and screenshots go to the working directory.
	Data string
	// Cache is a folder that keeps downloads between runs. Without one they are
	// kept in memory.
	Cache string
	// Overlay opens the streaming overlay from the start.
	Overlay bool
	// Hour, if set, is shown instead of the world's time of day.
	Hour *daytime.Hour
	// Plugins are a game's own keys, windows and drawing.
	Plugins []Plugin
	// Stats, if set, is kept up to date.
	Stats *Stats
}

// Visit is one stay in a world: what to play, and as whom.
type Visit struct {
	// Content is what the game has of its own. What it shows is always the server's
	// content, and it downloads whatever of that it lacks.
	Content assets.Content
	// Name is the character to enter as. If it is empty, the player is asked.
	Name string
	// SuggestedName fills the box in which the player is asked. With neither name,
	// they make a character.
	SuggestedName string
	// Join adds the server and any token to login, and starts a client. It is
	// called again with another name, or with a one-time code, if the server
	// refuses the first.
	Join func(login client.Config) (*client.Client, error)
	// Guest joins as a visitor.
	Guest bool
	// Solo says that the server is in this process, and nobody else can join.
	Solo bool
	// Folder, if set, keeps what the game remembers of this world.
	Folder string
	// Fault, if set, returns what is wrong with the content as it was last edited,
	// or nil. It is called for each frame.
	Fault func() error
	// Warning is the same for faults in spite of which the edit is running.
	Warning func() error
	// Entered, if set, is called once a character is in the world, on a goroutine of
	// its own. The player is shown its error.
	Entered func(name string) error
	// Close, if set, is called after the last client has stopped.
	Close func() error
}

// Title is what a title screen offers. Its functions have goroutines of their own,
// and may take their time.
type Title struct {
	// Content opens the content that is shown behind the menus, which closes it.
	Content func() (assets.Content, error)
	Shelf   *places.Shelf
	// Seed fills the box for the seed of a new world.
	Seed string
	// Open starts a visit to a place, as its character.
	Open func(places.Place) (*Visit, error)
}
