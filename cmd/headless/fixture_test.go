package main

import (
	"os"
	"slices"
	"testing"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
)

func TestTheOwnerOfAFormatOneSaveFindsAllAsItWas(t *testing.T) {
	data := t.TempDir()
	if err := os.CopyFS(data, os.DirFS("testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	address, err := transport.ParseAddress(start(t, data).join)
	if err != nil {
		t.Fatal(err)
	}
	c := client.Connect(t.Context(), client.Config{Dial: address.Dial, Name: "Keeper", Token: []byte("a token for the fixture")})
	defer c.Close()
	if err := c.AwaitPlaying(t.Context()); err != nil {
		t.Fatal(err)
	}
	see := func(what string, matches func(client.Thing) bool) client.Thing {
		things := c.Things(nil)
		at := slices.IndexFunc(things, matches)
		if at < 0 {
			t.Fatalf("%s is not among %+v", what, things)
		}
		return things[at]
	}
	if name, items := c.Status().SpaceName, len(c.Inventory()); name != "The Dyer's Workshop" || items != 39 {
		t.Errorf("in %q with %d items", name, items)
	}
	if worn := c.Wearables(); len(worn.Worn) != 7 || worn.Worn[4].Tint != 0xc04030 || len(worn.Bakes) != 5 || !slices.Equal(worn.Outfits, []string{"Sunday"}) {
		t.Errorf("wearing %v", worn)
	}
	if !slices.ContainsFunc(c.Inventory(), func(i *protocol.Item) bool { return i.Record == "top-hat" && i.Point == "head" }) {
		t.Errorf("no hat among %v", c.Inventory())
	}
	see("the dropped marble", func(t client.Thing) bool { return t.Record == "marble" })
	if _, err := c.Use(see("the way out", func(t client.Thing) bool { return t.Record == "doorway" }).Ref).Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	see("the named hen", func(t client.Thing) bool { return t.Name == "Pip" })
	see("the picked bush", func(t client.Thing) bool { return t.Record == "berry-bush" && t.Look == 1 })
}
