package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

func TestTheFirstParcelTeachesTheGame(t *testing.T) {
	playGame(t, []assets.Spawn{{Record: "letter"}}, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.advised(c, "Walk to Mira, the postmaster, with {walk}")
		r.talk(c, "postmaster", "Byford")
		r.advised(c, "hold {run}")
		equal(r, "goal", c.Objective().Goal.X, byford.Pos.X)
		equal(r, "letters", holds(c, "letter"), 0)
		r.hudBecomes(c, "Byford|496 m")
		r.has("label", r.reply(c, "parcel"), "From Mira, to Byford. Pay the bearer 55")
		r.says(r.outcome(c.Move(item(c, "parcel"), 0, 0)), "cannot be dropped")

		r.teleport(c, at(300, 16.5))
		r.advised(c, "{map}")
		r.wait(60 * tick.PerSecond)
		r.teleport(c, byford)
		r.advised(c, "This is Byford")
		r.hudBecomes(c, "Pell|1 m")
		r.talk(c, "postmaster")
		equal(r, "pay, and the welcome", holds(c, "coin"), 55+20)
		equal(r, "parcels", holds(c, "parcel"), 0)
		r.talk(c, "postmaster")
		equal(r, "coins after asking again", holds(c, "coin"), 75)

		r.teleport(c, ashby)
		r.advised(c, "Tailors")
		r.talk(c, "tailor", "Hats", "Straw hat")
		r.has("attachments", points(c), "straw-hat@head")
		r.advised(c, "Claim a plot")
		r.talk(c, "trader", "Furniture", "Oak chest")
		equal(r, "change", holds(c, "coin"), 75-10-20)
		r.teleport(c, at(40.5, 17.5))
		r.talk(c, "plot", "Claim")
		r.advised(c, "set out the chest")
		r.do(c.SetOut(item(c, "oak-chest"), 42, 17))
		r.advised(c, "1 of 3 deliveries")

		c.Close()
		r.restart()
		c = r.joinSeeing("Ada")
		r.advised(c, "1 of 3 deliveries")
		equal(r, "chest", r.seen(c, "oak-chest").Pos, at(42.5, 17.5).Pos)
		equal(r, "post", r.nearest(c, "plot").Name, "Ada's plot")
		equal(r, "compasses still on a timer", r.savedWith("compass", "timers"), 0)
	})
}

func TestWithoutTheLetterThereIsNoTutorialAndNothingIsSaved(t *testing.T) {
	playGame(t, nil, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.talk(c, "villager", "worth seeing")
		r.has("rumour", c.Choices().Question, "The Maw is a cave 100 m north")
		r.wait(10 * tick.PerSecond)
		equal(r, "objective", c.Objective(), nil)
		equal(r, "rows on the ground", r.sql("select count(*) from instances where record != 'player' and holder is null"), 0)
	})
}

func TestACourierRisesAndEarnsNoMoreBySignpostThanByRoad(t *testing.T) {
	playGame(t, nil, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.talk(c, "postmaster", "Byford")
		r.talk(c, "postmaster", "hand a parcel back", "Byford", "Byford")
		equal(r, "parcels", holds(c, "parcel"), 1)
		equal(r, "advice for one who had no letter", c.Objective().GetText(), "Deliver the parcel to Byford.")
		deliver := func(seconds tick.Tick, nexts ...string) {
			for _, next := range nexts {
				r.wait(seconds * tick.PerSecond)
				r.teleport(c, map[string]grid.Spot{"Ashby": byford, "Byford": ashby}[next])
				r.talk(c, "postmaster", next)
			}
		}
		deliver(0, "Ashby", "Byford", "Ashby")
		equal(r, "paid a little", holds(c, "coin") > 20 && holds(c, "coin") < 20+55/2, true)
		equal(r, "a gift for so little", holds(c, "courier-cap"), 0)
		deliver(30, "Byford", "Ashby")
		equal(r, "the gift of the second rank", holds(c, "courier-cap"), 1)
	})
}

func TestAVillagerSignsForAParcelEvenIfItsTokenIsLost(t *testing.T) {
	playGame(t, []assets.Spawn{{Record: "shredder"}}, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.talk(c, "postmaster", "Byford")
		r.talk(c, "villager")
		equal(r, "pay in the wrong village", holds(c, "coin"), 0)
		r.do(c.Attach(item(c, "parcel"), "", false))
		r.teleport(c, byford)
		r.talk(c, "villager")
		r.has("answer", c.Choices().Question, "you are wearing it")
		r.do(c.Detach(item(c, "parcel"), false))
		r.do(c.Use(item(c, "shredder")))
		equal(r, "parcels", holds(c, "parcel"), 0)
		r.talk(c, "villager")
		paid := holds(c, "coin")
		equal(r, "paid", paid > 20, true)
		r.talk(c, "postmaster")
		equal(r, "paid once", holds(c, "coin"), paid)
		r.advised(c, "1 of 3 deliveries")
	})
}

