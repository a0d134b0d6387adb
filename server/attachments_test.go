package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

// points lists a player's attachments as record@point, in order.
func points(c *client.Client) string {
	var worn []string
	for _, i := range c.Inventory() {
		if i.Point != "" && i.Point != world.LayerPoint {
			worn = append(worn, i.Record+"@"+i.Point)
		}
	}
	slices.Sort(worn)
	return strings.Join(worn, " ")
}

func pointsSeen(watcher, wearer *client.Client) string {
	var worn []string
	for _, a := range watcher.GuiseOf(avatar(wearer)).Attached {
		worn = append(worn, a.Record+"@"+a.Point)
	}
	slices.Sort(worn)
	return strings.Join(worn, " ")
}

func TestThePointIsTheOneAskedForElseTheLastElseTheLeftHand(t *testing.T) {
	serve(t, dressing("sword", "top-hat", "gem"), func(r *rig) {
		ann, bob := r.joinBaking("Ann"), r.joinBaking("Bob")
		sword := item(ann, "sword")
		r.do(ann.AttachAll(false, &protocol.Attach_Item{Ref: uint64(sword)}, &protocol.Attach_Item{Ref: uint64(item(ann, "top-hat"))}))
		equal(r, "points", pointsSeen(bob, ann), "sword@left-hand top-hat@head")
		r.do(ann.Attach(sword, "back", false))
		r.do(ann.Detach(sword, false))
		equal(r, "after detaching", pointsSeen(bob, ann), "top-hat@head")
		r.restart()
		r.until("she is back", func() bool { return ann.Status().Logins == 2 && ann.Status().Phase == client.Playing })
		r.do(ann.Attach(sword, "", false))
		equal(r, "remembered", points(ann), "sword@back top-hat@head")

		for why, pending := range map[string]client.Pending{
			"no attachment point": ann.Attach(sword, "tail", false),
			"cannot be attached":  ann.Attach(item(ann, "gem"), "", false),
			"do not have":         ann.AttachAll(false, &protocol.Attach_Item{Ref: uint64(sword), Point: "head"}, &protocol.Attach_Item{Ref: uint64(item(bob, "sword"))}),
			"not attached":        ann.Detach(item(ann, "shirt"), false),
		} {
			r.says(r.outcome(pending), why)
		}
		equal(r, "after refusals", points(ann), "sword@back top-hat@head")
	})
}

func TestWearReplacesAndAddKeeps(t *testing.T) {
	for want, one := range map[string]bool{"top-hat@head": false, "straw-hat@head top-hat@head": true} {
		serve(t, dressing("sword", "straw-hat", "top-hat"), func(r *rig) {
			ann := r.join("Ann")
			r.do(ann.Attach(item(ann, "sword"), "head", false))
			r.do(ann.Attach(item(ann, "straw-hat"), "", true))
			equal(r, "added", points(ann), "straw-hat@head sword@head")
			r.do(ann.Attach(item(ann, "top-hat"), "", false))
			equal(r, "worn", points(ann), want)
			equal(r, "the displaced is in the inventory", holds(ann, "sword"), 1)
		}, func(c *server.Config) { c.Play.WearReplacesOne = one })
	}
}

func TestAtMostThirtyEightOnceTheDisplacedAreCountedOut(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		terrain := dressing(slices.Repeat([]string{"sword"}, systems.MaxAttachments)...)
		terrain.Outside = []assets.Spawn{spawn("top-hat", 1, there)}
		serve(t, terrain, func(r *rig) {
			ann := r.joinAt("Ann", east)
			var swords []*protocol.Attach_Item
			for _, i := range ann.Inventory() {
				if i.Record == "sword" {
					swords = append(swords, &protocol.Attach_Item{Ref: i.Ref, Point: appearance.BodyPoints()[1+len(swords)%11]})
				}
			}
			r.do(ann.AttachAll(false, swords...))
			hat := r.seen(ann, "top-hat").Ref
			r.says(r.outcome(ann.Attach(hat, "", false)), "at most 38")
			r.says(r.outcome(ann.Attach(hat, "face", true)), "at most 38")
			r.wait(5)
			equal(r, "it is where it was", r.seen(ann, "top-hat").Spot, there)
			r.do(ann.Attach(hat, "face", false))
			equal(r, "attachments", strings.Count(points(ann), "@"), systems.MaxAttachments-4+1)
			equal(r, "the same instance", item(ann, "top-hat"), hat)
		})
	})
}

