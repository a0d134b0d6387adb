package server

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"golang.org/x/time/rate"

	"github.com/farfield-engine/farfield/internal/crew"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// hall is the players who are in the world, as the goroutine that ticks knows them.
type hall struct {
	now     tick.Tick
	players map[*connection]struct{}
	// observers are those with the overlay open, and when each is next due a report.
	observers map[*connection]tick.Tick
	// reportDebt is how many entries have been reported ahead of the allowance.
	reportDebt int
	// framed are those who have frames that are not yet sent, and due is scratch
	// space for those whose turn it is.
	framed, due []*connection
	senders     crew.Crew[*connection]
	notice      string
	globalChat  *rate.Limiter
	// nodes are the other servers of a cluster.
	nodes *protocol.Nodes
	// losses are the ticks in which others were lately lost.
	losses []tick.Tick
	// summonses are the operators' teleports that are under way, and summoned counts them.
	summonses map[uint64]chan<- error
	summoned  uint64
}

func newHall() hall {
	return hall{
		players: map[*connection]struct{}{}, observers: map[*connection]tick.Tick{},
		summonses:  map[uint64]chan<- error{},
		globalChat: rate.NewLimiter(globalChatPerSecond, globalChatBurst),
	}
}

// landOf has too few bits to give a random seed away.
func landOf(meta store.Meta) uint32 {
	sum := sha256.Sum256(fmt.Append(nil, meta.Seed, meta.Generator, meta.Flat))
	return binary.BigEndian.Uint32(sum[:])
}

// Entered implements [world.Player].
func (c *connection) Entered() {
	s, meta := c.server, c.server.world.Store().Meta()
	welcome := &protocol.Welcome{
		Avatar: uint64(c.avatar), Name: c.name, Radius: int32(s.world.Settings().Radius),
		Sandbox: c.unbound(), Operator: c.operator, Guest: c.guest, Textures: s.config.Play.Textures,
		Content: s.shelf.hash.Bytes(), Land: landOf(meta),
	}
	if c.unbound() && !meta.Flat {
		welcome.Seed, welcome.Generator = meta.Seed, int32(meta.Generator)
	}
	c.send(&protocol.Note{Kind: &protocol.Note_Welcome{Welcome: welcome}})
	if s.hall.notice != "" {
		c.Tell(noticeNote(s.hall.notice))
	}
	if s.hall.nodes != nil {
		c.Tell(s.hall.nodesNote())
	}
	s.hall.players[c] = struct{}{}
	s.log.Debug("joined", "name", c.name, "address", c.peer.Addr)
}

// Feed implements [world.Player].
func (c *connection) Feed(feed []byte) {
	// The client predicts its own movement on the ground, so that cannot wait.
	if c.unsent.Data = appendFeed(c.frame(), feed); changesGround(feed) {
		c.hurry()
	}
}

// Tell implements [world.Player].
func (c *connection) Tell(note any) {
	if m, ok := note.(*summoned); ok {
		c.server.hall.conclude(m)
		return
	}
	c.answered(note.(*protocol.Note))
	c.unsent.Data = appendNote(c.frame(), note.(*protocol.Note))
	c.hurry()
}

// Dropped implements [world.Player].
func (c *connection) Dropped(why error) {
	c.leaveHall()
	c.refuse(why)
}

// unbound reports whether the player may teleport and fly.
func (c *connection) unbound() bool { return c.operator || c.server.config.Sandbox }

// seated reports whether the connection controls its avatar now.
func (c *connection) seated() bool {
	_, ok := c.server.hall.players[c]
	return ok
}

func (c *connection) leave() {
	c.leaveHall()
	c.server.world.Leave(c.avatar, c)
}

func (c *connection) leaveHall() {
	if h := &c.server.hall; c.seated() {
		delete(h.players, c)
		delete(h.observers, c)
		c.server.log.Debug("left", "name", c.name)
	}
}

func (h *hall) broadcast(note *protocol.Note) {
	encoded := appendNote(nil, note)
	for c := range h.players {
		c.unsent.Data = append(c.frame(), encoded...)
		c.hurry()
	}
}

func noticeNote(text string) *protocol.Note {
	return &protocol.Note{Kind: &protocol.Note_Notice{Notice: text}}
}

func (s *Server) keepPlayersInformed() {
	s.sendReports()
	// Checking once a second keeps a level that flickers from flooding anyone.
	if s.hall.now%tick.PerSecond != 0 {
		return
	}
	var notice string
	if trouble := s.world.Trouble(); trouble != nil {
		notice = trouble.Error()
	}
	if notice != s.hall.notice {
		s.hall.notice = notice
		s.hall.broadcast(noticeNote(notice))
		s.log.Warn(cmp.Or(notice, "play has resumed"), "world_bytes", s.world.Used(), "budget_bytes", s.world.Streamer().Budget())
	}
}
