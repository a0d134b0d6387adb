package ui

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
)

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
