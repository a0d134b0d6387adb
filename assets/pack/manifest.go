package pack

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/internal/tomlfile"
)

const (
	manifestPath = "content.toml"
	flatTerrain  = "flat"
	maxTitle     = 128
)

// manifest is content.toml.
type manifest struct {
	Title string   `toml:"title"`
	Icon  string   `toml:"icon"`
	Font  string   `toml:"font"`
	Music *string  `toml:"music"`
	Kit   []string `toml:"kit"`
	Dyes  bool     `toml:"dyes"`
	Start string   `toml:"start"`

	DayMinutes float64  `toml:"day_minutes"`
	Dark       []string `toml:"dark"`

	Terrain   string   `toml:"terrain"`
	Exterior  string   `toml:"exterior"`
	Interiors []string `toml:"interiors"`
	Patches   []patch  `toml:"patch"`

	// Classes and Properties give our name for each of another game's.
	Classes    map[string]string `toml:"classes"`
	Properties map[string]string `toml:"properties"`

	source source
}

type patch struct {
	Map string `toml:"map"`
	// Name stands for the map's own, to tell its uses apart.
	Name string `toml:"name"`
	// At is the tile at which the map has its origin.
	At []int `toml:"at"`
}

// readManifest reports whether there is a manifest to go on with.
func (p *pack) readManifest() bool {
	m := &p.manifest
	if p.bare != "" {
		*m = manifest{Title: stem(path.Base(p.bare)), Exterior: p.bare, Interiors: []string{}, source: source{path: p.bare}}
		return true
	}
	text, err := readText(p.own, manifestPath, tomlfile.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		p.add(Fault{File: manifestPath, Cause: "the manifest is missing",
			Remedy: "add one, which may be empty, or start a folder with headless content new"})
		return false
	}
	if m.source = (source{manifestPath, string(text)}); err != nil {
		p.add(m.source.refusal(err))
		return false
	}
	if !p.decodeManifest() {
		return false
	}
	if m.Title == "" && p.dir != "" {
		m.Title = filepath.Base(p.dir)
	} else if len(m.Title) > maxTitle {
		p.add(m.source.fault("title", "shorten it", "the title is longer than %d bytes", maxTitle))
	}
	m.Title = cmp.Or(m.Title, p.Base.Title)
	return true
}

// maxManifestFaults bounds how often the manifest is decoded.
const maxManifestFaults = 20

// entryStart matches a line that begins a table, or a key and its value.
var entryStart = regexp.MustCompile(`^\s*(\[+[\w. -]+\]+\s*(#.*)?$|[\w."' -]+=)`)

// decodeManifest reports whether there is a manifest to go on with. A check leaves
// out each faulty entry and tries again, so that one does not hide all else.
func (p *pack) decodeManifest() bool {
	written := p.manifest.source
	lines := strings.Split(written.text, "\n")
	for range maxManifestFaults {
		p.manifest = manifest{source: written}
		err := tomlfile.Decode(strings.NewReader(strings.Join(lines, "\n")), &p.manifest)
		if err == nil {
			return true
		}
		p.add(written.refusal(err))
		f, located := errors.AsType[*tomlfile.Fault](err)
		if !p.thorough || !located || f.Line < 1 || f.Line > len(lines) {
			break
		}
		blankEntry(lines, f.Line-1)
	}
	return false
}

// blankEntry empties the lines of the key, or the whole table, that one is part of.
func blankEntry(lines []string, at int) {
	for at > 0 && !entryStart.MatchString(lines[at]) {
		at--
	}
	isTable := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "[") }
	table := isTable(lines[at])
	for lines[at], at = "", at+1; at < len(lines); at++ {
		if entryStart.MatchString(lines[at]) && (!table || isTable(lines[at])) {
			return
		}
		lines[at] = ""
	}
}

// refusal turns the error of reading a TOML file into a fault.
func (s source) refusal(err error) Fault {
	if f, ok := errors.AsType[*tomlfile.Fault](err); ok {
		return Fault{File: s.path, Line: f.Line, Cause: f.Cause, Remedy: f.Remedy}
	}
	text := strings.TrimPrefix(err.Error(), s.path+": ")
	cause, remedy, _ := strings.Cut(text, ": ")
	// The fault of a value begins with its key, or ends with the key to remove.
	first, _, _ := strings.Cut(cause, " ")
	key := remedy[strings.LastIndex(remedy, " ")+1:]
	if key == "" || !strings.Contains(s.text, key) {
		key = first
	}
	return s.fault(key, cmp.Or(remedy, "correct it"), "%s", cause)
}

// tidy turns a path as people write it into a path in the content.
func tidy(written string) string { return path.Clean(strings.ReplaceAll(written, `\`, "/")) }

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func (p *pack) kit() []assets.Spawn {
	var kit []assets.Spawn
	for _, text := range p.manifest.Kit {
		it, ok := parseItem(text)
		if !ok {
			p.add(p.manifest.source.fault(text, itemRemedy, "%.80q is not an item", text))
		} else if cause, remedy := p.judge(it); cause != "" {
			p.add(p.manifest.source.fault(text, remedy, "%s", cause))
		}
		kit = append(kit, assets.Spawn{Record: it.Record, Count: it.Count})
	}
	if player := p.records[assets.PlayerRecord]; player != nil && len(kit) > player.Capacity {
		p.add(p.manifest.source.fault("kit", "shorten it, or raise capacity in records/player.toml",
			"the kit has %d stacks, and a player holds %d", len(kit), player.Capacity))
	}
	return kit
}

// terrain returns the generators that the manifest names, if it names any.
func (p *pack) terrain() []func(int64) assets.Generator {
	m := &p.manifest
	known := map[string][]func(int64) assets.Generator{flatTerrain: {func(int64) assets.Generator { return assets.Flat{} }}}
	if p.Base.Terrain != "" {
		known[p.Base.Terrain] = p.Base.Generators
	}
	maps.Copy(known, p.Terrains)
	switch {
	case m.Terrain != "" && m.Exterior != "":
		p.add(m.source.fault("terrain", "remove one, or make the map a [[patch]]", "there is both a terrain and an exterior"))
	case m.Terrain != "" && known[m.Terrain] == nil:
		p.add(m.source.fault("terrain", "choose from "+strings.Join(slices.Sorted(maps.Keys(known)), ", "),
			"there is no terrain %.40q", m.Terrain))
	}
	return known[m.Terrain]
}

// chooseGenerators lays the maps, if there are any, over each version of the terrain.
func (p *pack) chooseGenerators(terrain []func(int64) assets.Generator) {
	m, a := &p.manifest, p.atlas
	if terrain == nil && m.Exterior == "" && (a == nil || len(m.Patches) > 0) {
		m.Terrain, terrain = p.Base.Terrain, p.Base.Generators
		if terrain == nil {
			m.Terrain = flatTerrain
			terrain = p.terrain()
		}
	}
	if a == nil {
		if m.Start != "" && m.Start != exteriorName && !p.failed {
			p.add(m.source.fault("start", "remove it, or put a map in the folder maps", "start names a map, and there are none"))
		}
		p.content.Terrain, p.content.Generators = m.Terrain, terrain
		return
	}
	a.generated = terrain != nil
	p.chooseStart()
	p.checkMaps()
	p.content.Part, p.content.MapsHash = a.part, a.hash(m.Terrain)
	if terrain == nil {
		terrain = append(terrain, func(int64) assets.Generator { return nil })
	}
	for _, version := range terrain {
		p.content.Generators = append(p.content.Generators, func(seed int64) assets.Generator { return land{a, version(seed)} })
	}
}
