// Package pack opens content folders: a manifest, records, scripts, art and Tiled
// maps. It compiles the maps to a cache, from which they stream cell by cell.
// docs/content.md is the reference for the format.
package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/tiled"
)

// Fault is something wrong in a file, with its line and remedy. Content opens in
// spite of minor ones.
type Fault = tiled.Fault

// Options configures opening and checking. The zero value suits content that
// brings all its own records and art.
type Options struct {
	// Base supplies the files that the content lacks, and a terrain that its
	// manifest can name.
	Base assets.Content
	// Terrains are more generators that a manifest can name, as in
	// [assets.Content.Generators].
	Terrains map[string][]func(seed int64) assets.Generator
	// Cache is the folder for compiled maps. [Open] defaults to one in the user's
	// cache folder, and [OpenFS] to memory.
	Cache string
	// CheckScript, if set, returns the fault of a script, as "file:line: cause". The
	// content's files have the modules that it requires.
	CheckScript func(files fs.FS, file string, source []byte) error
	// Log hears of minor faults and of long compiles. The default discards it all.
	Log *slog.Logger
	// Warn, if set, is given the minor faults of content that opens in spite of
	// some. Those of small content include the maps that have not changed.
	Warn func(tiled.Faults)
	// Context, if set, cuts opening or checking short. Open content does not use it.
	Context context.Context
}

// Open opens a content folder, or a bare map or world. It compiles only the maps
// that have changed. If the content has a serious fault, the error is a
// [tiled.Faults]. The caller must close the content.
func Open(path string, o Options) (assets.Content, error) {
	p, err := openPath(path, o, false)
	if err != nil {
		return assets.Content{}, err
	}
	return p.finish()
}

// OpenFS is [Open] for a content folder that is the root of fsys, such as an
// embedded one.
func OpenFS(fsys fs.FS, o Options) (assets.Content, error) {
	p := newPack(fsys, "", o, false)
	p.read()
	return p.finish()
}

// Check returns every fault of a content folder, or of a bare map or world, minor
// ones included. The error is for a path that cannot be opened at all, or an
// interruption.
func Check(path string, o Options) ([]Fault, error) {
	p, err := openPath(path, o, true)
	if err != nil {
		return nil, err
	}
	if err := p.interruption(); err != nil {
		return nil, errors.Join(err, p.closers.Close())
	}
	return p.faults, p.closers.Close()
}

// maxFaults bounds the faults that are listed.
const maxFaults = 10_000

// pack is content while it is being opened.
type pack struct {
	Options
	// own is the content's own files, and all is those laid over the base's.
	own, all fs.FS
	// dir is where own is on the disk, if it is.
	dir string
	// bare is the path of the map or world, if that is all there is.
	bare string
	// thorough looks for every fault, however long that takes.
	thorough bool

	manifest manifest
	records  map[string]*assets.Record
	atlas    *atlas
	content  assets.Content
	closers  closers

	faults tiled.Faults
	seen   map[Fault]bool
	failed bool
}

func newPack(own fs.FS, dir string, o Options, thorough bool) *pack {
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	o.Context = cmp.Or(o.Context, context.Background())
	return &pack{Options: o, own: own, dir: dir, thorough: thorough, seen: map[Fault]bool{}}
}

func (p *pack) interrupted() bool { return p.Context.Err() != nil }

func (p *pack) interruption() error {
	if err := p.Context.Err(); err != nil {
		return fmt.Errorf("reading the content was interrupted (%w): the maps compiled so far are kept", err)
	}
	return nil
}

// maxClimb is how many folders above a bare map its tilesets may be.
const maxClimb = 8

