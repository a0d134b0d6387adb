//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/internal/solo"
	"github.com/farfield-engine/farfield/internal/testpostgres"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

// BenchmarkWaits prints a table of what players, operators and authors wait for, on
// small inputs and large. Each part can be chosen with -bench. Give -benchtime 1x.
func BenchmarkWaits(b *testing.B) {
	useRealProgram(b)
	var t timesheet
	defer func() {
		fmt.Printf("\n| Wait | Input | Time | CPU | Tries |\n| --- | --- | --- | --- | --- |\n%s\n", &t)
	}()
	for _, s := range []scale{smallSave, largeSave} {
		b.Run(s.name, func(b *testing.B) {
			data := s.write(b)
			b.Run("commands", func(b *testing.B) { t.commands(b, s, data) })
			b.Run("postgres", func(b *testing.B) { t.postgres(b, s, data) })
			b.Run("play", func(b *testing.B) { t.play(b, s, data) }) // Last, since it adds characters.
		})
	}
	for _, added := range []int{0, 498} {
		name := fmt.Sprint(added+2, " maps")
		b.Run(name, func(b *testing.B) { t.content(b, name, mapsFolder(b, added)) })
	}
}

func (t *timesheet) commands(b *testing.B, s scale, data string) {
	if s != smallSave {
		// It was written in bulk, as a copy is, so this start makes its bundles.
		t.add("Starting a server on a new copy", s.name, func(int) cost {
			fresh := b.TempDir()
			if err := os.CopyFS(fresh, os.DirFS(data)); err != nil {
				b.Fatal(err)
			}
			return timeStart(b, fresh)
		})
		timeStart(b, data)
	}
	t.add("Starting a server", s.name, func(int) cost {
		if s == smallSave {
			return timeStart(b, b.TempDir())
		}
		return timeStart(b, data)
	})
	t.add("`find --owner`", s.name, func(int) cost { return timeCommand(b, "\n", s.carried, "find", "--data", data, "--owner=Ann") })
	t.add("`find --record`, listing every pebble", s.name, func(int) cost {
		return timeCommand(b, "\n", s.heaps*9*s.perCell, "find", "--data", data, "--record=pebble")
	})
	t.add("`check`", s.name, func(int) cost { return timeCommand(b, s.verdict(), 1, "check", "--data", data) })
	t.add("`backup`", s.name, func(int) cost {
		to := b.TempDir()
		c := timeCommand(b, to, 1, "backup", "--data", data, to)
		timeCommand(b, "\n", s.carried, "find", "--data", to, "--owner=Ann")
		must(b, os.RemoveAll(to))
		return c
	})
}

func (s scale) verdict() string { return fmt.Sprintf("sound: %d instances", s.instances()) }

// postgres does not count the CPU time of PostgreSQL itself.
func (t *timesheet) postgres(b *testing.B, s scale, data string) {
	database := testpostgres.Start(b)
	// Beside the instances are a character, its token, and the world's own row.
	copied := fmt.Sprintf("Copied %d rows", s.instances()+3)
	var url string
	t.add("`copy` to PostgreSQL", s.name, func(int) cost {
		url = database.Fresh(b)
		return timeCommand(b, copied, 1, "copy", data, url)
	})
	t.add("`check` in PostgreSQL", s.name, func(int) cost { return timeCommand(b, s.verdict(), 1, "check", "--store", url) })
	t.add("`copy` from PostgreSQL", s.name, func(int) cost { return timeCommand(b, copied, 1, "copy", url, b.TempDir()) })
}

// until fails unless a client sees something soon.
func until(b *testing.B, c *client.Client, what string, seen func() bool) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.Context(), patience)
	defer cancel()
	if err := c.Await(ctx, func() bool { return c.Status().Phase == client.Playing && seen() }); err != nil {
		b.Fatalf("%s never came: %v, %+v", what, err, c.Status())
	}
}

