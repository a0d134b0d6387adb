package ui

import (
	"cmp"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/wardrobe"
	"github.com/farfield-engine/farfield/protocol"
)

const (
	lobbyWidth = 440
	// patience is how long a wait goes unremarked, so that a quick one does not flash.
	patience = 600 * time.Millisecond
)

// lobby gets a player into the world, and explains whenever they are not in it.
type lobby struct {
	visit *Visit
	cache string
	// back is the way out. It has no label in a browser.
	back way
	// creator is set while the player makes a character, and costume is how that looks.
	creator *wardrobe.Creator
	costume *assets.Costume
	// client and supply are nil until a name is given.
	client     *client.Client
	supply     *supply
	name, code kit.Field
	// problem is why the form could not be sent.
	problem string
	// lastPlaying is when the present wait began.
	lastPlaying time.Duration
	// asksPause says that the player has just clicked for the menu.
	asksPause bool
}

func newLobby(visit *Visit, cache string, costume *assets.Costume, ways []way) *lobby {
	l := &lobby{
		visit: visit, cache: cache, costume: costume,
		name: kit.Field{Prompt: "Your name", Limit: protocol.MaxName},
		code: kit.Field{Prompt: "Only to bring a character from another device", Limit: 64},
	}
	if len(ways) > 0 {
		l.back = ways[0]
	}
	l.name.Suggest(cmp.Or(visit.Name, visit.SuggestedName))
	return l
}

// send joins with what is in the form.
func (l *lobby) send() {
	l.problem, l.lastPlaying = "", 0
	if err := l.join(l.name.Text(), strings.TrimSpace(l.code.Text())); err != nil {
		l.problem = err.Error()
	}
}

func (l *lobby) join(name, code string) error {
	name, _, err := protocol.CleanName(name)
	if err != nil {
		return err
	}
	l.leave()
	c, err := l.visit.Join(client.Config{Name: name, Code: code, Guest: l.visit.Guest, Costume: l.costume})
	if err == nil {
		l.client, l.supply = c, newSupply(c, l.visit, l.cache)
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

// show explains any wait. ready says that all the content in view is at hand, and
// begun that the player has seen the world.
func (l *lobby) show(s *kit.Screen, status client.Status, ready, begun bool) exit {
	l.lastPlaying, l.asksPause = cmp.Or(l.lastPlaying, s.Input.Now), false
	switch {
	case l.creator != nil:
		if made, _ := l.creator.Show(s, false); made != nil {
			l.creator, l.costume = nil, made.Costume
			l.name.Suggest(made.Name)
			l.send()
		}
	case status.Phase == client.Playing && ready:
		l.code.SetText("") // It is spent.
		l.lastPlaying = s.Input.Now
	case status.Phase == client.Ended:
		return l.showForm(s, status)
	case s.Input.Now-l.lastPlaying > patience:
		return l.showWait(s, status, begun)
	}
	return stay
}

// showWait offers the menu to a player who was in the world, since they may still be
// pressing buttons, and one of those must not send them away.
func (l *lobby) showWait(s *kit.Screen, status client.Status, begun bool) exit {
	button := s.HintFor(input.Back, l.back.label)
	if begun {
		button = s.HintFor(input.Pause, "Menu")
	}
	var clicked bool
	if status.Phase == client.Playing {
		done, total := l.supply.fetcher.Progress()
		clicked = showProgress(s, done, total, button)
	} else {
		heading, detail := explainWait(status)
		clicked = showWait(s, heading, detail, button)
	}
	if l.asksPause = begun && clicked; !begun && (clicked || s.Pressed(input.Back)) {
		return l.back.exit
	}
	return stay
}

// explainWait says what a client that has not ended is waiting for.
func explainWait(status client.Status) (heading, detail string) {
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

func (l *lobby) showUnusable(s *kit.Screen, fault error) exit {
	if s.Message("problem", "Its content cannot be used", kit.Sentence(fault.Error()), l.back.label) != "" {
		return l.back.exit
	}
	return stay
}

// showForm asks for a name and a code, after giving the reason for any refusal.
func (l *lobby) showForm(s *kit.Screen, status client.Status) exit {
	heading, button, colour := l.visit.Content.Title, "Enter the world", kit.Red
	if l.client != nil {
		heading, button = "Not let in", "Try again"
	}
	if status.Logins > 0 {
		heading, button = "Disconnected", "Join again"
	}
	message := kit.Sentence(cmp.Or(l.problem, status.Reason))
	if message == "" {
		message, colour = "Choose the name that other players will see.", kit.Muted
	}
	lines := s.Paragraph(message, lobbyWidth)
	height := len(lines)*kit.Line + kit.Gap + kit.AskHeight + kit.FooterHeight
	// Only a character on a server can be brought from another device.
	coded := !l.visit.Solo && !l.visit.Guest
	if coded {
		height += kit.AskHeight
	}
	p, area := s.Page("login", heading, lobbyWidth, height)
	p.Lines(&area, lines, colour)
	kit.CutTop(&area, kit.Gap)
	// One who was playing is still pressing keys, which must not change the name.
	if status.Logins > 0 {
		p.Prefer(kit.FooterEnd(area))
	}
	entered := p.Ask(&area, "Name", &l.name)
	entered = coded && p.Ask(&area, "One-time code", &l.code) || entered
	switch clicked := p.Footer(&area, l.back.label, button); {
	case entered || clicked == button:
		if l.send(); l.problem != "" {
			p.Refuse()
		}
	case clicked != "":
		return l.back.exit
	}
	return stay
}
