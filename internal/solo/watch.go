package solo

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/farfield-engine/farfield/assets"
)

const (
	// quiet is how long the files must rest, since an editor saves in several steps.
	quiet = 80 * time.Millisecond
	// maxFolders bounds those that are watched. The shallowest come first.
	maxFolders = 2048
	// maxClimb is how many folders above a bare map its tilesets may be.
	maxClimb = 8
)

// watcher notices edits to content.
type watcher struct {
	events *fsnotify.Watcher
	// home is the content's folder, or that of a bare map. save is never watched.
	home, save string
	bare       bool
	edits      atomic.Int64
	running    sync.WaitGroup
}

func newWatcher(path, save string) (*watcher, error) {
	w := new(watcher)
	var errHome, errSave, errWatch error
	w.home, errHome = filepath.Abs(path)
	w.save, errSave = filepath.Abs(save)
	if info, err := os.Stat(w.home); err == nil && !info.IsDir() {
		w.home, w.bare = filepath.Dir(w.home), true
	}
	if w.events, errWatch = fsnotify.NewWatcher(); errors.Join(errHome, errSave, errWatch) != nil {
		return nil, unwatchable(errors.Join(errHome, errSave, errWatch))
	}
	return w, nil
}

func unwatchable(err error) error {
	return fmt.Errorf("cannot watch the content for edits (%w): close other programs that watch files, or raise the system's limit", err)
}

// cover watches every folder that content may have come from.
func (w *watcher) cover(content assets.Content) error {
	err := w.addTree(w.home)
	if root := w.root(content); err == nil && root != w.home {
		err = w.addTree(root)
	}
	return err
}

// root returns the folder that the content's paths start from. That is above a
// bare map whose tilesets are.
func (w *watcher) root(content assets.Content) string {
	root, most := w.home, 0
	for dir, climbed := w.home, 0; w.bare && climbed <= maxClimb; dir, climbed = filepath.Dir(dir), climbed+1 {
		found := 0
		for _, name := range content.Public {
			if _, err := os.Stat(filepath.Join(dir, filepath.FromSlash(name))); err == nil {
				found++
			}
		}
		if found > most {
			root, most = dir, found
		}
	}
	return root
}

func (w *watcher) addTree(top string) error {
	room := maxFolders - len(w.events.WatchList())
	for queue := []string{top}; len(queue) > 0 && room > 0; queue, room = queue[1:], room-1 {
		err := w.events.Add(queue[0])
		if err != nil && !errors.Is(err, os.ErrNotExist) && !errors.Is(err, os.ErrPermission) {
			return unwatchable(err)
		}
		entries, _ := os.ReadDir(queue[0]) // Content cannot come from what cannot be read.
		for _, entry := range entries {
			if path := filepath.Join(queue[0], entry.Name()); entry.IsDir() && !w.ignores(path) {
				queue = append(queue, path)
			}
		}
	}
	return nil
}

func (w *watcher) ignores(path string) bool {
	return strings.HasPrefix(filepath.Base(path), ".") || path == w.save
}

// start calls reload after each edit, one call at a time.
func (w *watcher) start(reload func(superseded func() bool), report func(error)) {
	due := make(chan struct{}, 1)
	w.running.Go(func() {
		for range due {
			edits := w.edits.Load()
			reload(func() bool { return w.edits.Load() != edits })
		}
	})
	w.running.Go(func() {
		defer close(due)
		w.listen(due, report)
	})
}

func (w *watcher) listen(due chan<- struct{}, report func(error)) {
	var rested <-chan time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if !w.matters(event, report) {
				continue
			}
		case _, open := <-w.events.Errors:
			// Events were lost, and any of them may have mattered.
			if !open {
				return
			}
		case <-rested:
			select {
			case due <- struct{}{}:
			default:
			}
			continue
		}
		w.edits.Add(1)
		rested = time.After(quiet)
	}
}

// matters also starts to watch a new folder.
func (w *watcher) matters(event fsnotify.Event, report func(error)) bool {
	if event.Op == fsnotify.Chmod || w.ignores(event.Name) {
		return false
	}
	if info, err := os.Lstat(event.Name); err == nil && info.IsDir() {
		if !event.Has(fsnotify.Create) {
			return false
		}
		if err := w.addTree(event.Name); err != nil {
			report(err)
		}
		return true
	}
	extension := strings.ToLower(filepath.Ext(event.Name))
	// What has gone and had no extension may have been a folder.
	return isImage(event.Name) || extension == "" && event.Has(fsnotify.Remove|fsnotify.Rename) || slices.Contains([]string{
		".toml", ".lua", ".tmx", ".tsx", ".tx", ".xml", ".tmj", ".tsj", ".tj", ".json", ".world", ".wav", ".ogg", ".mp3", ".ttf", ".otf",
	}, extension)
}

// close waits for any reload to end.
func (w *watcher) close() {
	_ = w.events.Close() // Nothing depends on it any more.
	w.running.Wait()
}
