package ui

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

const (
	gainLife = 4 * time.Second
	maxGains = 5
	// slideTime is how long a notice takes to come in, and countTime the purse to count up.
	slideTime = 200 * time.Millisecond
	countTime = 900 * time.Millisecond
)

// gains shows the purse, and what comes into the inventory, whether taken or given.
type gains struct {
	// login is the one that items and totals are from.
	login  int
	items  []*protocol.Item
	totals map[string]int
	recent []gain
	purse  purse
}

// gain is how many of a record have come in lately, first and last at some times.
type gain struct {
	record      *assets.Record
	count       int
	first, last time.Duration
}

// purse counts from one sum to another.
type purse struct {
	// currency is nil until the player has had any.
	currency *assets.Record
	from, to int
	since    time.Duration
}

func (p purse) shown(now time.Duration) int {
	return p.from + int(math.Round(float64(p.to-p.from)*eased(now-p.since, countTime)))
}

// eased goes from 0 to 1 over span, and slows as it gets there.
func eased(age, span time.Duration) float64 {
	left := 1 - min(max(float64(age)/float64(span), 0), 1)
	return 1 - left*left*left
}

// notice counts by record, since a gift can join a stack and a split gains nothing.
func (g *gains) notice(login int, items []*protocol.Item, record func(string) *assets.Record, now time.Duration) {
	g.recent = slices.DeleteFunc(g.recent, func(got gain) bool { return now-got.last >= gainLife })
	if login == g.login && slices.Equal(items, g.items) {
		return
	}
	before, first := g.totals, login != g.login
	g.login, g.items, g.totals = login, items, map[string]int{}
	for _, item := range items {
		g.totals[item.Record] += max(int(item.Count), 1)
	}
	for _, id := range slices.Sorted(maps.Keys(g.totals)) {
		r := record(id)
		if r.Currency && g.purse.currency == nil {
			g.purse.currency = r
		}
		if more := g.totals[id] - before[id]; more > 0 && !first {
			g.add(r, more, now)
		}
	}
	if p := &g.purse; p.currency != nil && p.to != g.totals[p.currency.ID] {
		if p.from, p.to, p.since = p.shown(now), g.totals[p.currency.ID], now; first {
			p.from = p.to
		}
	}
}

func (g *gains) add(r *assets.Record, count int, now time.Duration) {
	if at := slices.IndexFunc(g.recent, func(got gain) bool { return got.record.ID == r.ID }); at >= 0 {
		g.recent[at].count, g.recent[at].last = g.recent[at].count+count, now
		return
	}
	g.recent = append(g.recent[max(len(g.recent)+1-maxGains, 0):], gain{r, count, now, now})
}

// show uses the top left corner of free, and returns the place of the purse.
func (g *gains) show(s *kit.Screen, free image.Rectangle, icon func(string) *ebiten.Image) (taken image.Rectangle) {
	const height = 40
	now := s.Input.Now
	if g.purse.currency != nil {
		taken = kit.CutLeft(new(kit.CutTop(&free, height)), max(s.Width(strconv.Itoa(g.purse.to), kit.Heading), 30)+height+kit.Pad)
		p, sum, colour := s.Label("purse", taken), g.purse.shown(now), kit.Gold
		if sum < g.purse.to {
			colour = kit.Green
		} else if sum > g.purse.to {
			colour = kit.Red
		}
		area := p.Area()
		p.Frame(area)
		p.Icon(kit.Centred(kit.CutLeft(&area, height), 32, 32), icon(g.purse.currency.Sprite))
		kit.CutRight(&area, kit.Pad)
		p.TextRight(area, strconv.Itoa(sum), kit.Heading, colour)
	}
	for _, got := range g.recent {
		kit.CutTop(&free, 4)
		more := fmt.Sprintf("+%d ", got.count)
		width := height + s.Width(more+got.record.Name, kit.Strong) + kit.Pad
		arrived := eased(now-got.first, slideTime)
		place := kit.CutLeft(new(kit.CutTop(&free, height-4)), width).Sub(image.Pt(int(float64(width)*(1-arrived)), 0))
		p := s.Label("gain "+got.record.ID, place)
		p.Opacity = min(arrived, fading(gainLife-(now-got.last)))
		area := p.Area()
		p.Round(area, 6, kit.Shade)
		p.Icon(kit.Centred(kit.CutLeft(&area, height), 32, 32), icon(got.record.Sprite))
		p.Text(kit.CutLeft(&area, s.Width(more, kit.Strong)), more, kit.Strong, kit.Green)
		p.Text(area, got.record.Name, kit.Strong, kit.Ink)
	}
	return taken
}