func openPath(path string, o Options, thorough bool) (*pack, error) {
	path, err := filepath.Abs(path)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the content (%w): name a content folder, a map or a .world file", err)
	}
	if o.Cache == "" {
		if o.Cache, err = os.UserCacheDir(); err != nil {
			return nil, fmt.Errorf("there is nowhere to compile maps to (%w): set XDG_CACHE_HOME to a folder", err)
		}
		o.Cache = filepath.Join(o.Cache, "farfield", "maps")
	}
	dir, bare := path, ""
	if !info.IsDir() {
		if dir, bare = filepath.Split(path); bare == manifestPath {
			bare = ""
		}
	}
	// Paths are sent to clients, so the root is the lowest folder that will do.
	for climbed := 0; ; climbed++ {
		dir = filepath.Clean(dir)
		root, err := os.OpenRoot(dir)
		if err != nil {
			return nil, fmt.Errorf("cannot open the content (%w): check the folder's permissions", err)
		}
		p := newPack(root.FS(), dir, o, thorough)
		p.bare, p.closers = bare, closers{root}
		p.read()
		outside := slices.ContainsFunc(p.faults, func(f Fault) bool { return f.Outside && !f.Minor })
		if bare == "" || !outside || climbed == maxClimb || filepath.Dir(dir) == dir {
			return p, nil
		}
		_ = p.closers.Close() // Nothing that it holds was written to.
		dir, bare = filepath.Dir(dir), filepath.Base(dir)+"/"+bare
	}
}

// read does all the work of opening, and collects the faults.
func (p *pack) read() {
	if !p.readManifest() {
		return
	}
	p.all = overlay{p.own, p.Base.FS}
	if p.bare != "" {
		p.all = overlay{only{}, p.Base.FS}
	}
	p.readRecords()
	p.content = assets.Content{Title: p.manifest.Title, Kit: p.kit(), Dyes: p.manifest.Dyes}
	terrain := p.terrain()
	var images []string
	if sheets := p.layOut(); len(sheets) > 0 {
		images = p.compile(sheets)
	}
	if p.interrupted() {
		return
	}
	p.chooseGenerators(terrain)
	p.chooseLight()
	if p.bare != "" {
		p.all = overlay{only{p.own, images}, p.Base.FS}
	}
	p.content.FS = p.all
	p.publish(images)
	p.checkArt(images)
	p.checkMedia()
}

func (p *pack) finish() (assets.Content, error) {
	if err := p.interruption(); err != nil {
		return assets.Content{}, errors.Join(err, p.closers.Close())
	}
	if p.failed {
		_ = p.closers.Close() // The faults matter more.
		return assets.Content{}, p.faults
	}
	for _, f := range p.faults[:min(len(p.faults), 10)] {
		p.Log.Warn(f.Error())
	}
	if len(p.faults) > 10 {
		p.Log.Warn("the content has more faults: headless content check lists them")
	}
	if p.Warn != nil && len(p.faults) > 0 {
		p.Warn(p.faults)
	}
	p.content.Closer = p.closers
	return p.content, nil
}

// add lists each fault once, under the path that the user knows.
func (p *pack) add(faults ...Fault) {
	for _, f := range faults {
		if p.dir != "" && !filepath.IsAbs(f.File) {
			f.File = filepath.Join(p.dir, filepath.FromSlash(f.File))
		}
		if !p.seen[f] && (len(p.faults) < maxFaults || !f.Minor && !p.failed) {
			p.seen[f], p.faults = true, append(p.faults, f)
		}
		p.failed = p.failed || !f.Minor
	}
}

// source is a text file, in which faults are found by what their line says.
type source struct{ path, text string }

// line returns the first line that has needle outside a comment, or else 1.
func (s source) line(needle string) int {
	for _, form := range []string{`"` + needle + `"`, needle} {
		number := 0
		for line := range strings.Lines(s.text) {
			if number++; strings.Contains(line, form) && !strings.HasPrefix(strings.TrimSpace(line), "#") {
				return number
			}
		}
	}
	return 1
}

func (s source) fault(needle, remedy, format string, args ...any) Fault {
	return Fault{File: s.path, Line: s.line(needle), Cause: fmt.Sprintf(format, args...), Remedy: remedy}
}

func minor(f Fault) Fault {
	f.Minor = true
	return f
}

type closers []io.Closer

func (cs closers) Close() (err error) {
	for _, c := range cs {
		err = errors.Join(err, c.Close())
	}
	return err
}
