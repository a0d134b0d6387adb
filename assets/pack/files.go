package pack

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/art"
)

// maxPublicBytes bounds a file that a client fetches.
const maxPublicBytes = 64 << 20

// overlay is one file system laid over another, which may be nil.
type overlay struct{ top, bottom fs.FS }

func (o overlay) Open(name string) (fs.File, error) {
	info, err := fs.Stat(o.top, name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && o.bottom != nil:
		return o.bottom.Open(name)
	case err != nil:
		return nil, err
	case !info.IsDir() && !info.Mode().IsRegular():
		// Opening a pipe could wait for ever.
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return o.top.Open(name)
}

// ReadDir lists both folders.
func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.top, name)
	if o.bottom == nil {
		return entries, err
	}
	below, errBelow := fs.ReadDir(o.bottom, name)
	if errors.Is(err, fs.ErrNotExist) {
		return below, errBelow
	}
	entries = append(entries, below...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), err
}

// only is the files with some names, which are in order.
type only struct {
	fsys  fs.FS
	names []string
}

func (o only) Open(name string) (fs.File, error) {
	if _, ok := slices.BinarySearch(o.names, name); !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return o.fsys.Open(name)
}

// readText reads one byte more than a limit, so that its reader can refuse it.
func readText(fsys fs.FS, name string, limit int64) ([]byte, error) {
	f, err := overlay{top: fsys}.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, limit+1))
}

// list returns the paths of a folder's files that have one of some extensions.
func list(fsys fs.FS, folder string, extensions ...string) (names []string) {
	entries, _ := fs.ReadDir(fsys, folder) // Every folder is optional.
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && name[0] != '.' && slices.Contains(extensions, path.Ext(name)) {
			names = append(names, folder+"/"+name)
		}
	}
	return names
}

// owns reports whether a file is the content's own, and not the base's.
func (p *pack) owns(name string) bool {
	_, err := fs.Lstat(p.own, name)
	return p.bare == "" && err == nil
}

// publish lists what clients may fetch.
func (p *pack) publish(images []string) {
	m, c := &p.manifest, &p.content
	c.Icon = p.presentation("icon", m.Icon, p.Base.Icon, ".png")
	c.Font = p.presentation("font", m.Font, p.Base.Font, ".ttf", ".otf")
	if c.Music = p.Base.Music; m.Music != nil {
		c.Music = p.presentation("music", *m.Music, "", ".ogg", ".mp3", ".wav")
	}
	names := slices.Concat([]string{c.Icon, c.Font, c.Music, art.DescriptionPath, art.SheetPath, appearance.DescriptionPath},
		list(p.all, "records", ".toml"), list(p.all, appearance.Folder, ".png"), list(p.all, "sounds", ".wav"))
	// A link could give a public name to a script. Maps' images have been read as images.
	names = slices.DeleteFunc(names, func(name string) bool {
		link, err := fs.Lstat(p.own, name)
		if p.bare != "" || err != nil || name == "" || link.Mode().IsRegular() {
			return false
		}
		p.add(Fault{File: name, Cause: "it is a link or a special file, which clients are not sent", Remedy: "put the file itself there"})
		return true
	})
	for _, name := range append(names, images...) {
		switch info, err := fs.Stat(p.all, name); {
		case err != nil || name == "":
		case info.Size() > maxPublicBytes:
			p.add(Fault{File: name, Cause: "it is too large to send to clients", Remedy: "keep it within 64 MiB"})
		default:
			c.Public = append(c.Public, name)
		}
	}
	slices.Sort(c.Public)
	c.Public = slices.Compact(c.Public)
}

// presentation returns the path of a file that a key of the manifest names.
func (p *pack) presentation(key, written, fallback string, extensions ...string) string {
	if written == "" {
		return fallback
	}
	name := tidy(written)
	if !slices.Contains(extensions, strings.ToLower(path.Ext(name))) {
		p.add(p.manifest.source.fault(key, "name a file that ends in "+strings.Join(extensions, " or "), "%.80q cannot be the %s", written, key))
		return ""
	}
	if _, err := fs.Stat(p.all, name); err != nil {
		p.add(p.manifest.source.fault(key, missingRemedy, "the %s %.80q is not in the content", key, written))
		return ""
	}
	return name
}

const missingRemedy = "put the file in the content's folder, or correct the path (letter case matters)"
