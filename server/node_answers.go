package server

import (
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// An action may have been on a node when that was lost, though its player and their avatar
// were not. Nobody then knows whether it happened, so it can be neither confirmed nor refused.
// The player logs in again instead, which their game already takes to mean just that.
const (
	// doubtTicks is how long after this node others may still be sending to a lost one.
	doubtTicks = 3 * tick.PerSecond / 2
	// answerTicks is how long such an action then has to be answered after all.
	answerTicks = 3 * tick.PerSecond / 2
	// maxUnanswered bounds what a connection remembers.
	maxUnanswered = 256
)

// asked notes an action that has gone to the world.
func (c *connection) asked(id uint32) {
	if c.server.node == nil || len(c.unanswered) == maxUnanswered {
		return
	}
	if c.unanswered == nil {
		c.unanswered = map[uint32]tick.Tick{}
	}
	c.unanswered[id] = c.server.world.Now()
}

func (c *connection) answered(note *protocol.Note) {
	if result := note.GetResult(); result != nil {
		delete(c.unanswered, result.Id)
	}
}

// dropDoubtful runs in every tick of a node.
func (s *Server) dropDoubtful() {
	h := &s.hall
	if len(h.losses) == 0 || s.world.Now() < h.losses[0]+doubtTicks+answerTicks {
		return
	}
	doubted := h.losses[0] + doubtTicks
	h.losses = h.losses[1:]
	for c := range h.players {
		for _, askedAt := range c.unanswered {
			if askedAt <= doubted {
				c.refuse(world.ErrNodeLost)
				break
			}
		}
	}
}