func TestNothingComesOffIntoAFullInventory(t *testing.T) {
	terrain := testworld.Terrain{Outside: []assets.Spawn{spawn("battery", 1, at(17, 16)), spawn("crate", 1, at(18.5, 16.5))}}
	terrain.Kit = slices.Repeat([]assets.Spawn{{Record: "sword"}}, 8)
	serve(t, terrain, func(r *rig) {
		ann := r.join("Ann")
		battery := r.seen(ann, "battery").Ref
		r.do(ann.Attach(battery, "", false))
		r.says(r.outcome(ann.Detach(battery, false)), "no room")
		r.says(r.outcome(ann.Attach(r.seen(ann, "crate").Ref, "", false)), "no room")
		r.do(ann.Attach(item(ann, "sword"), "", false))
		equal(r, "a swap needs none", points(ann), "sword@left-hand")
	})
}

func TestFromTheGroundAndBackItStopsAndStartsColliding(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		terrain := dressing()
		terrain.Solid = func(x, _ int) bool { return x == 20 }
		terrain.Outside = []assets.Spawn{spawn("crate", 1, there), spawn("statue", 1, there)}
		serve(t, terrain, func(r *rig) {
			ann, bob := r.joinAt("Ann", east), r.joinBaking("Bob")
			crate := r.seen(ann, "crate").Ref
			r.says(r.outcome(ann.Attach(r.seen(ann, "statue").Ref, "", false)), "cannot be moved")
			r.do(ann.Attach(crate, "hud-top", false))
			equal(r, "its tile is free", bob.Free(grid.TileAt(there.Pos)), true)
			equal(r, "what Bob has of a HUD", fmt.Sprint(len(sees(bob, "crate")), pointsSeen(bob, ann)), "0")
			equal(r, "rows in a cell", r.sql(`SELECT count(*) FROM instances WHERE record = 'crate' AND space IS NOT NULL`), 0)

			ann.Steer(heading(-1, 0, motion.WalkSpeed))
			r.wait(1)
			ann.Steer(motion.Intent{})
			r.wait(5)
			want := r.truth(ann)
			want.Pos = motion.Snap(want.Pos.Add(at(-2.5, 0).Pos))
			r.do(ann.Detach(crate, true))
			equal(r, "dropped in front", r.seen(bob, "crate").Spot, want)
			equal(r, "its tile is solid", bob.Free(grid.TileAt(want.Pos)), false)
			equal(r, "saved", r.saved(store.Query{Ref: crate})[0], store.Match{Ref: crate, Root: crate, Record: "crate", Count: 1, Spot: want})

			r.do(ann.Attach(crate, "", false))
			r.teleport(ann, at(23, 5.5))
			r.do(ann.Move(crate, 0, 0))
			equal(r, "on her side of the wall", r.seen(bob, "crate").Spot, at(21.5, 5.5))
		})
	})
}

func TestPermissionsAreFoldedFromAThingAndWhatItHolds(t *testing.T) {
	terrain := dressing("backpack", "heirloom")
	terrain.Files = map[string]string{"records/heirloom.toml": "portable = true\ntransfer = false\ncopy = false"}
	serve(t, terrain, func(r *rig) {
		ann, bob := r.join("Ann"), r.join("Bob")
		pack, heirloom := item(ann, "backpack"), item(ann, "heirloom")
		r.do(ann.Attach(pack, "", false))
		r.do(ann.Move(heirloom, 0, pack))
		for _, pending := range []client.Pending{ann.Detach(pack, true), ann.Move(pack, 0, avatar(bob)), ann.Move(heirloom, 0, 0)} {
			r.says(r.outcome(pending), "cannot be dropped or given")
		}
		r.do(ann.Detach(pack, false))
		told := ann.Inventory()[slices.IndexFunc(ann.Inventory(), func(i *protocol.Item) bool { return i.Record == "backpack" })]
		equal(r, "no copy, modify, transfer", [3]bool{told.NoCopy, told.NoModify, told.NoTransfer}, [3]bool{true, false, true})
		r.do(ann.Take(heirloom))
		r.do(ann.Move(pack, 0, avatar(bob)))
	})
}

