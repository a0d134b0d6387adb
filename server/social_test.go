package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

func heard(c *client.Client) string {
	var lines []string
	for _, line := range c.Chat() {
		lines = append(lines, line.From+": "+line.Text)
	}
	return strings.Join(lines, "|")
}

func TestChatIsHeardNearOrEverywhere(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann, bob, cy := r.joinAt("Ann", east), r.joinAt("Bob", west), r.joinAt("Cy", at(30, 5))
		di := r.joinAt("Di", grid.Spot{Space: testworld.Room(), Pos: east.Pos})
		r.do(ann.Say("psst\n\u202e<b>", false))
		r.do(ann.Say("hello", true))
		equal(r, "speaker", heard(ann), "Ann: psst <b>|Ann: hello")
		equal(r, "over the border", heard(bob), heard(ann))
		equal(r, "too far", heard(cy), "Ann: hello")
		equal(r, "indoors", heard(di), "Ann: hello")
		equal(r, "online", fmt.Sprint(slices.Sorted(slices.Values(r.do(di.Who()).Names))), "[Ann Bob Cy Di]")

		r.says(r.outcome(bob.Say(strings.Repeat("a", protocol.MaxChat+1), false)), "280")
		for range 15 {
			cy.Say("spam", true)
		}
		r.says(r.outcome(cy.Say("spam", true)), "not so fast")
		r.wait(2)
		equal(r, "spam heard", strings.Count(heard(di), "spam"), 5)
	})
}

func TestReportsShowAPlayerTheirSurroundingsAndAnOperatorEverything(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann := r.joinAt("Ann", at(5000, 5000))
		operator := r.joinWith(client.Config{Name: "Op", Dial: r.server().DialSolo})
		r.do(ann.Observe(true))
		r.do(operator.Observe(true))
		ann.Steer(heading(1, 0, motion.FlySpeed))
		r.wait(60)

		states := map[string]bool{}
		for _, cell := range ann.Report().Cells {
			equal(r, "near her", cell.X > 100, true)
			states[fmt.Sprint(cell.State, " ", cell.Reason)] = true
		}
		for _, want := range []string{"ACTIVE needed", "ACTIVE prefetch", "IDLE nobody needs it", "UNLOADED idle life over"} {
			equal(r, want, states["CELL_STATE_"+want], true)
		}
		equal(r, "viewers", [2]int{len(ann.Report().Viewers), len(operator.Report().Viewers)}, [2]int{1, 2})
		equal(r, "events", len(ann.Report().Events) > 0, true)

		r.says(r.outcome(operator.SetBudget(1000)), "too small")
		r.do(operator.SetBudget(8 << 20))
		equal(r, "budget", ann.Report().BudgetBytes, 8<<20)
	})
}

func TestSearchBoxFindsLoadedAndUnloadedThings(t *testing.T) {
	terrain := testworld.Terrain{
		Outside: []assets.Spawn{spawn("gem", 2, at(20, 20)), spawn("gem", 3, at(400, 20))},
		Kit:     []assets.Spawn{spawn("gem", 1, east)},
	}
	serve(t, terrain, func(r *rig) {
		r.joinAt("Mary Ann", at(9000, 0)).Close()
		operator := r.joinWith(client.Config{Name: "Op", Dial: r.server().DialSolo})
		for text, want := range map[string]string{
			"Gem":                                   "[1 1 2]",
			"gem near:500":                          "[1 2 3]",
			"near:500 gem":                          "[1 2 3]",
			"owner: mary ann":                       "[1]",
			"ref:" + item(operator, "gem").String(): "[1]",
			"'; DROP TABLE instances; --":           "[]",
		} {
			var counts []uint32
			for _, m := range r.do(operator.Search(text)).Matches {
				counts = append(counts, m.Count)
			}
			slices.Sort(counts)
			equal(r, text, fmt.Sprint(counts), want)
		}
		for text, why := range map[string]string{"": "such as", "colour:red": "such as", "near:x": "whole number", "near:99999": "smaller"} {
			r.says(r.outcome(operator.Search(text)), why)
		}
	})
}
