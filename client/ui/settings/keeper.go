package settings

import (
	"fmt"
	"time"

	"github.com/farfield-engine/farfield/client/ui/platform"
	"github.com/farfield-engine/farfield/internal/tomlfile"
)

const (
	fileName = "settings.toml"
	// asideName keeps a file that could not be used, once another replaces it.
	asideName = "settings.damaged.toml"
	// saveEvery keeps a dragged slider to a few writes.
	saveEvery = 500 * time.Millisecond
)

// Keeper holds the settings, and saves changes to them in the background. It is for
// one goroutine.
type Keeper struct {
	Settings

	folder platform.Folder
	// saved is what the last write was given.
	saved   Settings
	damaged []byte
	// writing is nil between writes.
	writing chan error
	dueAt   time.Duration
}

// Load reads the settings in a folder. After an error the keeper still works, and has
// the usual ones.
func Load(folder platform.Folder) (*Keeper, error) {
	k := &Keeper{Settings: Usual(), folder: folder}
	text, err := folder.Read(fileName, tomlfile.MaxBytes+1)
	if err == nil {
		k.Settings, err = decode(text)
	}
	if k.saved = k.Settings; err != nil {
		k.damaged = text
		return k, fmt.Errorf("the settings in %s cannot be used, so these are the usual ones: %w", folder.Where(fileName), err)
	}
	return k, nil
}

// Poll starts to save any change, and returns the error of an earlier write. Call it
// in every frame.
func (k *Keeper) Poll(now time.Duration) (err error) {
	select {
	case err = <-k.writing:
		k.writing = nil
	default:
	}
	if k.writing == nil && now >= k.dueAt && k.save() {
		k.dueAt = now + saveEvery
	}
	return err
}

// Close saves any change, and waits for that.
func (k *Keeper) Close() (err error) {
	for k.writing != nil || k.save() {
		err, k.writing = <-k.writing, nil
	}
	return err
}

// save reports whether there was anything to start writing.
func (k *Keeper) save() bool {
	if k.Settings == k.saved {
		return false
	}
	s, damaged, done := k.Settings, k.damaged, make(chan error, 1)
	k.saved, k.writing = s, done
	go func() {
		text, err := s.encode()
		if err == nil && len(damaged) > 0 {
			err = k.folder.Write(asideName, damaged)
		}
		if err == nil {
			err = k.folder.Write(fileName, text)
		}
		if err != nil {
			err = fmt.Errorf("cannot save the settings (%w): make %s writable", err, k.folder.Where(""))
		}
		done <- err
	}()
	return true
}
