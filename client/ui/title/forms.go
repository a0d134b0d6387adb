package title

import (
	"image"

	"github.com/farfield-engine/farfield/client/places"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol/transport"
)

const (
	formWidth = 460
	// maxAddress has room for a host's longest name, a fingerprint and an invitation.
	maxAddress = 512
)

// form is a page of text boxes.
type form struct {
	id, heading, advice string
	boxes               int
	// problem is why it could not be sent.
	problem error
}

// show calls ask to lay out the boxes, and send when the player is done with them.
func (f *form) show(s *kit.Screen, ask func(*kit.Panel, *image.Rectangle) (entered bool), send func() error) (left bool) {
	lines, colour := s.Paragraph(f.advice, formWidth), kit.Muted
	if f.problem != nil {
		lines, colour = s.Paragraph(kit.Sentence(f.problem.Error()), formWidth), kit.Red
	}
	p, area := s.Page(f.id, f.heading, formWidth, f.boxes*kit.AskHeight+max(len(lines), 2)*kit.Line+kit.FooterHeight)
	entered := ask(p, &area)
	if len(s.Input.Chars) > 0 {
		f.problem = nil
	}
	p.Lines(&area, lines, colour)
	clicked := p.Footer(&area, "Back", "Next")
	if entered || clicked == "Next" {
		if f.problem = send(); f.problem != nil {
			p.Refuse()
		}
	}
	return clicked == "Back"
}

func (t *Screen) newWorld() page {
	name, seed := &kit.Field{Limit: places.MaxName}, &kit.Field{Prompt: "Leave it empty for a surprise", Limit: 64}
	name.Suggest(places.FreeName("New world", t.worlds))
	seed.SetText(t.Seed)
	f := form{id: "new world", heading: "A new world", boxes: 2, advice: "Any number or words will do: the same seed makes the same land."}
	ask := func(p *kit.Panel, area *image.Rectangle) bool {
		named, seeded := p.Ask(area, "Name", name), p.Ask(area, "Seed", seed)
		return named || seeded
	}
	send := func() error {
		clean, err := places.CleanName(name.Text())
		if err == nil {
			t.create(func(character string) (places.Place, error) {
				return t.Shelf.NewWorld(clean, places.ParseSeed(seed.Text()), character)
			})
		}
		return err
	}
	return func(s *kit.Screen) bool { return f.show(s, ask, send) }
}

func (t *Screen) newServer() page {
	address := &kit.Field{Prompt: "Type it, or paste it", Limit: maxAddress}
	f := form{id: "new server", heading: "Add a server", boxes: 1, advice: "Give the whole join address that the server printed when it started."}
	ask := func(p *kit.Panel, area *image.Rectangle) bool { return p.Ask(area, "Address", address) }
	send := func() error {
		parsed, err := transport.ParseAddress(address.Text())
		if err != nil {
			return err
		}
		place, err := t.Shelf.AddServer(parsed)
		if err == nil {
			t.list()
			t.play(place)
		}
		return err
	}
	return func(s *kit.Screen) bool { return f.show(s, ask, send) }
}

// play goes to a place, by way of making a character if it has none.
func (t *Screen) play(place places.Place) {
	if place.Character != "" {
		t.choose(place, nil)
		return
	}
	t.create(func(character string) (places.Place, error) {
		place.Character = character
		return place, nil
	})
}

// create has the player make a character, and then asks for the place to take it to.
func (t *Screen) create(placeFor func(character string) (places.Place, error)) {
	creator := t.Stage.NewCreator()
	t.open(func(s *kit.Screen) bool {
		made, left := creator.Show(s, true)
		if made == nil {
			return left
		}
		if place, err := placeFor(made.Name); err != nil {
			t.Explain("That did not work", err)
		} else {
			t.choose(place, made.Costume)
		}
		return false
	})
}
