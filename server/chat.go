package server

import (
	"errors"
	"time"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
)

// Global chat is limited for each player and for the server as a whole, since each
// line goes to all.
const (
	shoutEvery          = 5 * time.Second
	shoutBurst          = 5
	globalChatPerSecond = 10
	globalChatBurst     = 50
)

var errChatBusy = errors.New("too many people are speaking to everyone: wait a moment")

func (c *connection) say(say *protocol.Say, result *protocol.Result) error {
	text, err := protocol.CleanChat(say.Text)
	if err != nil {
		return err
	}
	if say.Global && !c.solo && !c.shouts.Allow() {
		return errTooOften
	}
	note := &protocol.Note{Kind: &protocol.Note_Chat{Chat: &protocol.Chat{From: c.name, Text: text, Global: say.Global}}}
	s := c.server
	c.onTick(result, func() error {
		if say.Global {
			if !s.hall.globalChat.Allow() {
				return errChatBusy
			}
			s.tellEveryone(note)
			return nil
		}
		speaker, ok := s.world.Viewer(c.avatar)
		if !ok {
			return errNotInWorld
		}
		s.world.TellNear(speaker.Spot, protocol.NearChat, note)
		return nil
	})
	return nil
}

// maxNames is how many of those online a player is told of.
const maxNames = 500

// names lists who is online, in no order.
func (s *Server) names() (names []string, more bool) {
	add := func(name string) bool {
		if more = len(names) == maxNames; !more {
			names = append(names, name)
		}
		return !more
	}
	for c := range s.hall.players {
		if !add(c.name) {
			return names, more
		}
	}
	s.world.Distant(func(d world.Distant) bool { return add(d.Name) })
	return names, more
}
