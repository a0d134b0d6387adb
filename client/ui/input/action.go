// Package input names what a player can do, and binds those actions to the buttons
// of the keyboard, the mouse and gamepads.
package input

import "github.com/hajimehoshi/ebiten/v2"

// Action is something that a player does with a button.
type Action uint8

// The actions of play, which the player can rebind.
const (
	WalkUp Action = iota
	WalkDown
	WalkLeft
	WalkRight
	Run
	Use
	UseOther
	Wear
	Name
	Inventory
	Wardrobe
	Map
	Chat
	Players
	Allow
	Refuse
	Fly
	Overlay
	Pause
	Mute
	FullScreen
	Screenshot
)

// The actions of menus and windows. They are fixed, so that no rebinding can shut
// a player out of the settings.
const (
	Up Action = Rebindable + iota
	Down
	Left
	Right
	Accept
	// Alternate is what a right click does.
	Alternate
	Back
	NextControl
	PreviousTab
	NextTab
	actionCount
)

// Rebindable is the number of actions of play. They come first.
const Rebindable = Screenshot + 1

// InMenus reports whether a is an action of menus and windows.
func (a Action) InMenus() bool { return a >= Rebindable }

// Anywhere reports whether a works in menus as it does in play.
func (a Action) Anywhere() bool { return a == Mute || a == FullScreen || a == Screenshot }

// String returns the name of a in a settings file.
func (a Action) String() string { return describe(a).name }

// Title returns the name of a for a player.
func (a Action) Title() string { return describe(a).title }

type description struct {
	name, title string
	usual       Binding
}

func describe(a Action) *description { return &descriptions[a] }

var descriptions = [actionCount]description{
	WalkUp:     {"walk_up", "Walk up", Binding{Key(ebiten.KeyW), Key(ebiten.KeyArrowUp)}},
	WalkDown:   {"walk_down", "Walk down", Binding{Key(ebiten.KeyS), Key(ebiten.KeyArrowDown)}},
	WalkLeft:   {"walk_left", "Walk left", Binding{Key(ebiten.KeyA), Key(ebiten.KeyArrowLeft)}},
	WalkRight:  {"walk_right", "Walk right", Binding{Key(ebiten.KeyD), Key(ebiten.KeyArrowRight)}},
	Run:        {"run", "Run", Binding{Key(ebiten.KeyShiftLeft), Key(ebiten.KeyShiftRight), PadRT}},
	Use:        {"use", "Use, take or talk", Binding{Key(ebiten.KeyE), None, PadA}},
	UseOther:   {"use_other", "Second choice", Binding{Key(ebiten.KeyQ), None, PadX}},
	Wear:       {"wear", "Wear from the ground", Binding{Key(ebiten.KeyR), None, PadRB}},
	Name:       {"name", "Name a creature", Binding{Key(ebiten.KeyN), None, PadRight}},
	Inventory:  {"inventory", "Inventory", Binding{Key(ebiten.KeyI), None, PadY}},
	Wardrobe:   {"wardrobe", "Wardrobe", Binding{Key(ebiten.KeyC), None, PadLB}},
	Map:        {"map", "Map", Binding{Key(ebiten.KeyM), None, PadView}},
	Chat:       {"chat", "Chat", Binding{Key(ebiten.KeyEnter), Key(ebiten.KeyNumpadEnter), PadUp}},
	Players:    {"players", "Players", Binding{Key(ebiten.KeyTab), None, PadDown}},
	Allow:      {"allow", "Lend controls or camera", Binding{Key(ebiten.KeyY), None, PadLT}},
	Refuse:     {"refuse", "Refuse or take back", Binding{Key(ebiten.KeyX), None, PadLeft}},
	Fly:        {"fly", "Fly", Binding{Key(ebiten.KeyF), None, PadL3}},
	Overlay:    {"overlay", "Streaming overlay", Binding{Key(ebiten.KeyF3), None, PadR3}},
	Pause:      {"pause", "Pause menu", Binding{Key(ebiten.KeyEscape), None, PadStart}},
	Mute:       {"mute", "Sound off or on", Binding{Key(ebiten.KeyF8)}},
	FullScreen: {"full_screen", "Full screen", Binding{Key(ebiten.KeyF11)}},
	Screenshot: {"screenshot", "Screenshot", Binding{Key(ebiten.KeyF2)}},

	Up:          {usual: Binding{Key(ebiten.KeyArrowUp), stickUp, PadUp}},
	Down:        {usual: Binding{Key(ebiten.KeyArrowDown), stickDown, PadDown}},
	Left:        {usual: Binding{Key(ebiten.KeyArrowLeft), stickLeft, PadLeft}},
	Right:       {usual: Binding{Key(ebiten.KeyArrowRight), stickRight, PadRight}},
	Accept:      {usual: Binding{Key(ebiten.KeyEnter), Key(ebiten.KeyNumpadEnter), PadA}},
	Alternate:   {usual: Binding{Key(ebiten.KeySpace), None, PadX}},
	Back:        {usual: Binding{Key(ebiten.KeyEscape), None, PadB}},
	NextControl: {usual: Binding{Key(ebiten.KeyTab)}},
	PreviousTab: {usual: Binding{Key(ebiten.KeyPageUp), None, PadLB}},
	NextTab:     {usual: Binding{Key(ebiten.KeyPageDown), None, PadRB}},
}
