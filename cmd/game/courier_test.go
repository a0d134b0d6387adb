//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/client/readout"
	"github.com/farfield-engine/farfield/internal/autoplay"
)

// testCourier plays the start of the demo on foot, with the keys alone.
func testCourier(t *testing.T, d *autoplay.Display, program string) {
	data := d.TempDir()
	game := d.Start(program, "--data", data, "--seed", "1")
	beginWorld(game, "Vale", "Ada")
	pay := deliverParcel(game)
	buy(game, "tailor", "Hats", "Straw hat", "straw-hat")
	buy(game, "trader", "Furniture", "Oak chest", "oak-chest")
	game.Use("plot")
	game.Answer("Claim")
	game.AwaitPlay("the plot's new name", func(p *readout.Play) bool { return p.Nearest("plot").Name == "Ada's plot" })
	left := setOutChest(game)
	hat, coins, chest, plot := left.Held("straw-hat"), left.Held("coin"), left.Nearest("oak-chest"), left.Nearest("plot")
	if hat.Point != "head" || coins.Count <= 0 || coins.Count >= pay {
		t.Errorf("out of %d coins came %+v and %+v", pay, hat, coins)
	}
	if logged := game.Quit(); strings.Contains(logged, "level=ERROR") {
		t.Errorf("the game logged:\n%s", logged)
	}

	game = d.Start(program, "--data", data)
	game.Reach("title")
	game.Seek("Continue", "Down")
	game.Reach("world", "Return")
	found := game.AwaitPlay("the chest and the objective", func(p *readout.Play) bool {
		return p.Nearest("oak-chest").Ref != 0 && strings.Contains(p.Objective, "1 of 3 deliveries")
	}).Play
	if !slices.Equal(found.Carried, left.Carried) || found.Nearest("oak-chest") != chest || found.Nearest("plot") != plot {
		t.Errorf("left %+v, %+v and %+v\nfound %+v, %+v and %+v", left.Carried, chest, plot, found.Carried, found.Nearest("oak-chest"), found.Nearest("plot"))
	}
	game.Use("plot")
	game.AwaitPlay("an owner's options", func(p *readout.Play) bool { return slices.Contains(p.Options, "Give up this plot") })
	game.Quit()

	headless, save := build(t, "headless"), filepath.Join(data, "worlds", "vale-1")
	for record, want := range map[string][]saved{
		"straw-hat": {{Ref: hat.Ref, Count: 1, Owner: "Ada"}},
		"coin":      {{Ref: coins.Ref, Count: coins.Count, Owner: "Ada"}},
		"oak-chest": {{Ref: chest.Ref, Count: 1, Place: chest.Place}},
		"plot":      {{Ref: plot.Ref, Count: 1, Name: plot.Name, Place: plot.Place}},
		"parcel":    nil,
	} {
		if got := find(headless, save, record); !slices.Equal(got, want) {
			t.Errorf("headless find --record %s: %+v, want %+v", record, got, want)
		}
	}
}

func beginWorld(game *autoplay.Game, world, character string) {
	game.Reach("title")
	game.Reach("new world", "Return")
	game.Type(world)
	game.Reach("character", "Return")
	game.Type(character)
	game.Reach("world", "Return", "Return")
}

// deliverParcel returns the pay.
func deliverParcel(game *autoplay.Game) int {
	game.WalkTo(game.TakeParcel(), 12)
	game.Use("postmaster")
	paid := game.AwaitPlay("pay for the parcel", func(p *readout.Play) bool { return p.Held("parcel").Count == 0 && p.Held("coin").Count > 0 })
	return paid.Play.Held("coin").Count
}

func buy(game *autoplay.Game, seller, shelf, name, record string) {
	game.Use(seller)
	game.Answer(shelf)
	game.Answer(name)
	game.AwaitPlay("a "+record, func(p *readout.Play) bool { return p.Held(record).Count == 1 })
}

// setOutChest moves the ghost round the avatar until the game allows a tile.
func setOutChest(game *autoplay.Game) *readout.Play {
	game.Reach("inventory", "i")
	game.Seek("Oak chest", "Right")
	shown := game.Reach("setting out", "space")
	for _, key := range []string{"Left", "Up", "Right", "Right", "Down", "Down", "Left", "Left"} {
		if !strings.Contains(shown.Heading, "can go here") {
			shown = game.Press(key)
		}
	}
	game.Press("Return")
	return game.AwaitPlay("the chest on the ground", func(p *readout.Play) bool {
		return p.Held("oak-chest").Count == 0 && p.Nearest("oak-chest").Ref != 0
	}).Play
}

// saved is a line of headless find. What is carried has no place of its own.
type saved struct {
	Ref         uint64 `json:"ref,string"`
	Count       int
	Name, Owner string
	readout.Place
}

func find(headless, save, record string) (found []saved) {
	out, err := exec.Command(headless, "find", "--data", save, "--record", record, "--json").Output()
	autoplay.Check(err)
	for line := range bytes.Lines(out) {
		var s saved
		if autoplay.Check(json.Unmarshal(line, &s)); s.Owner != "" {
			s.Place = readout.Place{}
		}
		found = append(found, s)
	}
	return found
}
