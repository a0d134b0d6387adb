package ui

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// CheckDisplay says why there is nowhere to open a window, if that is so. Call it
// from the main goroutine, before starting anything that leaves files behind.
func CheckDisplay() error {
	if ebiten.Monitor() != nil {
		return nil
	}
	// Only trying to run tells the cause.
	return explainGraphics(cmp.Or(ebiten.RunGame(probe{}), errors.New("there is no monitor")))
}

// probe is a game that ends at once.
type probe struct{}

func (probe) Update() error              { return ebiten.Termination }
func (probe) Draw(*ebiten.Image)         {}
func (probe) Layout(int, int) (int, int) { return 1, 1 }

// explainGraphics adds the likely remedy to a failure of the window.
func explainGraphics(err error) error {
	if runtime.GOOS != "linux" {
		return fmt.Errorf("the window failed: %w; check that the graphics driver is installed", err)
	}
	return explainX11(err, os.Getenv("DISPLAY"))
}

func explainX11(err error, display string) error {
	const elsewhere = "run the game from a desktop (Wayland needs XWayland), or use headless for a server"
	switch text := strings.ToLower(err.Error()); {
	case display == "":
		return errors.New("there is no display, as DISPLAY is not set: " + elsewhere)
	case strings.Contains(text, "open display"):
		return fmt.Errorf("cannot open the display %q: check DISPLAY and %s", display, elsewhere)
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	cause = strings.TrimRight(cause, ": ")
	return fmt.Errorf("the window failed (%s): install the X11 and OpenGL libraries, on Debian or Ubuntu with "+
		"apt install libgl1 libgl1-mesa-dri libx11-6 libxcursor1 libxi6 libxinerama1 libxrandr2", cause)
}
