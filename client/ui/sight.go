package ui

import (
	"cmp"
	"io/fs"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/inventory"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	recordLife  = 5 * time.Minute
	recordSweep = 2 * time.Minute
)

// sight is the avatar and what is around it, as of this frame.
type sight struct {
	avatar client.Thing
	things []client.Thing
	// inReach is the part of things that the avatar can act on, nearest first.
	inReach []client.Thing
	// taken are the seats that somebody is on.
	taken []ref.Num
	// arrivals counts logins, doors and teleports so far.
	arrivals int

	records *assets.Records
	// unknown spares a look at the content, in every frame, for what it lacks.
	unknown      map[string]*assets.Record
	now, sweptAt time.Duration
}

func newSight(content fs.FS) *sight {
	s := new(sight)
	s.use(content)
	return s
}

// use takes records from other content.
func (s *sight) use(content fs.FS) {
	s.unknown = map[string]*assets.Record{}
	s.records = assets.NewRecords(content, func() time.Duration { return s.now })
}

func (s *sight) look(c *client.Client, status client.Status, now time.Duration) {
	if s.now = now; now-s.sweptAt >= recordSweep {
		s.sweptAt = now
		s.records.Sweep(recordLife)
		clear(s.unknown)
	}
	self := client.Thing{Ref: ref.Num(status.Welcome.GetAvatar()), Record: assets.PlayerRecord, Name: status.Welcome.GetName()}
	self.Pose, self.Guise, s.arrivals = c.Avatar(), c.OwnGuise(), status.Arrivals
	s.see(self, c.Things(s.things[:0]))
}

func (s *sight) see(avatar client.Thing, things []client.Thing) {
	s.avatar, s.things, s.inReach = avatar, things, s.inReach[:0]
	s.seatRiders()
	for _, t := range things {
		if s.distance(t) <= protocol.Reach {
			s.inReach = append(s.inReach, t)
		}
	}
	slices.SortFunc(s.inReach, s.nearer)
}

func (s *sight) distance(t client.Thing) float64 { return t.Pos.DistanceTo(s.avatar.Pos) }

// nearer breaks ties, since things come in no order and a prompt must not flicker.
func (s *sight) nearer(a, b client.Thing) int {
	return cmp.Or(cmp.Compare(s.distance(a), s.distance(b)), cmp.Compare(a.Ref, b.Ref))
}

// Record returns a record, or a placeholder if the content lacks it.
func (s *sight) Record(id string) *assets.Record {
	if r := s.unknown[id]; r != nil {
		return r
	}
	r, err := s.records.Get(id)
	if err != nil {
		r = assets.Placeholder(id)
		s.unknown[id] = r
	}
	return r
}

// index returns where a thing is in things, or -1.
func (s *sight) index(num ref.Num) int {
	if num == 0 {
		return -1
	}
	return slices.IndexFunc(s.things, func(t client.Thing) bool { return t.Ref == num })
}

// find returns the avatar, or a thing in sight.
func (s *sight) find(num ref.Num) (client.Thing, bool) {
	if num == s.avatar.Ref {
		return s.avatar, true
	}
	if i := s.index(num); i >= 0 {
		return s.things[i], true
	}
	return client.Thing{}, false
}

func (s *sight) within(num ref.Num, tiles float64) bool {
	t, ok := s.find(num)
	return ok && s.distance(t) <= tiles
}

// nearest returns the nearest thing in reach that is wanted.
func (s *sight) nearest(wanted func(client.Thing, *assets.Record) bool) (client.Thing, bool) {
	for _, t := range s.inReach {
		if t.Record != assets.PlayerRecord && wanted(t, s.Record(t.Record)) {
			return t, true
		}
	}
	return client.Thing{}, false
}

// bystanders yields the avatar, and everything in sight.
func (s *sight) bystanders(yield func(motion.Bystander) bool) {
	if !yield(motion.Bystander{Pos: s.avatar.Pos}) {
		return
	}
	for _, t := range s.things {
		if r := s.Record(t.Record); !yield(motion.Bystander{Pos: t.Pos, Door: r.Door, Portable: r.Portable}) {
			return
		}
	}
}

// Holder describes a container in sight.
func (s *sight) Holder(num ref.Num) inventory.Holder {
	t, ok := s.find(num)
	if !ok {
		return inventory.Holder{Ref: num, Name: "Container"}
	}
	r := s.Record(t.Record)
	return inventory.Holder{Ref: num, Name: cmp.Or(t.Name, r.Name), Capacity: r.Capacity}
}

// PlayersInReach lists the nearest first.
func (s *sight) PlayersInReach() []inventory.Holder {
	var players []inventory.Holder
	for _, t := range s.inReach {
		if t.Record == assets.PlayerRecord {
			players = append(players, inventory.Holder{Ref: t.Ref, Name: t.Name})
		}
	}
	return players
}
