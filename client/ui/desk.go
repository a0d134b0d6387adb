package ui

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log/slog"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client/sound"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/platform"
	"github.com/farfield-engine/farfield/client/ui/settings"
)

var cueSounds = map[kit.Cue]sound.Cue{
	kit.Moved: sound.Hover, kit.Clicked: sound.Press, kit.Opened: sound.Open, kit.Closed: sound.Shut, kit.Refused: sound.Refuse,
	kit.Heard: sound.Message,
}

// desk applies the player's settings, and does what works on every screen.
type desk struct {
	*settings.Keeper
	folder  platform.Folder
	speaker *sound.Speaker
	notices *notices
	applied settings.Options
	// filled is whether the window filled the screen in the last frame.
	filled bool
	// posing asks for a screenshot of this frame, and developing is the last one.
	posing     bool
	developing *job[struct{}]
}

func newDesk(data string, s *kit.Screen, speaker *sound.Speaker, notices *notices) *desk {
	d := &desk{folder: platform.Folder(data), speaker: speaker, notices: notices}
	var err error
	d.Keeper, err = settings.Load(d.folder)
	notices.fail(err)
	// A page can fill the screen only in answer to a key or a click.
	d.FullScreen = d.FullScreen && !platform.InBrowser
	s.Controls.Layout = ebiten.KeyName
	s.Sound = func(c kit.Cue) { speaker.Cue(cueSounds[c]) }
	s.Clipboard = func() string {
		text, err := platform.Clipboard()
		notices.fail(err)
		return text
	}
	speaker.SetVolumes(d.Volume.Volumes())
	d.apply(s)
	return d
}

func (d *desk) update(s *kit.Screen) {
	// The window manager or the browser may have changed it too.
	if fills := ebiten.IsFullscreen(); fills != d.filled {
		d.filled, d.FullScreen, d.applied.FullScreen = fills, fills, fills
	}
	if s.Pressed(input.FullScreen) {
		d.FullScreen = !d.FullScreen
	}
	if s.Pressed(input.Mute) {
		text := "Sound is on."
		if d.Volume.Muted = !d.Volume.Muted; d.Volume.Muted {
			text = "Sound is off."
		}
		d.notices.tell(text)
	}
	d.posing = d.posing || s.Pressed(input.Screenshot) && (d.developing == nil || d.developing.finished())
	d.apply(s)
	d.notices.fail(d.Poll(s.Input.Now))
}

func (d *desk) apply(s *kit.Screen) {
	s.Controls.Bindings, s.Zoom = d.Bindings, float64(d.InterfaceScale)/100
	if d.FullScreen != d.applied.FullScreen {
		ebiten.SetFullscreen(d.FullScreen)
	}
	if d.Volume != d.applied.Volume {
		d.speaker.SetVolumes(d.Volume.Volumes())
	}
	d.applied = d.Options
}

// photograph saves a finished frame, if the player has asked.
func (d *desk) photograph(frame *ebiten.Image) {
	if !d.posing {
		return
	}
	picture := image.NewRGBA(frame.Bounds())
	frame.ReadPixels(picture.Pix)
	d.speaker.Cue(sound.Shutter)
	name := "screenshots/" + time.Now().Format("2006-01-02-150405.000") + ".png"
	d.posing, d.developing = false, startJob(func() (none struct{}, _ error) {
		// The scene keeps marks of its own in the alpha channel.
		for i := 3; i < len(picture.Pix); i += 4 {
			picture.Pix[i] = 0xff
		}
		var file bytes.Buffer
		_ = png.Encode(&file, picture) // A buffer takes everything.
		if where, err := d.folder.Export(name, file.Bytes()); err != nil {
			d.notices.fail(fmt.Errorf("cannot save the screenshot (%w): make its folder writable", err))
		} else {
			d.notices.tell("Screenshot saved in " + where)
		}
		return none, nil
	})
}

func (d *desk) close() {
	if d.developing != nil {
		<-d.developing.done
	}
	if err := d.Close(); err != nil {
		slog.Warn(err.Error())
	}
}
