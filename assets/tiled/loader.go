package tiled

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"
)

// Loader reads maps and worlds from one file system, and nothing outside it.
// Any goroutine may call it. It keeps the tilesets, templates and image sizes
// that it has read, and no maps. Make a new one to see edited files.
type Loader struct {
	// Context, if set before the first call, cuts short the reading of a map.
	Context context.Context

	fsys      fs.FS
	tilesets  cache[*tileset]
	templates cache[*template]
	images    cache[imageHeader]
}

// NewLoader returns a loader of the files in fsys. To keep symbolic links from
// leading out of a folder, pass the FS of an [os.Root].
func NewLoader(fsys fs.FS) *Loader { return &Loader{fsys: fsys} }

// Check returns every fault of a map, or of a world and all its maps, with those
// of their tilesets, templates and images. Each is listed once.
func (l *Loader) Check(name string) Faults {
	places, all := []Place{{Map: name}}, Faults(nil)
	if IsWorld(name) {
		var world *World
		world, all = l.readWorld(name)
		places = world.Places
	}
	seen := map[Fault]bool{}
	for _, place := range places {
		_, r := l.readMap(place.Map, place.Area.Min)
		for _, f := range r.faults {
			if !seen[f] {
				seen[f] = true
				all = append(all, f)
			}
		}
	}
	return all
}

// cache reads each file once, however many goroutines ask for it.
type cache[T any] struct{ entries sync.Map }

func (c *cache[T]) get(name string, read func(string) T) T {
	entry, ok := c.entries.Load(name)
	if !ok {
		entry, _ = c.entries.LoadOrStore(name, sync.OnceValue(func() T { return read(name) }))
	}
	return entry.(func() T)()
}

// resolve returns the path that a file means by a reference, or false if that
// is absolute or leads out of the file system.
func resolve(file, reference string) (string, bool) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	name := path.Join(path.Dir(file), reference)
	return name, fs.ValidPath(name) && !path.IsAbs(reference) && !strings.Contains(reference, ":/")
}

// follow resolves the reference in an attribute.
func (r *report) follow(n *node, name string) (string, bool) {
	target, ok := resolve(n.file, n.get(name))
	if ok {
		r.need(target)
	} else {
		f := n.fault("move the file into the content's folder, and refer to it by a relative path",
			"%.200q lies outside the content", n.get(name))
		f.Outside = true
		r.add(f)
	}
	return target, ok
}

// open refuses folders, and devices and pipes, which may never end.
func open(fsys fs.FS, name string) (fs.File, int64, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, errors.New("not an ordinary file")
	}
	f, err := fsys.Open(name)
	return f, info.Size(), err
}

// unreadable describes the failure to read a file, without its path.
func unreadable(err error) (cause, remedy string) {
	if errors.Is(err, fs.ErrNotExist) {
		return "is missing", "put the file there, or correct the path (letter case matters)"
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Sprintf("cannot be read (%v)", err), "check the path and the file's permissions"
}

// document reads and parses a file. A fault with no line is about the whole file.
func (l *Loader) document(name, kind string) (*node, *Fault) {
	f, size, err := open(l.fsys, name)
	if err == nil {
		defer f.Close()
		if size > MaxFileBytes {
			return nil, &Fault{File: name, Cause: fmt.Sprintf("the %s is larger than %d MiB", kind, MaxFileBytes>>20),
				Remedy: "compress its layers, or split it"}
		}
		raw := make([]byte, size)
		if _, err = io.ReadFull(f, raw); err == nil {
			return parse(name, kind, raw)
		}
	}
	cause, remedy := unreadable(err)
	return nil, &Fault{File: name, Cause: "the " + kind + " " + cause, Remedy: remedy}
}

// blame moves the faults of a whole file to the line that refers to it.
func blame(at *node, attribute string, faults Faults) Faults {
	moved := make(Faults, len(faults))
	for i, f := range faults {
		if f.Line == 0 {
			f = at.fault(f.Remedy, "%.200q: %s", at.get(attribute), f.Cause)
		}
		moved[i] = f
	}
	return moved
}