func TestVillagersHandOutParcelsNowAndThen(t *testing.T) {
	playGame(t, nil, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.talk(c, "postmaster", "Byford")
		r.teleport(c, byford)
		r.talk(c, "postmaster")
		r.talk(c, "villager", "Take a parcel to Ashby") // It is one of Wyn's days for it.
		equal(r, "parcels", holds(c, "parcel"), 1)
		r.has("label", r.reply(c, "parcel"), "From Wyn")
	})
}

func TestAFullPackIsRefusedPlainlyAndLosesNothing(t *testing.T) {
	kit := append(slices.Repeat([]assets.Spawn{{Record: "top-hat"}}, 46), assets.Spawn{Record: "gem"})
	playGame(t, kit, func(r *rig) {
		c := r.joinSeeing("Ada")
		refused := func(p client.Pending, want string) { equal(r, "refusal", fmt.Sprint(r.outcome(p)), want) }
		r.talk(c, "postmaster", "Byford")
		r.talk(c, "trader", "to sell")
		refused(c.Choose(0), "make room in your pack for the coins")
		refused(c.Use(r.nearest(c, "treasure-chest").Ref), "you leave it shut: there is no room in the inventory")
		r.teleport(c, byford)
		refused(c.Use(r.nearest(c, "postmaster").Ref), "make room in your pack for the pay")
		equal(r, "gems and parcels", holds(c, "gem")+holds(c, "parcel"), 2)
		r.do(c.Move(item(c, "top-hat"), 0, 0))
		r.talk(c, "postmaster")
		equal(r, "paid", holds(c, "coin") > 20, true)
	})
}

func TestTheCompassLeadsFromAFullVillageToAFreePlot(t *testing.T) {
	seed := int64(1)
	serve(t, testworld.Terrain{}, func(r *rig) {
		for i, post := range []grid.Spot{at(7.5, -8.5), at(25.5, -8.5), at(7.5, 40.5), at(25.5, 40.5)} {
			settler := r.joinAt(fmt.Sprint("Settler", i), post)
			r.talk(settler, "plot", "Claim")
			settler.Close()
		}
		c := r.joinSeeing("Ada")
		r.teleport(c, r.nearest(c, "postmaster").Spot)
		r.talk(c, "postmaster", "Take a parcel")
		r.talk(c, "postmaster", "free plot")
		r.advised(c, "Those plots are taken")
		goal := c.Objective().Goal
		r.teleport(c, at(goal.X, goal.Y))
		r.until("a plot on the compass", func() bool { return strings.HasPrefix(r.hudText(c), "Free plot") })
		r.teleport(c, r.nearest(c, "plot").Spot)
		r.talk(c, "plot", "Claim")
		r.advised(c, "Take the parcel")
		equal(r, "faults in "+r.log.String(), r.logged("a script"), 0)
	}, func(c *server.Config) { c.Content, c.Seed = demo.Content(), &seed })
}

func TestTradersBuyWhatIsGatheredAndChestsRefill(t *testing.T) {
	playGame(t, []assets.Spawn{{Record: "gem", Count: 2}, {Record: "acorn", Count: 7}, {Record: "marble", Count: 10}}, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.talk(c, "trader", "to sell", "Acorn")
		equal(r, "coins", holds(c, "coin"), 7)
		r.pick(c, "Sell all")
		equal(r, "coins", holds(c, "coin"), 67)
		equal(r, "marbles", holds(c, "marble"), 10)
		r.pick(c, "Something else", "Pets")
		r.says(r.outcome(c.Choose(0)), "not on offer")

		r.talk(c, "treasure-chest")
		looted := holds(c, "coin")
		equal(r, "found coins", looted > 67, true)
		r.has("a second look", r.reply(c, "treasure-chest"), "Empty")
		r.teleport(c, farSignpost)
		c.Close()
		r.wait(20 * 60 * tick.PerSecond)
		c = r.joinAt("Ada", ashby)
		r.talk(c, "treasure-chest")
		equal(r, "found more", holds(c, "coin") > looted, true)
	})
}