func TestWithAttachmentsOffOrNoInventoriesWornItemsStaySafe(t *testing.T) {
	serve(t, dressing("top-hat", "sword"), func(r *rig) {
		ann := r.join("Ann")
		hat := item(ann, "top-hat")
		r.do(ann.Attach(hat, "", false))
		noInventory := dressing()
		noInventory.Files = map[string]string{"records/player.toml": ""}
		for why, adjust := range map[string]func(){
			"turned off":     func() { r.config.Play.NoAttachments = true },
			"no inventories": func() { r.config.Play.NoAttachments, r.config.Content = false, noInventory.Content() },
		} {
			ann.Close()
			adjust()
			r.restart()
			ann = r.join("Ann")
			for _, pending := range []client.Pending{ann.Attach(item(ann, "sword"), "", false), ann.Detach(hat, false), ann.Move(hat, 0, 0)} {
				r.says(r.outcome(pending), why)
			}
			equal(r, "worn", points(ann), "top-hat@head")
		}
	})
}

func TestASeatIsTakenByOneAndCannotBeCarriedOffMeanwhile(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		terrain := dressing()
		terrain.Outside = []assets.Spawn{spawn("stool", 1, there), spawn("cart", 1, at(1, 7.5))}
		terrain.Solid = func(_, y int) bool { return y == 6 }
		serve(t, terrain, func(r *rig) {
			ann, bob := r.joinAt("Ann", east), r.joinBaking("Bob")
			r.teleport(bob, east)
			stool := r.seen(ann, "stool").Ref
			r.says(r.outcome(ann.Sit(r.seen(ann, "cart").Ref)), "out of reach")
			r.do(ann.Use(stool))
			r.wait(40)
			equal(r, "she is on it", r.seen(bob, "player").Spot, there)
			equal(r, "seat", ref.Num(bob.GuiseOf(avatar(ann)).Seat), stool)
			for _, pending := range []client.Pending{bob.Attach(stool, "", false), bob.Take(stool), bob.Sit(stool), ann.Attach(stool, "", false)} {
				r.says(r.outcome(pending), "sitting on that")
			}

			ann.Steer(heading(0, -1, motion.WalkSpeed))
			r.wait(10)
			equal(r, "walking stands up", bob.GuiseOf(avatar(ann)).Seat, 0)
			equal(r, "it stays", r.seen(bob, "stool").Spot, there)
			r.teleport(ann, east)
			ann.Steer(motion.Intent{})
			r.teleport(ann, east)
			r.do(ann.Sit(stool))
			ann.Close()
			r.wait(15)
			r.do(bob.Attach(stool, "", false))
		})
	})
}

func TestARiderAndHerCartLeaveViewAndComeBackTogether(t *testing.T) {
	terrain := dressing("top-hat")
	terrain.Outside = []assets.Spawn{spawn("cart", 1, at(17.5, 16.5))}
	serve(t, terrain, func(r *rig) {
		ann, bob := r.join("Ann"), r.joinBaking("Bob")
		cart := r.seen(ann, "cart").Ref
		r.do(ann.Attach(item(ann, "top-hat"), "", false))
		r.do(ann.Sit(cart))
		ann.Steer(heading(-1, 0, motion.RunSpeed))
		r.wait(5 * grid.CellTiles * 20 / motion.RunSpeed)
		equal(r, "in sight", len(bob.Things(nil)), 0)
		ann.Steer(heading(1, 0, motion.RunSpeed))
		for range 5*grid.CellTiles*20/motion.RunSpeed + 10 {
			r.wait(1)
			if things := bob.Things(nil); len(things) == 2 && things[0].Pos.DistanceTo(things[1].Pos) > 0.01 {
				r.Fatalf("they are apart: %v and %v", things[0].Pos, things[1].Pos)
			}
		}
		ann.Steer(motion.Intent{})
		r.wait(10)
		equal(r, "cart", r.seen(bob, "cart").Spot, r.truth(ann))
		equal(r, "seat", ref.Num(r.seen(bob, "player").Guise.Seat), cart)
		equal(r, "hat", pointsSeen(bob, ann), "top-hat@head")
		parked := r.truth(ann)
		r.restart()
		equal(r, "saved", r.saved(store.Query{Record: "cart"})[0].Spot, parked)
	})
}
