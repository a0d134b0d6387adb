package pack_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/pack"
)

// folder is content on the disk, with a tileset whose tile 2 is solid.
type folder struct {
	t       testing.TB
	dir     string
	options pack.Options
	// clock gives each edit a time of its own, well in the past.
	clock time.Time
}

const tileset = `<tileset tilewidth="16" tileheight="16"><image source="tiles.png"/>
<tile id="1"><properties><property name="solid" value="true"/></properties></tile></tileset>`

// newFolder takes pairs of a path and its text.
func newFolder(t testing.TB, files ...string) *folder {
	f := &folder{t, t.TempDir(), pack.Options{Base: demo.Content(), Cache: t.TempDir()}, time.Unix(1e9, 0)}
	f.start()
	f.write(files...)
	return f
}

func (f *folder) start() {
	var sheet bytes.Buffer
	f.must(png.Encode(&sheet, image.NewGray(image.Rect(0, 0, 32, 16))))
	f.write("content.toml", "", "tiles/tiles.png", sheet.String(), "tiles/tiles.tsx", tileset)
}

func (f *folder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f *folder) write(files ...string) {
	f.t.Helper()
	f.clock = f.clock.Add(time.Second)
	for i := 0; i < len(files); i += 2 {
		name := f.path(files[i])
		f.must(os.MkdirAll(filepath.Dir(name), 0o777))
		f.must(os.WriteFile(name, []byte(files[i+1]), 0o666))
		f.must(os.Chtimes(name, f.clock, f.clock))
	}
}

func (f *folder) openAt(name string) assets.Content {
	f.t.Helper()
	content, err := pack.Open(f.path(name), f.options)
	f.must(err)
	f.t.Cleanup(func() { _ = content.Close() })
	return content
}

func (f *folder) open() assets.Content {
	f.t.Helper()
	return f.openAt(".")
}

func (f *folder) land() assets.Atlas {
	f.t.Helper()
	return f.open().Generators[0](1).(assets.Atlas)
}

// room returns a map of open floor. Its objects are on lines 3 and on.
func room(width, height int, objects ...string) string {
	return drawn(width, height, func(int, int) bool { return false }, objects...)
}

func drawn(width, height int, wall func(x, y int) bool, objects ...string) string {
	tiles := bytes.Repeat([]byte("1,"), width*height)
	for i := range width * height {
		if wall(i%width, i/width) {
			tiles[2*i] = '2'
		}
	}
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../tiles/tiles.tsx"/>
<layer width="%[1]d" height="%[2]d"><data encoding="csv">%s</data></layer><objectgroup>
%s</objectgroup></map>`, width, height, tiles[:len(tiles)-1], strings.Join(objects, "\n"))
}

// object covers one tile. Its class may be followed by a colon and its name, and its
// properties are pairs of a name and a value.
func object(id int, class string, x, y int, properties ...string) string {
	class, name, _ := strings.Cut(class, ":")
	text := fmt.Sprintf(`<object id="%d" type=%q name=%q x="%d" y="%d" width="16" height="16"><properties>`, id, class, name, 16*x, 16*y)
	for i := 0; i < len(properties); i += 2 {
		text += fmt.Sprintf(`<property name=%q value=%q/>`, properties[i], properties[i+1])
	}
	return text + "</properties></object>"
}