func TestEveryShelfCanBeShownAndNothingOnItCanBeSoldBack(t *testing.T) {
	playGame(t, []assets.Spawn{coins(9000)}, func(r *rig) {
		c := r.joinSeeing("Ada")
		bought := 0
		for _, shop := range []string{"tailor", "trader"} {
			r.talk(c, shop)
			for shelf := range len(options(c)) - 1 {
				r.talk(c, shop)
				r.do(c.Choose(shelf))
				for i, option := range c.Choices().Options {
					if before := holds(c, "coin"); option.Price > 0 && !option.Disabled {
						r.do(c.Choose(i))
						equal(r, "price of "+option.Record, before-holds(c, "coin"), int(option.Price))
						bought++
					}
				}
			}
		}
		equal(r, "bought plenty", bought > 30, true)
		r.talk(c, "trader", "to sell")
		equal(r, "what it would all fetch", c.Choices().Options[0].Price, 0)
	})
}

func TestDyeingUsesUpADye(t *testing.T) {
	playGame(t, []assets.Spawn{{Record: "dye-red", Count: 2}, {Record: "tunic"}}, func(r *rig) {
		const red = 0xc8403c
		c := r.joinSeeing("Ada")
		equal(r, "the client is told", c.Wearables().NeedsDye, true)
		r.says(r.outcome(c.Dye(item(c, "tunic"), 0x654321)), "no dye of that colour")
		r.do(c.Dye(item(c, "tunic"), red))
		r.do(c.Dye(item(c, "tunic"), red))
		equal(r, "dyes left", holds(c, "dye-red"), 1)
	}, strict)
}

func TestOutsideASandboxTheTrunkHasOnlyASample(t *testing.T) {
	terrain := demoWith()
	terrain.Outside = []assets.Spawn{spawn("trunk", 1, besideStart)}
	serve(t, terrain, func(r *rig) {
		c := r.joinSeeing("Ada")
		before := len(c.Inventory())
		r.reply(c, "trunk")
		r.reply(c, "trunk")
		equal(r, "things given", len(c.Inventory())-before, 1)
		equal(r, "dyes", holds(c, "dye-red"), 1)
	}, strict)
}

func TestSignpostsLeadToThoseReachedAndTheLastIsHome(t *testing.T) {
	playGame(t, nil, func(r *rig) {
		c := r.joinAt("Ada", at(900, 900))
		r.do(c.GoHome())
		equal(r, "home at first", r.truth(c), ashby)
		r.talk(c, "signpost")
		equal(r, "options", strings.Join(options(c), "|"), "Join a friend|Stay here.")
		beside := at(farSignpost.Pos.X+1, 16.5)
		r.teleport(c, beside)
		r.talk(c, "signpost")
		r.do(c.Visit(testworld.Room()))
		c.Close()
		r.restart()
		c = r.joinSeeing("Ada")
		r.do(c.GoHome())
		equal(r, "home", r.truth(c), beside)
		r.talk(c, "signpost", "Ashby")
		r.until("back in Ashby", func() bool { return r.truth(c) == ashby })
	})
}

func TestARiderCanGoHomeAndLeavesTheCart(t *testing.T) {
	terrain := demoWith()
	terrain.Outside = []assets.Spawn{spawn("cart", 1, at(61.5, 14.5))}
	serve(t, terrain, func(r *rig) {
		c := r.joinAt("Ada", at(61.5, 15.5))
		r.do(c.Sit(r.seen(c, "cart").Ref))
		r.do(c.GoHome())
		r.wait(tick.PerSecond)
		equal(r, "home", r.truth(c), ashby)
		equal(r, "seat", r.guiseSeen(c, avatar(c)).Seat, 0)
		r.teleport(c, at(61.5, 15.5))
		equal(r, "cart", r.seen(c, "cart").Spot, at(61.5, 14.5))
	})
}

func TestASignpostLeadsToAFriendOnlyIfTheyAccept(t *testing.T) {
	for name, spot := range map[string]grid.Spot{"in the region": at(200.5, 16.5), "far away": at(9000.5, 16.5), "indoors": {Space: testworld.Room(), Pos: at(4.5, 4.5).Pos}} {
		t.Run(name, func(t *testing.T) {
			playGame(t, nil, func(r *rig) {
				bo, ada := r.joinAt("Bo", spot), r.joinSeeing("Ada")
				r.talk(ada, "signpost", "friend", "Bo")
				r.has("question", bo.Choices().GetQuestion(), "Ada asks to join you")
				r.pick(bo, "Not now")
				equal(r, "answer", lastSpeech(ada), "Bo says not now.")
				r.talk(ada, "signpost", "friend", "Bo")
				equal(r, "asked again at once", bo.Choices(), nil)
				equal(r, "still at", r.truth(ada), ashby)
				r.wait(15 * tick.PerSecond)
				r.talk(ada, "signpost", "friend", "Bo")
				r.pick(bo, "Come along")
				r.until("together", func() bool { return r.truth(ada) == spot })
			})
		})
	}
}

