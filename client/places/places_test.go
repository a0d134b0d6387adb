package places

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world/store"
)

func newShelf(t *testing.T) *Shelf {
	home := t.TempDir()
	return &Shelf{Worlds: filepath.Join(home, "worlds"), Servers: filepath.Join(home, "servers"), Loose: home, Saved: store.Exists, Hold: store.Hold, InUse: store.ErrInUse}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func names(list []Place) (all []string) {
	for _, p := range list {
		all = append(all, p.Name)
	}
	return all
}

func TestAnyNameMakesAPlainFolder(t *testing.T) {
	plain := regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)
	rapid.Check(t, func(t *rapid.T) {
		if got := stem(rapid.String().Draw(t, "name")); !plain.MatchString(got) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestANewWorldNeverTakesAnothersFolderOrName(t *testing.T) {
	s, long := newShelf(t), strings.Repeat("é", MaxName)
	for _, c := range [][3]string{
		{"Vale", "Vale", "vale-1"}, {" vale ", "vale 2", "vale-2"}, {"Välé", "Välé", "vale-3"}, {"../vale", "../vale", "vale-4"},
		{"NUL", "NUL", "nul-1"}, {"Долина", "Долина", "world-1"}, {`"a'\b"`, `"a'\b"`, "a-b-1"},
		{long, long, strings.Repeat("e", 32) + "-1"}, {long, long[4:] + " 2", strings.Repeat("e", 32) + "-2"},
	} {
		made, err := s.NewWorld(c[0], new(int64(-7)), "Zoë")
		must(t, err)
		if got, _ := At(made.Folder); got.Name != c[1] || got.Folder != filepath.Join(s.Worlds, c[2]) || *got.Seed != -7 || got.Character != "Zoë" {
			t.Errorf("%q made %+v", c[0], got)
		}
	}
	for _, name := range []string{"", " \u200b", long + "x"} {
		if _, err := s.NewWorld(name, nil, "Zoë"); err == nil {
			t.Errorf("%q made a world", name)
		}
	}
}

func TestSavesAreListedWhateverTheirNotes(t *testing.T) {
	s := newShelf(t)
	_, err := s.NewWorld("Vale", nil, "Ann")
	must(t, err)
	for path, text := range map[string]string{
		"worlds/bare/world.db": "", "worlds/torn/place.toml": "name = ", "worlds/empty/x": "", "worlds/stray.txt": "",
		"worlds/edited/place.toml": "\ufeffname = 'Moor'\r\nplayed = 2001-01-01T00:00:00Z\r\n",
	} {
		path = filepath.Join(s.Loose, path)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	worlds, _, err := s.List()
	if got := strings.Join(names(worlds), " "); got != "Vale Moor bare torn" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestOnlyAClosedWorldInItsOwnFolderIsDeleted(t *testing.T) {
	s := newShelf(t)
	vale, err := s.NewWorld("Vale", nil, "Ann")
	must(t, err)
	loose, _ := At(s.Loose)
	must(t, Note(loose, "Ann"))
	open, err := store.Hold(vale.Folder)
	must(t, err)
	if err := s.Remove(vale); err == nil || !strings.Contains(err.Error(), "is open in another game") {
		t.Errorf("deleting an open world gave %v", err)
	}
	if s.Remove(loose) == nil {
		t.Error("the data folder itself was deleted")
	}
	if worlds, _, _ := s.List(); len(worlds) != 2 {
		t.Errorf("only %v are left", names(worlds))
	}
	must(t, open.Close())
	must(t, os.MkdirAll(filepath.Join(vale.Folder, "explored", "1"), 0o700))
	must(t, s.Remove(vale))
	if _, err := os.Stat(vale.Folder); !os.IsNotExist(err) {
		t.Errorf("its folder is still there: %v", err)
	}
}

func TestAServerIsOnePlaceHoweverItIsWritten(t *testing.T) {
	s := newShelf(t)
	server := func(text string) Place {
		address, err := transport.ParseAddress(text)
		must(t, err)
		return s.Server(address)
	}
	must(t, Note(server("https://Example.org:7777/#invite=abcdefgh"), "Ann"))
	again := server("example.org")
	if again.Character != "Ann" || again.Name != "example.org:7777" || !strings.Contains(again.Address, "abcdefgh") {
		t.Errorf("got %+v", again)
	}
	must(t, s.Remove(again))
	if _, servers, _ := s.List(); len(servers) > 0 {
		t.Errorf("%v is not forgotten", names(servers))
	}
}

func TestSeedsAreNumbersOrWords(t *testing.T) {
	if ParseSeed(" ") != nil || *ParseSeed(" -12 ") != -12 || *ParseSeed("Zoë") != *ParseSeed("Zoe\u0308") || *ParseSeed("a") == *ParseSeed("b") {
		t.Error("a seed is misread")
	}
}

func TestASlipInANoteCostsNeitherTheServerNorTheCharacter(t *testing.T) {
	for _, slip := range []string{"colour = 'red'", "played = 'yesterday'", "seed = 'five'", "played = 20\x00\x00"} {
		s := newShelf(t)
		folder := filepath.Join(s.Servers, "home")
		must(t, os.MkdirAll(folder, 0o700))
		note := "name = \"Our\\u202e place\"\naddress = 'https://example.org/'\ncharacter = 'Ann'\n" + slip
		must(t, os.WriteFile(filepath.Join(folder, noteFile), []byte(note), 0o600))
		_, servers, _ := s.List()
		if len(servers) != 1 || servers[0].Name != "Our place" || servers[0].Character != "Ann" || servers[0].Seed != nil {
			t.Errorf("with %q the servers are %+v", slip, servers)
		}
	}
}

func TestAddingAServerAgainByItsHostKeepsItsFingerprint(t *testing.T) {
	s := newShelf(t)
	for _, c := range []struct{ given, kept string }{{"ab", "ab"}, {"", "ab"}, {"cd", "cd"}} {
		address, err := transport.ParseAddress("example.org")
		must(t, err)
		address.Fingerprint = strings.Repeat(c.given, 32)
		_, err = s.AddServer(address)
		must(t, err)
		if _, servers, _ := s.List(); len(servers) != 1 || !strings.HasSuffix(servers[0].Address, strings.Repeat(c.kept, 32)) {
			t.Errorf("after %q the servers are %+v", c.given, servers)
		}
	}
}
