//go:build linux

package autoplay

import (
	"bytes"
	"encoding/binary"
	"image"
	"os"
	"path/filepath"
)

// Picture returns what the display shows. The game takes no part in it, and so loses
// no frame. Any goroutine may call it.
func (d *Display) Picture() (*image.RGBA, error) {
	file, err := os.Open(filepath.Join(d.scratch, "Xvfb_screen0"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rectangle{Max: d.size})
	earlier := make([]byte, len(picture.Pix))
	// Until two readings agree, one may be torn between frames.
	for tries := 0; tries < 2 || tries < 5 && !bytes.Equal(earlier, picture.Pix); tries++ {
		earlier, picture.Pix = picture.Pix, earlier
		// The file is in XWD's format, which ends with the pixels.
		if _, err := file.ReadAt(picture.Pix, info.Size()-int64(len(picture.Pix))); err != nil {
			return nil, err
		}
	}
	for p := picture.Pix; len(p) > 0; p = p[4:] {
		binary.BigEndian.PutUint32(p, binary.NativeEndian.Uint32(p)<<8|0xff)
	}
	return picture, nil
}
