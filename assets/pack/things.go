package pack

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/internal/tomlfile"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// The classes that are no records.
const (
	spawnClass     = "spawn"
	collisionClass = "collision"
	landmarkClass  = "landmark"
	ignoredClass   = "ignore"
)

const (
	maxNameBytes = 64
	itemRemedy   = `write a record, or a count and a record, like "3 apple"`
)

// thing is an object that becomes an instance.
type thing struct {
	item
	Object   uint32
	Line     int
	Pos      gmath.Vec
	Name     string `json:",omitempty"`
	Contents []item `json:",omitempty"`
	// To is a map, a spawn point after a #, or both. ToTile is a tile of that map.
	To     string     `json:",omitempty"`
	ToTile *gmath.Vec `json:",omitempty"`
}

// item is a stack.
type item struct {
	Record string
	Count  int
}

func parseItem(text string) (it item, ok bool) {
	words := strings.Fields(fold(text))
	switch len(words) {
	case 1:
		return item{words[0], 1}, true
	case 2:
		count, err := strconv.Atoi(words[0])
		return item{words[1], count}, err == nil && count >= 1 && count <= assets.MaxStack
	}
	return item{}, false
}

// fold gives the spelling in which classes, properties and spawn points are compared.
func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// spawn returns the thing without its destination.
func (t *thing) spawn(mapName string) assets.Spawn {
	s := assets.Spawn{Record: t.Record, Count: t.Count, Name: t.Name, Pos: t.Pos, Origin: assets.Origin{Map: mapName, Object: t.Object}}
	for _, it := range t.Contents {
		// Numbering by record lets the list be edited under a save, so this must never change.
		sum := fnv.New32a()
		sum.Write([]byte(it.Record))
		origin := s.Origin
		for n := sum.Sum32(); origin.Item == 0 || slices.ContainsFunc(s.Contents, func(c assets.Spawn) bool { return c.Origin == origin }); n++ {
			origin.Item = uint16(n % ref.PerObject)
		}
		s.Contents = append(s.Contents, assets.Spawn{Record: it.Record, Count: it.Count, Origin: origin})
	}
	return s
}

// vocabulary gives objects their meaning. Any goroutine may use it.
type vocabulary struct {
	classes, properties map[string]string
	// records has the IDs, in order.
	records []string
}

func (p *pack) vocabulary() *vocabulary {
	m := &p.manifest
	v := &vocabulary{map[string]string{}, map[string]string{}, slices.Sorted(maps.Keys(p.records))}
	classes := append(slices.Clone(v.records), spawnClass, collisionClass, landmarkClass, ignoredClass)
	properties := append(propertyNames(), ignoredClass)
	translate := func(into, written map[string]string, known []string, kind string) {
		for _, theirs := range slices.Sorted(maps.Keys(written)) {
			ours := fold(written[theirs])
			if into[fold(theirs)] = ours; !slices.Contains(known, ours) {
				p.add(m.source.fault(written[theirs], suggest(ours, known), "there is no %s %.64q", kind, ours))
			}
		}
	}
	translate(v.classes, m.Classes, classes, "record or class")
	translate(v.properties, m.Properties, properties, "property")
	return v
}

func propertyNames() []string {
	return []string{"record", "count", "contents", "to", "spawn", "to_x", "to_y", "label", "kind"}
}

// meant returns the class for which one with no meaning may be a slip.
func (v *vocabulary) meant(class string) string {
	return cmp.Or(slipOf(class, v.records), slipOf(class, []string{spawnClass, collisionClass, landmarkClass}))
}

func suggest(wrong string, known []string) string {
	if len(known) == 0 {
		return "add it"
	}
	return fmt.Sprintf("did you mean %q?", tomlfile.Nearest(wrong, known))
}

// meaning returns a record's ID, one of our classes, or "" for a class that is neither.
func (v *vocabulary) meaning(class string) string {
	class = cmp.Or(v.classes[class], class)
	if class == spawnClass || class == assets.PlayerRecord {
		return spawnClass
	}
	if _, isRecord := slices.BinarySearch(v.records, class); isRecord || class == collisionClass || class == landmarkClass || class == ignoredClass {
		return class
	}
	return ""
}

// stamp changes when objects of these classes would come to mean something else.
func (v *vocabulary) stamp(classes []string) uint64 {
	if len(classes) == 0 {
		return 0
	}
	sum := fnv.New64a()
	fmt.Fprint(sum, v.properties)
	for _, class := range classes {
		meaning := v.meaning(class)
		if fmt.Fprintln(sum, meaning); meaning == "" {
			fmt.Fprintln(sum, v.meant(class))
		}
	}
	return sum.Sum64()
}

// valuesOf returns an object's properties under our names.
func (v *vocabulary) valuesOf(o *tiled.Object) map[string]string {
	values := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(o.Properties)) {
		key, member, _ := strings.Cut(fold(name), ".")
		key = cmp.Or(v.properties[key], key)
		if text := strings.TrimSpace(o.Properties.Text(name)); member == "" {
			values[key] = text
		} else if key == "contents" {
			values[key] += "," + text
		}
	}
	return values
}

// standing returns where an object's instance is.
func standing(o *tiled.Object) gmath.Vec { return grid.TileCentre(grid.TileAt(o.Bounds.Center())) }

// readThing does its best with an object, and tells fault of what it cannot use.
func readThing(o *tiled.Object, record string, values map[string]string, fault func(remedy, format string, args ...any)) thing {
	t := thing{item: item{record, 1}, Object: o.ID, Line: o.Line, Pos: standing(o), Name: values["label"], To: values["to"]}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if meant := slipOf(name, propertyNames()); meant != "" && values[meant] == "" {
			fault(fmt.Sprintf("did you mean %q? If not, set it to ignore under [properties]", meant), "the property %.64q does nothing", name)
		}
	}
	if len(t.Name) > maxNameBytes {
		fault("shorten it", "the label is longer than %d bytes", maxNameBytes)
		t.Name = ""
	}
	if text := values["count"]; text != "" {
		if it, ok := parseItem(text + " " + record); ok {
			t.item = it
		} else {
			fault(fmt.Sprintf("write a whole number from 1 to %d", assets.MaxStack), "the count is %.40q", text)
		}
	}
	for text := range strings.FieldsFuncSeq(values["contents"], func(r rune) bool { return r == ',' || r == '\n' }) {
		switch it, ok := parseItem(text); {
		case len(t.Contents) == assets.MaxCapacity:
			fault("use several containers", "the contents are more than %d stacks", assets.MaxCapacity)
			return t
		case ok && it.Record != assets.PlayerRecord:
			t.Contents = append(t.Contents, it)
		case strings.TrimSpace(text) != "":
			fault(itemRemedy+", with commas between them", "%.80q is not an item", strings.TrimSpace(text))
		}
	}
	if point := values["spawn"]; point != "" {
		t.To += "#" + point
	}
	if values["to_x"]+values["to_y"] != "" {
		x, errX := strconv.ParseFloat(values["to_x"], 64)
		y, errY := strconv.ParseFloat(values["to_y"], 64)
		if errX == nil && errY == nil && math.Abs(x)+math.Abs(y) < grid.EdgeTiles {
			t.ToTile = &gmath.Vec{X: math.Floor(x) + 0.5, Y: math.Floor(y) + 0.5}
		} else {
			fault("give both as numbers of tiles", "to_x and to_y are not a tile")
		}
	}
	return t
}