func TestNobodyCanBePesteredFromASignpost(t *testing.T) {
	playGame(t, nil, func(r *rig) {
		bo, ada, asked := r.joinAt("Bo", at(60.5, 16.5)), r.joinSeeing("Ada"), 0
		for range 5 {
			if r.talk(ada, "signpost", "friend", "Bo"); bo.Choices() != nil {
				r.pick(bo, "Not now")
				asked++
			}
			r.wait(15 * tick.PerSecond)
		}
		equal(r, "times asked", asked, 3)
		r.has("answer", lastSpeech(ada), "often enough")
	})
}

func TestAPetKeepsToItsOwnersTrailWhereverTheyGo(t *testing.T) {
	playGame(t, []assets.Spawn{coins(100)}, func(r *rig) {
		ada := r.joinBaking("Ada")
		r.talk(ada, "trader", "Pets", "Dog")
		r.do(ada.Use(item(ada, "pet-dog")))
		r.do(ada.Reply("  Rex "))
		equal(r, "speaker", ada.Speeches()[0].Name+" "+fmt.Sprint(ada.Speeches()[0].Ref), "Rex "+fmt.Sprint(uint64(item(ada, "pet-dog"))))
		atHeel := func(watcher *client.Client) {
			r.Helper()
			var pets []client.Thing
			for range 20 {
				r.wait(1)
				pets = slices.DeleteFunc(watcher.Things(nil), func(t client.Thing) bool { return t.Leader != avatar(ada) })
			}
			equal(r, "pets", len(pets), 1)
			equal(r, "name", pets[0].Name, "Rex")
			apart := pets[0].Pos.DistanceTo(r.truth(ada).Pos)
			equal(r, "at heel", pets[0].Space == r.truth(ada).Space && apart > 0.5 && apart < 1.5, true)
		}
		r.teleport(ada, at(-3, 5.5))
		bo := r.joinBaking("Bo")
		r.teleport(bo, at(1, 9))
		atHeel(bo)
		r.walkFor(ada, 1, motion.WalkSpeed, 25)
		atHeel(bo)
		r.do(ada.Visit(testworld.Room()))
		atHeel(ada)
		ada.Close()
		r.restart()
		ada = r.joinBaking("Ada")
		atHeel(ada)
		r.says(r.outcome(ada.Detach(item(ada, "pet-dog"), true)), "cannot be dropped")
		equal(r, "saved dogs", len(r.saved(store.Query{Record: "pet-dog"})), 1)
	})
}

func TestASignpostCanListAsManyPlacesAsAreKept(t *testing.T) {
	terrain := demoWith("almanac")
	terrain.Outside = []assets.Spawn{named("signpost", "Here", besideStart)}
	addScript(&terrain, "almanac", "portable = true", `local signposts = require("signposts")
		function on.use(player)
			local known = signposts.of(player)
			for i = 1, 120 do known[i] = { "Thornborough Cross" .. i, -16000001 - i * 100, -16000001 } end
		end`)
	serve(t, terrain, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.reply(c, "almanac")
		r.talk(c, "signpost")
		equal(r, "options", len(options(c)), 1+119+1)
	})
}

func TestTheFirstDeliveryIsAShortRunEastInAnyWorld(t *testing.T) {
	for _, seed := range []int64{1, 77} {
		serve(t, testworld.Terrain{}, func(r *rig) {
			c := r.joinSeeing("Ada")
			start := r.truth(c)
			visit := func(record string, picks ...string) {
				r.Helper()
				r.teleport(c, r.nearest(c, record).Spot)
				r.talk(c, record, picks...)
			}
			r.advised(c, "the postmaster")
			visit("postmaster", "Take a parcel")
			goal := c.Objective().Goal
			r.teleport(c, start)
			r.walkFor(c, 1, motion.RunSpeed, tick.Tick((goal.X-start.Pos.X)/motion.RunSpeed*float64(tick.PerSecond)))
			r.advised(c, "This is")
			visit("postmaster")
			visit("tailor", "Hats", "Straw hat")
			visit("trader", "Furniture", "Oak chest")
			visit("plot", "Claim")
			x, y := grid.TileAt(r.truth(c).Pos)
			r.do(c.SetOut(item(c, "oak-chest"), x+2, y))
			r.advised(c, "1 of 3 deliveries")
			equal(r, "faults in "+r.log.String(), r.logged("a script"), 0)
		}, func(c *server.Config) { c.Content, c.Seed = demo.Content(), &seed })
	}
}
