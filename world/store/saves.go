package store

import "io"

// Exists reports whether a folder has a save.
func Exists(dir string) bool { return folder(dir).has(saveFile) }

// Hold keeps every server from opening the save in a folder, until its result is
// closed. It fails if one has it open.
func Hold(dir string) (io.Closer, error) {
	f, err := newFolder(dir)
	if err != nil {
		return nil, err
	}
	return f.hold()
}
