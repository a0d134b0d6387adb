package server_test

import (
	"bytes"
	"context"
	"database/sql"
	"image"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// dressing is the demo's avatars on level ground, each with these in their kit.
func dressing(kit ...string) testworld.Terrain {
	terrain := testworld.Terrain{Demo: true}
	for _, record := range kit {
		terrain.Kit = append(terrain.Kit, assets.Spawn{Record: record})
	}
	return terrain
}

func withTextures(c *server.Config) { c.Play.Textures = true }

func (r *rig) library() *appearance.Library {
	library, err := appearance.Load(r.config.Content.FS)
	r.ok(err)
	return library
}

// joinBaking joins with a client that bakes and fetches, and lets its login settle.
func (r *rig) joinBaking(name string) *client.Client {
	r.Helper()
	c := r.joinWith(client.Config{Name: name, Wardrobe: r.library()})
	r.wait(130)
	return c
}

// appearanceOf returns a copy of a player's component.
func (r *rig) appearanceOf(c *client.Client) (a components.AppearanceData) {
	r.Helper()
	num := avatar(c)
	r.until("the avatar is in a region", func() (found bool) {
		r.ok(r.server().Do(func(w *world.World) {
			v, _ := w.Viewer(num)
			if region := w.Region(v.Spot.Cell().Region()); region != nil && region.Instance(num) != nil {
				a, found = *region.Instance(num).Get(components.Appearance), true
				a.Live = new(*a.Live)
			}
		}))
		return found
	})
	return a
}

func items(c *client.Client, records ...string) (nums []ref.Num) {
	for _, record := range records {
		nums = append(nums, item(c, record))
	}
	return nums
}

func clothes(c *client.Client) string {
	var assets []string
	for _, worn := range c.Wearables().Worn {
		if !appearance.Type(worn.Type).Body() {
			assets = append(assets, worn.Asset)
		}
	}
	return strings.Join(assets, " ")
}

// freshBakes bakes what a player wears from scratch.
func (r *rig) freshBakes(c *client.Client) (bakes [appearance.Slots][]byte) {
	library, outfit := r.library(), c.Wearables().Outfit()
	outfit.Params = c.Params()
	for slot, id := range library.CacheIDs(outfit) {
		if !id.IsZero() {
			var err error
			bakes[slot], err = library.Bake(outfit, appearance.Slot(slot), nil)
			r.ok(err)
		}
	}
	return bakes
}

func shows(watcher *client.Client, num ref.Num, bakes [appearance.Slots][]byte) bool {
	g := watcher.GuiseOf(num)
	return g != nil && g.Body != nil && slices.EqualFunc(g.Body.Bakes[:], bakes[:], bytes.Equal)
}

// ticksUntil returns how long something takes to come true.
func (r *rig) ticksUntil(what string, done func() bool) tick.Tick {
	r.Helper()
	began := time.Now()
	r.until(what, done)
	return tick.In(time.Since(began))
}

func (r *rig) within(what string, got, fewest, most tick.Tick) {
	r.Helper()
	if got < fewest || got > most {
		r.Fatalf("%s took %d ticks, want %d to %d", what, got, fewest, most)
	}
}

func (r *rig) sql(query string) (n int) {
	db, err := sql.Open("sqlite", filepath.Join(r.config.Data, "world.db")+"?_pragma=busy_timeout(5000)")
	r.ok(err)
	defer db.Close()
	r.ok(db.QueryRow(query).Scan(&n))
	return n
}

// offer sends bakes by hand, from a client that does not bake.
func offer(c *client.Client, library *appearance.Library, bakes [appearance.Slots][]byte) client.Pending {
	set := new(protocol.SetAppearance)
	for slot, id := range library.CacheIDs(c.Wearables().Outfit()) {
		if bakes[slot] != nil {
			set.Bakes = append(set.Bakes, &protocol.Bake{Slot: uint32(slot), CacheId: id.Bytes(), Hash: blob.Of(bakes[slot]).Bytes()})
		}
	}
	return c.Act(&protocol.Action{Kind: &protocol.Action_SetAppearance{SetAppearance: set}})
}

func upload(c *client.Client, library *appearance.Library, slot appearance.Slot, data []byte) client.Pending {
	id := library.CacheIDs(c.Wearables().Outfit())[slot]
	return c.Act(&protocol.Action{Kind: &protocol.Action_Upload{Upload: &protocol.Upload{Slot: uint32(slot), CacheId: id.Bytes(), Data: data}}})
}

func TestSetAppearanceAppliesInOrderThenSendsAndSaves(t *testing.T) {
	serve(t, dressing(), func(r *rig) {
		ann, bob := r.joinBaking("Ann"), r.joinBaking("Bob")
		before := r.appearanceOf(ann)
		params := appearance.Params{Height: 255, Skin: 250, Hair: 0xff0000}
		ann.SetParams(appearance.Params{Height: 1})
		ann.SetParams(params)
		sent := r.ticksUntil("Bob sees it", func() bool { return bob.GuiseOf(avatar(ann)).Body.Params == params })
		r.within("the send", sent, 40, 54)
		equal(r, "bakes", shows(bob, avatar(ann), r.freshBakes(ann)), true)
		now := r.appearanceOf(ann)
		equal(r, "height follows", now.Live.Height > before.Live.Height, true)
		equal(r, "serial rises", now.Live.Serial > before.Live.Serial, true)
		r.within("the save", sent+r.ticksUntil("it is saved", func() bool {
			return r.sql(`SELECT count(*) FROM instances WHERE state LIKE '%#ff0000%'`) == 1
		}), 100, 112)

		r.wait(120)
		r.do(ann.SetParams(params))
		live := r.appearanceOf(ann).Live
		equal(r, "with no change, a send and no save", [2]bool{live.SendAt != 0, live.SaveAt != 0}, [2]bool{true, false})
	})
}

func TestConstantChangesCannotPostponeASendOrASave(t *testing.T) {
	serve(t, dressing(), func(r *rig) {
		ann, bob := r.joinBaking("Ann"), r.joinBaking("Bob")
		ann.Steer(heading(1, 0, 1))
		for height := range uint8(35) {
			ann.SetParams(appearance.Params{Height: height})
			if r.wait(2); height == 16 {
				equal(r, "sent", bob.GuiseOf(avatar(ann)).Params.Height < 20, true)
				equal(r, "with her walk", r.seen(bob, "player").Velocity.X, 1)
			}
		}
		equal(r, "saved", r.appearanceOf(ann).Saved.Params.Height < 35, true)
	}, func(c *server.Config) { c.Play.SendDelay, c.Play.SaveDelay = time.Second, 3*time.Second })
}

func TestNowWearingChangesOnlyWearablesAndQueuesASaveButNoSend(t *testing.T) {
	serve(t, dressing("jacket", "tunic", "hair-long", "sword"), func(r *rig) {
		ann, bob := r.join("Ann"), r.join("Bob")
		r.wait(200)
		before := r.appearanceOf(ann).Live
		r.do(ann.Wear(items(ann, "tunic", "jacket", "shirt", "hair-long")...))
		now := r.appearanceOf(ann).Live
		equal(r, "clothes", clothes(ann), "tunic shirt jacket")
		equal(r, "body parts", len(now.Wearables), 7)
		equal(r, "hair", now.Wearables[appearance.TypeHair].Asset, "hair-long")
		equal(r, "bakes and sliders are as they were", now.Bakes == before.Bakes && now.Params == before.Params, true)
		equal(r, "a save and no send", [2]bool{now.SaveAt != 0, now.SendAt != 0}, [2]bool{true, false})
		equal(r, "worn rows, committed with the action", r.sql(`SELECT count(*) FROM instances WHERE point = 'layer' AND record IN ('jacket', 'tunic')`), 2)

		for why, nums := range map[string][]ref.Num{
			"do not have":        {item(ann, "shirt"), item(bob, "jacket")},
			"not something":      items(ann, "sword"),
			"one of each body p": items(ann, "hair-long", "hair-short"),
		} {
			r.says(r.outcome(ann.Wear(nums...)), why)
		}
		r.says(r.outcome(ann.Move(item(ann, "hair-long"), 0, 0)), "body part")
		equal(r, "clothes after refusals", clothes(ann), "tunic shirt jacket")

		serial := ann.Wearables()
		r.do(ann.RequestWearables())
		equal(r, "answered afresh", ann.Wearables() != serial && ann.Wearables().Serial >= serial.Serial, true)
	})
}

func TestAtMostFiveLayersOfAType(t *testing.T) {
	serve(t, dressing("socks", "socks", "socks", "socks", "socks", "socks"), func(r *rig) {
		ann := r.join("Ann")
		var socks []ref.Num
		for _, i := range ann.Inventory() {
			if i.Record == "socks" {
				socks = append(socks, ref.Num(i.Ref))
			}
		}
		r.says(r.outcome(ann.Wear(socks...)), "5 of each")
		slices.Reverse(socks)
		r.do(ann.Wear(socks[:5]...))
		r.restart()
		r.until("she is back", func() bool { return ann.Status().Logins == 2 && ann.Wearables() != nil })
		equal(r, "the innermost", ref.Num(ann.Wearables().Worn[4].Item), socks[0])
	})
}

// tapped passes every frame that a client reads to a function.
type tapped struct {
	transport.Conn
	see func(*protocol.Frame)
}

func (t tapped) Read() ([]byte, error) {
	message, err := t.Conn.Read()
	if frame := new(protocol.Frame); err == nil && frame.UnmarshalVT(message) == nil {
		t.see(frame)
	}
	return message, err
}

func TestAMissingBakeIsRequestedAtMostOnceInThirtySeconds(t *testing.T) {
	serve(t, dressing(), func(r *rig) {
		requests := make(chan *protocol.Rebake, 100)
		ann := r.joinWith(client.Config{Name: "Ann", Dial: func(context.Context) (transport.Conn, error) {
			return tapped{r.dial(local), func(f *protocol.Frame) {
				for _, note := range f.Notes {
					if note.GetRebake() != nil {
						requests <- note.GetRebake()
					}
				}
			}}, nil
		}})
		r.wait(tick.In(time.Minute))
		equal(r, "requests at her first login", len(requests), 5)
		library, bakes := r.library(), r.freshBakes(ann)
		r.do(offer(ann, library, bakes))
		equal(r, "requests after hits", len(requests), 5)

		bakes[appearance.Upper] = []byte("one that the server does not have")
		for _, step := range []struct {
			after    time.Duration
			requests int
		}{{0, 6}, {20 * time.Second, 6}, {9 * time.Second, 6}, {time.Second, 7}} {
			r.wait(tick.In(step.after))
			r.do(offer(ann, library, bakes))
			equal(r, "requests", len(requests), step.requests)
		}
	})
}

func TestANewShirtRebakesOneSlotAndGoesToTheBakeStore(t *testing.T) {
	serve(t, dressing("shirt-striped"), func(r *rig) {
		ann, bob := r.joinBaking("Ann"), r.joinBaking("Bob")
		equal(r, "bakes of the first and of an equal outfit", [2]int{ann.Status().Bakes, bob.Status().Bakes}, [2]int{5, 0})
		equal(r, "each was fetched once", bob.Status().BlobsFetched, 5)
		equal(r, "stored", r.sql(`SELECT count(*) FROM blobs`), 5)
		r.do(ann.Wear(items(ann, "shirt-striped", "pants", "shoes")...))
		equal(r, "bakes", ann.Status().Bakes, 6)
		equal(r, "stored before the save", r.sql(`SELECT count(*) FROM blobs`), 6)

		r.wait(120)
		ann.Close()
		bob.Close()
		r.restart()
		ann = r.joinBaking("Ann")
		equal(r, "bakes at a login with a warm store", ann.Status().Bakes, 0)
		equal(r, "look", shows(ann, avatar(ann), r.freshBakes(ann)), true)
		r.ok(r.server().Do(func(w *world.World) {
			if _, baked := w.Blobs().Alias(r.library().CacheIDs(ann.Wearables().Outfit())[appearance.Head]); baked {
				r.Error("the server baked")
			}
		}))

		// Bob still wears the first shirt, so only once he has changed is it unused.
		bob = r.joinBaking("Bob")
		r.do(bob.Wear(items(bob, "shirt-striped", "pants", "shoes")...))
		r.wait(tick.In(11 * time.Minute))
		r.do(ann.Move(item(ann, "shirt"), 0, 0))
		equal(r, "stored after collecting", r.sql(`SELECT count(*) FROM blobs`), 5)
	})
}

func TestALostBakeStoreStartsARebakeCycle(t *testing.T) {
	serve(t, dressing(), func(r *rig) {
		r.joinBaking("Ann").Close()
		r.ok(r.server().Close())
		r.sql(`DELETE FROM blobs RETURNING 1`)
		r.start()
		ann := r.joinWith(client.Config{Name: "Ann", Wardrobe: r.library()})
		r.wait(2)
		equal(r, "a save is queued", r.appearanceOf(ann).Live.SaveAt != 0, true)
		r.wait(50)
		equal(r, "look", shows(ann, avatar(ann), r.freshBakes(ann)), true)
		equal(r, "stored", r.sql(`SELECT count(*) FROM blobs`), 5)
	})
}

func TestTheServerBakesForAClientThatDoesNot(t *testing.T) {
	serve(t, dressing("skirt", "armband"), func(r *rig) {
		ann, bob := r.join("Ann"), r.joinBaking("Bob")
		r.do(ann.Wear(items(ann, "skirt", "armband")...))
		bakes := r.freshBakes(ann)
		r.until("Bob sees it", func() bool { return shows(bob, avatar(ann), bakes) })
		equal(r, "optional slots", bakes[appearance.Skirt] != nil && bakes[appearance.LeftArm] != nil, true)

		partial := bakes
		partial[appearance.Skirt], partial[appearance.LeftArm] = nil, nil
		r.do(offer(ann, r.library(), partial))
		partial[appearance.Skirt] = bakes[appearance.Skirt]
		r.until("only the extra slot is cleared", func() bool { return shows(bob, avatar(ann), partial) })
	})
}

func TestNobodyStaysAPlaceholderAfterLoggingIn(t *testing.T) {
	serve(t, dressing("jacket"), func(r *rig) {
		bob, dice := r.joinBaking("Bob"), rand.New(rand.NewPCG(5, 6))
		for login := range 20 {
			// The lag shuffles the client's answers against the server's own deadlines.
			lag := time.Duration(dice.IntN(300)) * time.Millisecond
			ann := r.joinWith(client.Config{Name: "Ann", Wardrobe: r.library(), Dial: r.lagging(lag, lag)})
			bakes := r.freshBakes(ann)
			r.within("the bake", r.ticksUntil("both have it", func() bool {
				return shows(bob, avatar(ann), bakes) && shows(ann, avatar(ann), bakes)
			}), 0, 50)
			layers := items(ann, "shirt", "pants", "shoes", "jacket")
			dice.Shuffle(len(layers), func(i, j int) { layers[i], layers[j] = layers[j], layers[i] })
			r.ok(r.outcome(ann.Wear(layers...)))
			r.ok(r.outcome(ann.Dye(layers[0], appearance.Colour(login*99991))))
			ann.Close()
			r.wait(tick.Tick(20 + dice.IntN(20)))
		}
	})
}

func TestSwitchingOutfitsEndsOnAFreshBakeForWearerAndWatcher(t *testing.T) {
	serve(t, dressing("tunic", "boots", "cape", "straw-hat"), func(r *rig) {
		ann, bob := r.joinBaking("Ann"), r.joinBaking("Bob")
		r.do(ann.NamedOutfit(protocol.NamedOutfit_VERB_KEEP, "A"))
		r.do(ann.Wear(items(ann, "tunic", "boots", "cape")...))
		r.do(ann.Attach(item(ann, "straw-hat"), "", false))
		r.do(ann.NamedOutfit(protocol.NamedOutfit_VERB_KEEP, "B"))
		b := r.freshBakes(ann)
		r.do(ann.NamedOutfit(protocol.NamedOutfit_VERB_WEAR, "A"))
		r.teleport(ann, west)
		equal(r, "attachments in A", len(ann.OwnGuise().Attached), 0)
		for i, name := range []string{"B", "A", "B", "A", "b"} {
			ann.NamedOutfit(protocol.NamedOutfit_VERB_WEAR, name)
			r.wait(tick.Tick(i))
		}
		r.wait(60)
		equal(r, "wearer and watcher", [2]bool{shows(ann, avatar(ann), b), shows(bob, avatar(ann), b)}, [2]bool{true, true})
		equal(r, "her own view", ann.OwnGuise().Body.Key, bob.GuiseOf(avatar(ann)).Body.Key)
		equal(r, "attachments in B", len(bob.GuiseOf(avatar(ann)).Attached), 1)

		r.do(ann.NamedOutfit(protocol.NamedOutfit_VERB_FORGET, "A"))
		r.says(r.outcome(ann.NamedOutfit(protocol.NamedOutfit_VERB_WEAR, "A")), "no outfit")
		equal(r, "outfits", strings.Join(ann.Wearables().Outfits, ","), "B")
	})
}

func TestPendingSendsAndSavesSurviveCrossingLogoutAndShutdown(t *testing.T) {
	serve(t, dressing(), func(r *rig) {
		ann, bob := r.joinBaking("Ann"), r.joinBaking("Bob")
		r.teleport(ann, east)
		ann.SetParams(appearance.Params{Build: 1})
		ann.Steer(heading(-1, 0, motion.WalkSpeed))
		r.within("the send", r.ticksUntil("Bob sees it", func() bool { return bob.GuiseOf(avatar(ann)).Params.Build == 1 }), 40, 54)
		r.wait(65)
		equal(r, "saved over the border", r.appearanceOf(ann).Saved.Params.Build, 1)
		serial := r.appearanceOf(ann).Live.Serial

		r.do(ann.SetParams(appearance.Params{Build: 2}))
		ann.Close()
		r.wait(3)
		ann = r.joinWith(client.Config{Name: "Ann", Wardrobe: r.library()})
		equal(r, "after a logout", ann.Params().Build, 2)
		equal(r, "the serial only rises", ann.Wearables().Serial > serial, true)
		r.do(ann.SetParams(appearance.Params{Build: 3}))
		r.restart()
		r.until("she is back", func() bool { return ann.Status().Logins == 2 && ann.Wearables() != nil })
		equal(r, "after a shutdown", ann.Params().Build, 3)
	})
}

func TestAWornItemThatIsGivenAwayComesOffAndKeepsItsDye(t *testing.T) {
	serve(t, dressing("uniform"), func(r *rig) {
		ann, bob := r.joinBaking("Ann"), r.joinBaking("Bob")
		r.teleport(ann, east)
		r.teleport(bob, west)
		shirt := item(ann, "shirt")
		r.do(ann.Dye(shirt, 0x123456))
		r.says(r.outcome(ann.Dye(item(ann, "uniform"), 0)), "cannot be altered")
		r.says(r.outcome(ann.Dye(item(bob, "shirt"), 0)), "do not have")
		r.do(ann.Move(shirt, 0, avatar(bob)))
		r.do(ann.Move(item(ann, "shoes"), 0, 0))
		equal(r, "clothes", [2]string{clothes(ann), clothes(bob)}, [2]string{"pants", "shirt pants shoes"})
		r.until("Bob sees it", func() bool { return shows(bob, avatar(ann), r.freshBakes(ann)) })
		r.do(bob.Wear(shirt))
		equal(r, "tint", bob.Wearables().Worn[4].Tint, 0x123456)
	})
}

func picture(side int) *bytes.Buffer {
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range img.Pix {
		img.Pix[i] = byte(i*37) | byte(i%4/3*255)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, img)
	return &file
}

func TestTexturesAreOffUnlessTheOperatorAllowsThem(t *testing.T) {
	serve(t, dressing(), func(r *rig) {
		ann := r.joinBaking("Ann")
		r.says(r.outcome(ann.Retexture(item(ann, "shirt"), picture(16))), "--textures")
	})
}

func TestATextureIsSeenByOthersAndLasts(t *testing.T) {
	serve(t, dressing(), func(r *rig) {
		ann, bob := r.joinBaking("Ann"), r.joinBaking("Bob")
		plain, shirt := ann.OwnGuise().Body.Key, item(ann, "shirt")
		for why, file := range map[string]*bytes.Buffer{"PNG": bytes.NewBufferString("not a picture"), "1024": picture(1025), "8": picture(2)} {
			r.says(r.outcome(ann.Retexture(shirt, file)), why)
		}
		garbage := &protocol.Retexture{Item: uint64(shirt), Data: []byte("garbage")}
		r.says(r.outcome(ann.Act(&protocol.Action{Kind: &protocol.Action_Retexture{Retexture: garbage}})), "texture")
		equal(r, "after refusals", ann.OwnGuise().Body.Key, plain)

		r.do(ann.Retexture(shirt, picture(16)))
		textured := ann.OwnGuise().Body.Key
		equal(r, "it differs", textured != plain, true)
		r.until("Bob sees it", func() bool { return bob.GuiseOf(avatar(ann)).Body.Key == textured })
		ann.Close()
		r.wait(tick.In(25 * time.Minute))
		r.do(bob.Move(item(bob, "shoes"), 0, 0)) // Collects what is unused.
		r.restart()
		ann = r.joinBaking("Ann")
		equal(r, "after a restart", ann.OwnGuise().Body.Key, textured)
		r.do(ann.Retexture(shirt, nil))
		equal(r, "taken away", ann.OwnGuise().Body.Key, plain)
	}, withTextures)
}

func TestAnUploadIsCheckedAndCanChangeNobodysLook(t *testing.T) {
	serve(t, dressing(), func(r *rig) {
		mal, ann, bob := r.join("Mal"), r.join("Ann"), r.joinBaking("Bob")
		library, plain := r.library(), r.freshBakes(mal)
		outfit := mal.Wearables().Outfit()
		outfit.Layers[4].Tint = 0xff00ff
		pink := plain
		pink[appearance.Upper], _ = library.Bake(outfit, appearance.Upper, nil)

		r.says(r.outcome(upload(mal, library, appearance.Upper, plain[appearance.Lower])), "outline")
		r.says(r.outcome(upload(mal, library, appearance.Upper, pink[appearance.Upper][:99])), "bake")
		r.says(r.outcome(upload(mal, library, appearance.Aux3, plain[0])), "outfit")
		r.says(r.outcome(upload(mal, library, appearance.Upper, pink[appearance.Upper])), "not the bake of this outfit")
		r.do(upload(mal, library, appearance.Upper, plain[appearance.Upper]))

		// Knowing the hash of another's bake does not bring it either.
		r.do(ann.Dye(item(ann, "shirt"), 0xff00ff))
		r.until("she is pink", func() bool { return shows(bob, avatar(ann), pink) })
		r.do(offer(mal, library, pink))
		r.wait(100)
		equal(r, "he is not", shows(bob, avatar(mal), plain), true)
	}, withTextures)
}

func TestAnNPCIsSentAtOnceAndSavesNothing(t *testing.T) {
	terrain := dressing()
	terrain.Outside = []assets.Spawn{spawn("villager", 1, at(20, 20))}
	terrain.Files = map[string]string{"records/villager.toml": `outfit = ["shape", "skin", "hair-bun", "eyes", "skirt", "top-hat"]`}
	serve(t, terrain, func(r *rig) {
		ann := r.joinWith(client.Config{Name: "Ann", Wardrobe: r.library()})
		whole := func(c *client.Client) func() bool {
			return func() bool {
				g := r.seen(c, "villager").Guise
				return g != nil && g.Body != nil && g.Body.Bakes[appearance.Skirt] != nil && len(g.Attached) == 1
			}
		}
		r.within("its look", r.ticksUntil("it is dressed", whole(ann)), 0, 6)
		// Its bakes are only in memory, and come back if they are dropped from there.
		r.ok(r.server().Do(func(w *world.World) { w.Blobs().SetLimit(0) }))
		r.until("a newcomer sees it", whole(r.joinWith(client.Config{Name: "Bob", Wardrobe: r.library()})))
		r.restart()
		equal(r, "rows", r.sql(`SELECT count(*) FROM instances WHERE record IN ('villager', 'top-hat')`), 0)
	})
}

func TestAMannequinCopiesWhatItMayAndKeepsItForGood(t *testing.T) {
	terrain := dressing("tunic", "uniform", "top-hat")
	terrain.Outside = []assets.Spawn{spawn("mannequin", 1, at(-0.5, 5.5))}
	serve(t, terrain, func(r *rig) {
		ann := r.joinBaking("Ann")
		r.teleport(ann, east)
		r.do(ann.Wear(item(ann, "tunic")))
		want := r.freshBakes(ann)
		r.do(ann.Wear(items(ann, "tunic", "uniform")...))
		r.do(ann.Attach(item(ann, "top-hat"), "", false))
		mannequin := r.seen(ann, "mannequin").Ref
		r.do(ann.Use(mannequin))
		equal(r, "at once, and without the uniform", shows(ann, mannequin, want), true)

		r.do(ann.SetParams(appearance.Params{Skin: 255}))
		r.wait(tick.In(25 * time.Minute))
		r.do(ann.Wear()) // Collects what is unused.
		ann.Close()
		r.restart()
		bob := r.joinBaking("Bob")
		equal(r, "after a restart", shows(bob, mannequin, want), true)
		equal(r, "its hat", bob.GuiseOf(mannequin).Attached[0].Record, "top-hat")
		equal(r, "real hats", len(r.saved(store.Query{Record: "top-hat"})), 2)
	})
}

func TestAVisitorLooksAndChatsButLeavesNoTrace(t *testing.T) {
	terrain := dressing("gem")
	terrain.Outside = []assets.Spawn{spawn("sword", 1, at(17, 16)), spawn("bush", 1, at(17, 17)), spawn("hen", 1, at(16, 16))}
	serve(t, terrain, func(r *rig) {
		r.turnedAway(client.Config{Name: "Ann", Guest: true}, "--guests")
		r.config.Guests = true
		r.restart()
		ann := r.joinWith(client.Config{Name: "Ann", Guest: true, Wardrobe: r.library()})
		r.says(r.outcome(ann.Rename(r.seen(ann, "hen").Ref, "Pip")), "visitor")
		owner := r.joinBaking("Ann")
		equal(r, "name", r.seen(owner, "player").Name, "Ann (guest)")
		r.do(ann.Say("hello", false))
		r.do(ann.Wear(item(ann, "pants")))
		r.until("she is seen", func() bool { return shows(owner, avatar(ann), r.freshBakes(ann)) })
		for _, pending := range []client.Pending{
			ann.Take(r.seen(ann, "sword").Ref), ann.Attach(r.seen(ann, "sword").Ref, "", false), ann.Use(r.seen(ann, "bush").Ref),
			ann.Move(item(ann, "shirt"), 0, 0), ann.Move(item(ann, "shirt"), 0, avatar(owner)),
			owner.Move(item(owner, "gem"), 0, avatar(ann)), ann.NewCode(),
		} {
			r.says(r.outcome(pending), "visitor")
		}
		r.teleport(ann, west)
		ann.Steer(heading(1, 0, motion.WalkSpeed))
		r.wait(120)
		ann.Close()
		r.restart()
		equal(r, "rows", len(r.saved(store.Query{})), len(r.saved(store.Query{Owner: "ann"}))+1)
		equal(r, "blobs", r.sql(`SELECT count(*) FROM blobs`), 5)
	})
}
