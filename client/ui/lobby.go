package ui

import (
	"cmp"
	"image"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

const (
	lobbyWidth = 400
	// patience is how long a wait goes unremarked, so that a quick one does not flash.
	patience = 600 * time.Millisecond
)

// lobby gets a player into the world, and explains whenever they are not in it.
type lobby struct {
	config Config
	// client and supply are nil until a name is given.
	client     *client.Client
	supply     *supply
	name, code kit.Field
	// problem is why the form could not be sent.
	problem string
	// lastPlaying is when the present wait began.
	lastPlaying time.Duration
}

func newLobby(config Config) *lobby {
	l := &lobby{
		config: config,
		name:   kit.Field{Prompt: "Your name", Limit: protocol.MaxName},
		code:   kit.Field{Prompt: "Only to bring a character from another device", Limit: 64},
	}
	l.name.SetText(cmp.Or(config.Name, config.SuggestedName))
	return l
}

func (l *lobby) join(name, code string) error {
	name, _, err := protocol.CleanName(name)
	if err != nil {
		return err
	}
	l.leave()
	c, err := l.config.Join(client.Config{Name: name, Code: code, Guest: l.config.Guest})
	if err == nil {
		l.client, l.supply = c, newSupply(c, l.config)
	}
	return err
}

func (l *lobby) leave() {
	if l.client != nil {
		l.supply.stop()
		l.client.Close()
		l.client, l.supply = nil, nil
	}
}

func (l *lobby) status() client.Status {
	if l.client == nil {
		return client.Status{Phase: client.Ended}
	}
	return l.client.Status()
}

// delivery returns the server's content, or nil if it has yet to come.
func (l *lobby) delivery(status client.Status) *delivery {
	if l.supply == nil || status.Logins == 0 {
		return nil
	}
	return l.supply.of(status)
}

// show explains any wait. ready says that all the content in view is at hand.
func (l *lobby) show(s *kit.Screen, status client.Status, ready bool) {
	switch {
	case status.Phase == client.Playing && ready:
		l.code.SetText("") // It is spent.
		l.lastPlaying = s.Input.Now
	case status.Phase == client.Ended:
		l.lastPlaying = s.Input.Now
		l.showForm(s, status)
	case s.Input.Now-l.lastPlaying <= patience:
	case status.Phase == client.Playing:
		done, total := l.supply.fetcher.Progress()
		showProgress(s, done, total)
	default:
		showWait(s, status)
	}
}

// explainWait says what a client that has not ended is waiting for.
func explainWait(status client.Status) (title, detail string) {
	switch {
	case status.Phase == client.Arriving:
		return "Arriving", cmp.Or(kit.Sentence(status.Notice), "Waiting for the ground around you.")
	case status.Refused:
		return "Waiting to get in", kit.Sentence(status.Reason) + " The game keeps trying."
	case status.Logins > 0 && status.Reason != "":
		return "Connection lost", kit.Sentence(status.Reason) + " The game keeps trying, and what the server confirmed is safe."
	case status.Reason != "":
		return "Cannot reach the server", kit.Sentence(status.Reason) + " The game keeps trying."
	}
	return "Connecting", "Waiting for the server to answer."
}

func showWait(s *kit.Screen, status client.Status) {
	title, detail := explainWait(status)
	lines := paragraph(s, detail)
	p, area := s.Card("wait", kit.Centred(s.Bounds, lobbyWidth, 96+len(lines)*kit.Line))
	area = area.Inset(kit.Gap)
	p.TextCentre(kit.CutTop(&area, 34), title, kit.Heading, kit.Gold)
	for _, line := range lines {
		p.TextCentre(kit.CutTop(&area, kit.Line), line, kit.Body, kit.Ink)
	}
	middle := kit.Centred(kit.CutBottom(&area, 16), 0, 0).Min
	for i := range 3 {
		colour := kit.Hover
		if int(s.Input.Now/(300*time.Millisecond))%3 == i {
			colour = kit.Gold
		}
		p.Dot(middle.Add(image.Pt(14*(i-1), 0)), 4, colour)
	}
}

// paragraph wraps a message to the lobby's width, and bounds its height.
func paragraph(s *kit.Screen, text string) []string {
	lines := s.Wrap(text, kit.Body, lobbyWidth-2*(kit.Pad+kit.Gap))
	return lines[:min(len(lines), 10)]
}

// showForm asks for a name and a code, after giving the reason for any refusal.
func (l *lobby) showForm(s *kit.Screen, status client.Status) {
	title, button, colour := l.config.Content.Title, "Enter the world", kit.Red
	if l.client != nil {
		title, button = "Not let in", "Try again"
	}
	if status.Logins > 0 {
		title, button = "Disconnected", "Join again"
	}
	message := kit.Sentence(cmp.Or(l.problem, status.Reason))
	if message == "" {
		message, colour = "Choose the name that other players will see.", kit.Muted
	}
	lines := paragraph(s, message)
	const fieldHeight = kit.Line + kit.Control + 4 + kit.Gap
	height := 136 + len(lines)*kit.Line + fieldHeight
	// Only a character on a server can be brought from another device.
	coded := !l.config.Solo && !l.config.Guest
	if coded {
		height += fieldHeight
	}
	p, area := s.Card("form", kit.Centred(s.Bounds, lobbyWidth, height))
	area = area.Inset(kit.Gap)
	p.TextCentre(kit.CutTop(&area, 48), title, kit.Title, kit.Gold)
	for _, line := range lines {
		p.TextCentre(kit.CutTop(&area, kit.Line), line, kit.Body, colour)
	}
	if !s.Typing() {
		s.Focus(&l.name)
	}
	send := s.Struck(ebiten.KeyEnter)
	ask := func(label string, field, next *kit.Field) {
		kit.CutTop(&area, kit.Gap)
		p.Text(kit.CutTop(&area, kit.Line), label, kit.SmallStrong, kit.Muted)
		edit := p.Field(kit.CutTop(&area, kit.Control+4), field)
		send = send || edit == kit.Entered
		if edit == kit.Tabbed && coded {
			s.Focus(next)
		}
	}
	ask("Name", &l.name, &l.code)
	if coded {
		ask("One-time code", &l.code, &l.name)
	}
	if p.Toggle(kit.CutBottom(&area, 34), button, true) || send {
		l.problem = ""
		if err := l.join(l.name.Text(), strings.TrimSpace(l.code.Text())); err != nil {
			l.problem = err.Error()
		}
	}
}
