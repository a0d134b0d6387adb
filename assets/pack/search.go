package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/assets/tiled"
)

const (
	// maxEntries bounds the names that all the patterns of a manifest are tried on.
	maxEntries = 10 * maxMaps
	// maxDoubtful bounds the unused files that are read to see whether they are maps.
	maxDoubtful = 100
)

// findMaps lists the maps and worlds under the maps folder, and the files there whose
// names do not say whether they are maps.
func (p *pack) findMaps() (found, doubtful []string) {
	err := fs.WalkDir(p.own, mapsFolder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name()[0] == '.' && entry.IsDir():
			return fs.SkipDir
		case len(found) > maxMaps || p.interrupted():
			return fs.SkipAll
		case entry.Name()[0] == '.' || entry.IsDir():
		case isMap(name) || tiled.IsWorld(name):
			found = append(found, name)
		case slices.Contains([]string{".json", ".xml"}, strings.ToLower(path.Ext(name))):
			doubtful = append(doubtful, name)
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.add(Fault{File: mapsFolder, Cause: fmt.Sprintf("the folder cannot be read (%v)", err), Remedy: "check its permissions"})
	}
	return found, doubtful
}

func (p *pack) checkUnused(doubtful []string, used map[string]bool) {
	doubtful = slices.DeleteFunc(doubtful, func(file string) bool { return used[file] })
	for _, file := range doubtful[:min(len(doubtful), maxDoubtful)] {
		if _, isMap := tiled.NewLoader(p.own).Measure(file); isMap {
			p.add(Fault{File: file, Cause: "the map is not used, since only .tmx and .tmj files are found by themselves",
				Remedy: "give it one of those extensions, or list it under interiors in " + manifestPath, Minor: true})
		}
	}
}

func (p *pack) listedInteriors() (files []string) {
	room := maxEntries
	for _, pattern := range p.manifest.Interiors {
		matches := slices.DeleteFunc(p.match(tidy(pattern), &room), tiled.IsWorld)
		if room < 0 {
			p.add(p.manifest.source.fault(pattern, "use fewer or narrower ones", "the patterns search more than %d files", maxEntries))
			return nil
		}
		if len(matches) == 0 {
			p.add(p.manifest.source.fault(pattern, missingRemedy, "no map matches %.80q", pattern))
		}
		files = append(files, matches...)
	}
	return files
}

// match is [fs.Glob], except that a wildcard leads through no link, since links can
// form cycles. Each name that it tries takes one from room.
func (p *pack) match(pattern string, room *int) []string {
	paths, parts := []string{"."}, strings.Split(pattern, "/")
	if !fs.ValidPath(pattern) {
		return nil
	}
	for i, part := range parts {
		var next []string
		for _, folder := range paths {
			if *room--; *room < 0 || p.interrupted() {
				return nil
			}
			if !strings.ContainsAny(part, "*?[") {
				if _, err := fs.Stat(p.own, path.Join(folder, part)); err == nil {
					next = append(next, path.Join(folder, part))
				}
				continue
			}
			// What cannot be read matches nothing, and nor does a malformed pattern.
			entries, _ := fs.ReadDir(p.own, folder)
			*room -= len(entries)
			for _, entry := range entries {
				if ok, _ := path.Match(part, entry.Name()); ok && entry.IsDir() == (i < len(parts)-1) {
					next = append(next, path.Join(folder, entry.Name()))
				}
			}
		}
		paths = next
	}
	return paths
}
