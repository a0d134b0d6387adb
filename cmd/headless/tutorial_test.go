package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/servertest"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

// followTutorial does what the page's blocks say, and returns the folder that it
// plays and the words that it promises.
func followTutorial(t *testing.T, page string) (folder, promised string) {
	t.Helper()
	blocks := regexp.MustCompile("(?s)([^\n]*)\n\n```(\\w+)\n(.*?)```")
	target := regexp.MustCompile("(?:above `(.+)` in|as) `([^`]+)`:$")
	for _, block := range blocks.FindAllStringSubmatch(page, -1) {
		switch file, text := target.FindStringSubmatch(block[1]), block[3]; {
		case block[2] == "text":
			promised = strings.TrimSpace(text)
		case block[2] == "sh":
			for line := range strings.Lines(text) {
				if words := strings.Fields(line); words[0] == "game" {
					folder = words[2]
				} else {
					headless(t, words[1:]...)
				}
			}
		case file == nil:
			t.Fatalf("the page does not say where to put this:\n%s", text)
		default:
			if old, _ := os.ReadFile(file[2]); file[1] != "" {
				text = strings.Replace(string(old), file[1], text+file[1], 1)
			}
			if err := os.WriteFile(file[2], []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	return folder, promised
}

// approach walks up to the easternmost thing of a record.
func approach(t *testing.T, trial *servertest.Trial, c *client.Client, record string) ref.Num {
	t.Helper()
	things := slices.DeleteFunc(c.Things(nil), func(thing client.Thing) bool { return thing.Record != record })
	if len(things) == 0 {
		t.Fatalf("there is no %s in sight", record)
	}
	goal := slices.MaxFunc(things, func(a, b client.Thing) int { return int(a.Pos.X - b.Pos.X) })
	for steps := 0; c.Avatar().Pos.DistanceTo(goal.Pos) > 1.3; steps++ {
		if steps == 200 {
			t.Fatalf("stuck at %v on the way to the %s at %v", c.Avatar().Pos, record, goal.Pos)
		}
		way := goal.Pos.Sub(c.Avatar().Pos)
		if way.X > 0.3 {
			way = gmath.Vec{X: 1}
		}
		c.Steer(motion.Intent{Velocity: motion.Toward(way, motion.WalkSpeed)})
		trial.Wait(50 * time.Millisecond)
	}
	c.Steer(motion.Intent{})
	trial.Wait(time.Second)
	return goal.Ref
}

func TestTutorial(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	folder, promised := followTutorial(t, string(page))
	options := cli.ContentOptions(nil)
	options.Cache = t.TempDir()
	content, err := pack.Open(folder, options)
	if err != nil {
		t.Fatal(err)
	}
	defer content.Close()

	servertest.Run(t, server.Config{Content: content, Data: "save"}, func(t *testing.T, trial *servertest.Trial) {
		c := trial.Join("Ann")
		trial.Confirm(c.Use(approach(t, trial, c, "door")))
		trial.Wait(time.Second)
		if at := c.Avatar(); at.Space != grid.Named("cellar") || len(c.Scenery(at.Cell())) == 0 {
			t.Fatalf("the door led to %v, with %d bytes of scenery", at.Spot, len(c.Scenery(at.Cell())))
		}
		trial.Confirm(c.Use(approach(t, trial, c, "chest")))
		held := c.Opened().GetItems()
		i := slices.IndexFunc(held, func(item *protocol.Item) bool { return item.Record == "talking-hat" })
		if i < 0 {
			t.Fatalf("the chest holds %v", held)
		}
		trial.Confirm(c.Take(ref.Num(held[i].Ref)))
		trial.Confirm(c.Attach(ref.Num(held[i].Ref), "", false))
		trial.Wait(time.Second)
		if !slices.ContainsFunc(c.Speeches(), func(line client.Speech) bool { return line.Text == promised }) {
			t.Errorf("heard %v, want %q", c.Speeches(), promised)
		}
		trial.Confirm(c.Use(approach(t, trial, c, "door")))
		if trial.Wait(time.Second); c.Avatar().Space != grid.Exterior {
			t.Errorf("the way back led to %v", c.Avatar().Spot)
		}
	})

	chests := jsonLines[found](t, headless(t, "find", "--data=save", "--content", folder, "--record=chest", "--json"))
	if len(chests) != 2 || chests[0].Space != "map:cellar" || chests[1].Space != "map:cottage" {
		t.Errorf("found the chests %+v", chests)
	}
}