func (t *timesheet) play(b *testing.B, s scale, data string) {
	// The daily backup would run meanwhile.
	host := start(b, data, "--content", demoWithCrate(b), "--backups=0")
	defer host.stop(b)
	address, err := transport.ParseAddress(host.join)
	must(b, err)
	connect := func(name string) *client.Client {
		return client.Connect(b.Context(), client.Config{Dial: address.Dial, Name: name, Token: annsToken, Invitation: address.Invitation})
	}
	// served starts at any moment of a tick, once the last try's effects have passed.
	served := func(work func()) cost {
		time.Sleep(4*tick.Length + rand.N(tick.Length))
		return clock(work, host.Process.Pid)
	}
	var ann *client.Client
	t.add("Logging in", fmt.Sprint(s.carried, " things carried"), func(int) cost {
		if ann != nil {
			ann.Close()
		}
		return served(func() {
			ann = connect("Ann")
			until(b, ann, "the inventory", func() bool { return len(ann.Inventory()) == s.carried })
		})
	})
	defer ann.Close()
	t.add("Opening a chest", english.Plural(s.stacks, "stack", ""), func(int) cost {
		defer ann.CloseContainer()
		return served(func() {
			ann.Use(crateRef)
			until(b, ann, "the chest", func() bool { return len(ann.Opened().GetItems()) == s.stacks })
		})
	})
	t.add("Searching in the game", s.name, func(int) cost {
		return served(func() {
			found, err := ann.Search("straw hat").Wait(b.Context())
			if must(b, err); len(found.Matches) < min(s.stacks, 200) {
				b.Fatalf("found %d hats", len(found.Matches))
			}
		})
	})
	t.add("Teleporting", fmt.Sprintf("%d things carried, %d lying there", s.carried, 9*s.perCell), func(heap int) cost {
		return served(func() {
			ann.Teleport(heapSpot(heap))
			until(b, ann, "the heap", func() bool {
				return ann.Avatar().Cell() == heapSpot(heap).Cell() && inSight(ann, "pebble") >= 9*s.perCell
			})
		})
	})
	t.add("Making characters, until all play", fmt.Sprint(s.crowd, " at once"), func(round int) cost {
		crowd := make([]*client.Client, s.crowd)
		defer func() {
			for _, c := range crowd {
				c.Close()
			}
		}()
		return served(func() {
			for i := range crowd {
				crowd[i] = connect(fmt.Sprint("New", round*s.crowd+i))
			}
			for _, c := range crowd {
				until(b, c, "the kit", func() bool { return len(c.Inventory()) > 0 })
			}
		})
	})
}

func inSight(c *client.Client, record string) (count int) {
	for _, thing := range c.Things(nil) {
		if thing.Record == record {
			count++
		}
	}
	return count
}

func (t *timesheet) content(b *testing.B, name, dir string) {
	t.add("Starting on new content", name, func(int) cost {
		b.Setenv("XDG_CACHE_HOME", b.TempDir())
		return timeStart(b, b.TempDir(), "--content", dir)
	})
	data := b.TempDir()
	t.add("Starting on it again", name, func(int) cost { return timeStart(b, data, "--content", dir) })
	t.add("`content check`", name, func(int) cost { return timeCommand(b, "is sound", 1, "content", "check", dir) })

	// This is the game's solo server, without the window.
	log := slog.New(slog.DiscardHandler)
	host, err := solo.Start(solo.Config{
		Path: dir, Server: server.Config{Data: b.TempDir(), Log: log},
		Open: func(warn func(tiled.Faults)) (assets.Content, error) {
			options := cli.ContentOptions(log)
			options.Warn = warn
			return pack.Open(dir, options)
		},
	})
	must(b, err)
	defer host.Close()
	author := client.Connect(b.Context(), client.Config{Name: "Ann", Dial: host.Dial})
	defer author.Close()
	until(b, author, "the meadow", func() bool { return author.Scenery(grid.Cell{}) != nil })
	path := filepath.Join(dir, "maps/meadow.tmx")
	meadow, err := os.ReadFile(path)
	must(b, err)
	firstTile := regexp.MustCompile(`"csv">\s*\d+`)
	t.add("Seeing a saved edit", name, func(edit int) cost {
		before := author.Scenery(grid.Cell{})
		return clock(func() {
			writeFile(b, path, firstTile.ReplaceAllString(string(meadow), fmt.Sprint(`"csv">`, 3+edit%2)))
			until(b, author, "the edit", func() bool {
				now := author.Scenery(grid.Cell{})
				return now != nil && !bytes.Equal(now, before)
			})
		}, os.Getpid())
	})
}
