package server_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/internal/bots"
)

func TestTravelBotsFindFaultsOnlyWhereThereAreSome(t *testing.T) {
	const counting = `function on.use(player) state.n = (state.n or 0) + 1 tell(player, "Count: " .. state.n) end `
	for name, metronome := range map[string]string{
		"sound":          "",
		"goes back":      counting + `function on.crossing() state.n = state.n and state.n - 1 end`,
		"loses itself":   counting + `function on.crossing() delete(self) end`,
		"doubles itself": counting + `function on.crossing() give(wearer(), "metronome") end`,
	} {
		t.Run(name, func(t *testing.T) {
			terrain := demoWith()
			terrain.Outside = []assets.Spawn{spawn("trunk", 1, besideStart)}
			if metronome != "" {
				terrain.Files["scripts/metronome.lua"] = metronome
			}
			serve(t, terrain, func(r *rig) {
				summary, err := bots.Run(r.Context(), bots.Config{
					Dial: r.from(local), Content: r.config.Content, Count: 2, Pattern: "travel", Duration: 30 * time.Second,
					Prefix: "Bot", Log: slog.New(slog.DiscardHandler),
				})
				r.ok(err)
				equal(r, "crossed and logged in again", summary.Crossings > 50 && summary.Reconnects > 0, true)
				equal(r, "found faults", summary.AttachmentFaults > 0, metronome != "")
			})
		})
	}
}
