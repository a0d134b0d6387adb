package solo

import (
	"bytes"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/ecs/script"
)

// maxSnapshotBytes bounds the files that a solo game copies. Images and sounds past
// it are read from the disk, and are missing for as long as an edit to them is broken.
const maxSnapshotBytes = 256 << 20

// frozen is content's files as they were when it was opened.
type frozen struct {
	copied fstest.MapFS
	disk   fs.FS
	// large are the files that were left on the disk, as they were.
	large map[string]fs.FileInfo
	log   *slog.Logger
	// told has the large files whose change has been logged.
	told sync.Map
}

func (f *frozen) Open(name string) (fs.File, error) {
	was := f.large[name]
	if was == nil {
		return f.copied.Open(name)
	}
	if is, err := fs.Stat(f.disk, name); err != nil || is.Size() != was.Size() || !is.ModTime().Equal(was.ModTime()) {
		if _, told := f.told.LoadOrStore(name, true); !told {
			f.log.Warn("a file of the content has changed, and players who lack it cannot enter: restart the server, or put it back", "file", name)
		}
	}
	return f.disk.Open(name)
}

// Snapshot copies up to room bytes of the files that a running game may yet read,
// records and scripts first, so that edits cannot reach it. Maps are safe already,
// being compiled. The log hears when a file that did not fit is read after a change.
func Snapshot(content assets.Content, room int64, log *slog.Logger) (fs.FS, error) {
	return snapshot(content, room, log, nil)
}

// snapshot also decodes each image that differs from the snapshot before, if there was one.
func snapshot(content assets.Content, room int64, log *slog.Logger, before fs.FS) (fs.FS, error) {
	f := &frozen{copied: fstest.MapFS{}, disk: content.FS, large: map[string]fs.FileInfo{}, log: log}
	scripts, _ := fs.Glob(content.FS, "scripts/*.lua") // The patterns are sound.
	modules, _ := fs.Glob(content.FS, script.ModuleFolder+"/*.lua")
	texts := slices.Concat(scripts, modules)
	var others []string
	for _, name := range content.Public {
		if path.Ext(name) == ".toml" {
			texts = append(texts, name)
		} else {
			others = append(others, name)
		}
	}
	last, _ := before.(*frozen)
	for _, name := range slices.Concat(texts, others) {
		info, err := fs.Stat(content.FS, name)
		if err == nil && info.Size() > room {
			// The empty copy only lists it in its folder.
			f.large[name], f.copied[name] = info, new(fstest.MapFile)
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
