package wardrobe

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

const (
	creatorWidth = 680
	creatorRow   = 29
	creatorRows  = 9
)

// Character is what a player has made.
type Character struct {
	Name string
	// Costume is nil for content that has no outfits.
	Costume *assets.Costume
}

// Creator is the page on which a player names a new character and chooses its look,
// from what the player's record offers. Only the goroutine that draws may use it.
type Creator struct {
	scene   *scene.Scene
	records *assets.Records
	// entries has the alternatives for each part of the outfit, and chosen an index of each.
	entries [][]string
	chosen  []int
	params  appearance.Params
	tints   map[appearance.Type]appearance.Colour

	name    kit.Field
	problem error
	preview preview
	first   int
}

// NewCreator starts from the usual look.
func NewCreator(art *scene.Scene, records *assets.Records) *Creator {
	c := &Creator{
		scene: art, records: records, params: appearance.DefaultParams(), tints: map[appearance.Type]appearance.Colour{},
		name: kit.Field{Prompt: "What will people call you?", Limit: protocol.MaxName},
	}
	c.preview.turntable.held = true
	if player, err := records.Get(assets.PlayerRecord); err == nil && art.Library() != nil {
		c.entries = player.Alternatives()
		c.chosen = make([]int, len(c.entries))
	}
	return c
}

func (c *Creator) costume() assets.Costume {
	costume := assets.Costume{Params: c.params, Tints: maps.Clone(c.tints)}
	for i, entry := range c.entries {
		if id := entry[c.chosen[i]]; id != "" {
			costume.Records = append(costume.Records, id)
		}
	}
	return costume
}

// Show adds the page to a frame. It returns the character once that is finished, or
// reports that the player has gone back, which only a page with canLeave offers.
func (c *Creator) Show(s *kit.Screen, canLeave bool) (made *Character, left bool) {
	const back, shuffle, begin = "Back", "Randomise", "Begin"
	width, height, labels := creatorWidth, kit.AskHeight+creatorRows*creatorRow+kit.FooterHeight, []string{back, shuffle, begin}
	if c.entries == nil {
		width, height, labels = 420, kit.AskHeight+kit.FooterHeight, []string{back, begin}
	}
	if !canLeave {
		labels[0] = ""
	}
	problem := ""
	if c.problem != nil {
		problem = kit.Sentence(c.problem.Error())
	}
	lines := s.Paragraph(problem, width)
	p, area := s.Page("character", "Your character", width, height+len(lines)*kit.Line)
	footer := kit.CutBottom(&area, kit.FooterHeight)
	p.Lines(new(kit.CutBottom(&area, len(lines)*kit.Line)), lines, kit.Red)
	var stage image.Rectangle
	if c.entries != nil {
		stage = kit.CutLeft(&area, area.Dx()*30/100)
		kit.CutLeft(&area, kit.PageMargin)
	}
	named := p.Ask(&area, "Name", &c.name)
	if len(s.Input.Chars) > 0 {
		c.problem = nil
	}
	if c.entries != nil {
		c.showRows(p, area)
		c.preview.show(p, stage, c.scene, c.preview.dress(c.scene, c.records, c.costume(), scene.Figure{}))
	}
	clicked := p.Footer(&footer, labels[0], labels[1:]...)
	if named {
		p.FocusLast()
	}
	switch clicked {
	case shuffle:
		c.randomise()
	case begin:
		return c.finish(p), false
	}
	return nil, clicked == back
}

func (c *Creator) finish(p *kit.Panel) *Character {
	var made Character
	if made.Name, _, c.problem = protocol.CleanName(c.name.Text()); c.problem != nil {
		p.Refuse()
		return nil
	}
	if c.entries != nil {
		made.Costume = new(c.costume())
	}
	return &made
}

func (c *Creator) showRows(p *kit.Panel, area image.Rectangle) {
	type row struct {
		label string
		show  func(image.Rectangle)
	}
	colour := func(label string, value *appearance.Colour, swatches []uint32) row {
		return row{label, func(r image.Rectangle) { *value = appearance.Colour(p.Swatches(r, uint32(*value), swatches)) }}
	}
	var rows, clothes []row
	for _, s := range sliders(p, &c.params) {
		rows = append(rows, row(s))
	}
	for i, entry := range c.entries {
		if len(entry) > 1 {
			label, names := c.describe(entry)
			rows = append(rows, row{label, func(r image.Rectangle) { c.chosen[i] = p.Choice(r, c.chosen[i], names...) }})
		}
		if worn := c.record(entry[c.chosen[i]]); worn.Dyeable() {
			clothes = append(clothes, row{worn.Name, func(r image.Rectangle) { c.showDyes(p, r, worn) }})
		}
	}
	rows = append(rows, colour("Hair colour", &c.params.Hair, hairColours), colour("Eyes", &c.params.Eyes, eyeColours))
	rows = append(rows, clothes...)
	var last int
	c.first, last = p.Scroll(&area, c.first, len(rows), creatorRow)
	for _, shown := range rows[c.first:last] {
		r := kit.CutTop(new(kit.CutTop(&area, creatorRow)), creatorRow-4)
		p.Text(kit.CutLeft(&r, 84), shown.label, kit.Strong, kit.Ink)
		shown.show(r)
	}
}

// showDyes leaves a garment in its own colour undyed.
func (c *Creator) showDyes(p *kit.Panel, r image.Rectangle, garment *assets.Record) {
	own := garment.Wearable.Layer()
	tint, dyed := c.tints[own.Type]
	if !dyed {
		tint = own.Tint
	}
	if c.tints[own.Type] = appearance.Colour(p.Swatches(r, uint32(tint), dyesFor(garment))); c.tints[own.Type] == own.Tint {
		delete(c.tints, own.Type)
	}
}

func (c *Creator) record(id string) *assets.Record {
	if r, err := c.records.Get(id); err == nil {
		return r
	}
	none := assets.Placeholder(id)
	none.Name = "None"
	return none
}

// describe names a part of the outfit, and each of its alternatives.
func (c *Creator) describe(entry []string) (label string, names []string) {
	for _, id := range slices.Backward(entry) {
		r := c.record(id)
		if names = append(names, r.Name); id != "" {
			label = kit.Capital(piece{Item: new(protocol.Item), record: r}.kind())
		}
	}
	slices.Reverse(names)
	return label, names
}

func (c *Creator) randomise() {
	pick := func(from []uint32) appearance.Colour { return appearance.Colour(from[rand.N(len(from))]) }
	// The sum of two draws keeps most people near the middle.
	middling := func() uint8 { return uint8(rand.N(128) + rand.N(129)) }
	c.params = appearance.Params{Height: middling(), Build: middling(), Skin: uint8(rand.N(256)), Hair: pick(hairColours), Eyes: pick(eyeColours)}
	clear(c.tints)
	for i, entry := range c.entries {
		c.chosen[i] = rand.N(len(entry))
		if worn := c.record(entry[c.chosen[i]]); worn.Dyeable() {
			c.tints[worn.Wearable.Type] = pick(dyesFor(worn))
		}
	}
}
