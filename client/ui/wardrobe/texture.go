package wardrobe

import (
	"errors"
	"fmt"
	"image"
	"io/fs"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

// noTextures says why this player cannot give any garment a texture, if that is so.
func noTextures(welcome *protocol.Welcome) string {
	switch {
	case !welcome.GetTextures():
		return "The server's operator must allow your own textures (--textures)."
	case welcome.GetGuest():
		return "A visitor cannot give a garment a texture."
	}
	return ""
}

func (w *Window) showTexture(p *kit.Panel, row image.Rectangle, c piece) {
	p.Text(kit.CutLeft(&row, 62), "Texture", kit.Small, kit.Muted)
	text := "Drop a PNG file on the window to use a picture of your own."
	if c.textured {
		if p.Button(kit.CutRight(&row, 76), "Remove") {
			w.host.Await(w.client.Retexture(c.ref(), nil), nil)
		}
		text = "Your own. Drop another PNG file to change it."
	}
	if why := noTextures(w.client.Status().Welcome); why != "" {
		p.Text(row, why, kit.Small, kit.Gold)
		return
	}
	p.Text(row, text, kit.Small, kit.Ink)
}

// takePicture makes a dropped file the texture of the selected garment.
func (w *Window) takePicture(dropped fs.FS) {
	c, selected := w.clothes.selection()
	switch why := noTextures(w.client.Status().Welcome); {
	case why != "":
		w.host.Advise(why)
	case !w.open || w.tab != clothesTab || !selected:
		w.host.Advise("To print a picture on a garment, select the garment in the wardrobe, then drop the file.")
	case c.fixed() != "":
		w.host.Advise(c.fixed())
	default:
		// A large picture takes many frames to decode.
		outcome := make(chan client.Outcome, 1)
		w.host.Await(outcome, nil)
		go func() {
			file, err := onlyFile(dropped)
			if err != nil {
				outcome <- client.Outcome{Err: err}
				return
			}
			defer file.Close()
			outcome <- <-w.client.Retexture(c.ref(), file)
		}()
	}
}

func onlyFile(dropped fs.FS) (fs.File, error) {
	entries, err := fs.ReadDir(dropped, ".")
	if err != nil {
		return nil, fmt.Errorf("what you dropped cannot be read: %w", err)
	}
	if len(entries) != 1 || entries[0].IsDir() {
		return nil, errors.New("a texture is made from one picture: drop a single PNG file")
	}
	return dropped.Open(entries[0].Name())
}
