package server_test

import (
	"bytes"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/content"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/servertest"
	"github.com/farfield-engine/farfield/world/blob"
)

const mapPart = "a plan"

// largerDemo is the demo with a large public file, a private one and a part.
func largerDemo(t *testing.T) (assets.Content, fstest.MapFS) {
	game, files := demo.Content(), fstest.MapFS{}
	err := fs.WalkDir(game.FS, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = new(fstest.MapFile)
			files[path].Data, err = fs.ReadFile(game.FS, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	large := make([]byte, 6<<20+17)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(large) // It never fails.
	files["maps/large.png"], files["maps/empty.png"], files["notes.txt"] = &fstest.MapFile{Data: large}, &fstest.MapFile{}, &fstest.MapFile{Data: []byte("private")}
	game.FS, game.Title, game.Public = files, "Larger", append(slices.Clone(game.Public), "maps/empty.png", "maps/large.png")
	game.Part = func(hash blob.Hash) []byte {
		if hash == blob.Of([]byte(mapPart)) {
			return []byte(mapPart)
		}
		return nil
	}
	return game, files
}

// openContent also returns how many bytes the client has received since.
func openContent(t *testing.T, c *client.Client, config content.Config) (*content.Edition, func() int64) {
	t.Helper()
	before := c.Status().BytesReceived
	edition, err := content.NewFetcher(t.Context(), c, config).Open(t.Context(), blob.From(c.Status().Welcome.Content))
	if err != nil {
		t.Fatal(err)
	}
	return edition, func() int64 { return c.Status().BytesReceived - before }
}

func TestAClientWithNothingGetsThePublicFilesAndNoOthers(t *testing.T) {
	game, files := largerDemo(t)
	servertest.Run(t, server.Config{Content: game, Flat: true}, func(t *testing.T, trial *servertest.Trial) {
		c := trial.Join("Ann")
		edition, _ := openContent(t, c, content.Config{})
		if part, err := edition.Part(blob.Of([]byte(mapPart))); string(part) != mapPart || edition.Title != "Larger" {
			t.Errorf("the title is %q, and the part %q: %v", edition.Title, part, err)
		}
		private := 0
		for _, path := range slices.Sorted(maps.Keys(files)) {
			got, err := fs.ReadFile(edition, path)
			if slices.Contains(game.Public, path) && filepath.Ext(path) != ".lua" {
				if err != nil || !bytes.Equal(got, files[path].Data) {
					t.Errorf("%s did not come whole: %v", path, err)
				}
				continue
			}
			private++
			if _, byHash := edition.Part(blob.Of(files[path].Data)); err == nil || byHash == nil {
				t.Errorf("%s was sent", path)
			}
		}
		if status := c.Status(); private < 2 || status.Logins != 1 {
			t.Errorf("tried %d private files, in %d logins", private, status.Logins)
		}
	})
}

func TestOwnAndCachedFilesAreNotDownloaded(t *testing.T) {
	const slack = 32 << 10
	game, files := largerDemo(t)
	large, cache := files["maps/large.png"].Data, t.TempDir()
	servertest.Run(t, server.Config{Content: game, Flat: true}, func(t *testing.T, trial *servertest.Trial) {
		read := func(name string, config content.Config, least, most int) {
			t.Helper()
			edition, received := openContent(t, trial.Join(name), config)
			if got, err := fs.ReadFile(edition, "maps/large.png"); err != nil || !bytes.Equal(got, large) {
				t.Fatalf("%s: the file did not come whole: %v", name, err)
			}
			if trial.Wait(time.Second); received() < int64(least) || received() > int64(most) {
				t.Errorf("%s received %d bytes, want %d to %d", name, received(), least, most)
			}
		}
		read("Same", content.Config{Own: game}, 0, 2<<10)
		read("First", content.Config{Own: demo.Content(), Cache: cache}, len(large), len(large)+slack)
		read("Second", content.Config{Own: demo.Content(), Cache: cache}, 0, 2<<10)
		if err := os.WriteFile(filepath.Join(cache, blob.Of(large).String()), large[1:], 0o600); err != nil {
			t.Fatal(err)
		}
		read("Torn", content.Config{Own: demo.Content(), Cache: cache}, len(large), len(large)+slack)
	})
}

func TestAFileThatChangesUnderTheServerIsRefused(t *testing.T) {
	game, files := largerDemo(t)
	servertest.Run(t, server.Config{Content: game, Flat: true}, func(t *testing.T, trial *servertest.Trial) {
		files["maps/large.png"].Data[5]++
		edition, _ := openContent(t, trial.Join("Ann"), content.Config{Own: demo.Content()})
		if _, err := fs.ReadFile(edition, "maps/large.png"); err == nil {
			t.Error("the changed file was accepted")
		}
	})
}

func TestAnAnswerIsBoundedWhateverIsAsked(t *testing.T) {
	game, files := largerDemo(t)
	hash := blob.Of(files["maps/large.png"].Data).Bytes()
	servertest.Run(t, server.Config{Content: game, Flat: true}, func(t *testing.T, trial *servertest.Trial) {
		c := trial.Join("Ann")
		for offset, want := range map[int64]int{-9: protocol.MaxPiecesBytes, 6 << 20: 17, 1 << 62: 0} {
			wants := slices.Repeat([]*protocol.Download_Want{{Hash: hash, Offset: offset}}, protocol.MaxWants)
			answer, err := c.Download(t.Context(), &protocol.Download{Wants: wants})
			if err != nil || len(answer.Pieces) != 1 || len(answer.Pieces[0].Data) != want {
				t.Fatalf("from %d came %d pieces: %v", offset, len(answer.GetPieces()), err)
			}
		}
		if _, err := c.Download(t.Context(), &protocol.Download{Wants: make([]*protocol.Download_Want, protocol.MaxWants+1)}); err == nil {
			t.Error("too many wants were answered")
		}
	})
}

func TestAvatarArtIsUsedOnlyWithItsOwnContent(t *testing.T) {
	servertest.Run(t, server.Config{Content: demo.Content(), Flat: true}, func(t *testing.T, trial *servertest.Trial) {
		library, err := appearance.Load(demo.Content().FS)
		if err != nil {
			t.Fatal(err)
		}
		ann, bob := trial.Join("Ann"), trial.Join("Bob")
		dressed := func() bool {
			trial.Wait(10 * time.Second)
			own, other := ann.OwnGuise(), ann.GuiseOf(bob.Self().Ref)
			return ann.Dressed() && own != nil && own.Body != nil && other != nil && other.Body != nil
		}
		if ann.SetWardrobe(blob.Hash{1}, library); dressed() {
			t.Error("the art of other content was used")
		}
		if ann.SetWardrobe(blob.From(ann.Status().Welcome.Content), library); !dressed() {
			t.Error("art that came after the login was not used")
		}
	})
}
