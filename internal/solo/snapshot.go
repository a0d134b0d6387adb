package solo

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

// maxSnapshotBytes bounds the files that are copied. Images and sounds past it are
// read from the disk, and are missing for as long as an edit to them is broken.
const maxSnapshotBytes = 256 << 20

// frozen is content's files as they were when it was opened.
type frozen struct {
	copied fstest.MapFS
	disk   fs.FS
	// large are the files that were left on the disk.
	large map[string]bool
}

func (f *frozen) Open(name string) (fs.File, error) {
	if f.large[name] {
		return f.disk.Open(name)
	}
	return f.copied.Open(name)
}

// snapshot copies the files that a running game may yet read, so that a broken
// edit cannot reach it. Maps are safe already, being compiled. It decodes each image
// that differs from the snapshot before, if there was one.
func snapshot(content assets.Content, before fs.FS) (fs.FS, error) {
	f := &frozen{copied: fstest.MapFS{}, disk: content.FS, large: map[string]bool{}}
	scripts, _ := fs.Glob(content.FS, "scripts/*.lua") // The pattern is sound.
	last, _ := before.(*frozen)
	room := int64(maxSnapshotBytes)
	for _, name := range slices.Concat(scripts, content.Public) {
		info, err := fs.Stat(content.FS, name)
		if err == nil && info.Size() > room && path.Ext(name) != ".toml" {
			f.large[name] = true
			continue
		}
		data, err := fs.ReadFile(content.FS, name)
		if err != nil {
			return nil, fmt.Errorf("cannot read the content (%w): save the file again", err)
		}
		f.copied[name], room = &fstest.MapFile{Data: data}, room-int64(len(data))
		if last == nil {
			continue
		}
		if old := last.copied[name]; old != nil && bytes.Equal(old.Data, data) {
			f.copied[name] = old
		} else if isImage(name) {
			if _, err := tiled.Pixels(f, picture.Image{Path: name}); err != nil {
				return nil, err
			}
		}
	}
	return f, nil
}

func isImage(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"}, strings.ToLower(path.Ext(name)))
}
