package client

import (
	"maps"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

// All are in tiles, but for catchUp.
const (
	// followerGap is how far each follower keeps behind the one before.
	followerGap = 1.25
	// crumbTiles is how closely a trail keeps to the leader's path.
	crumbTiles = 0.25
	// leapTiles is further than a leader walks between two looks.
	leapTiles = 6
	// catchUp is the time in which a follower makes up most of its lag.
	catchUp = 160 * time.Millisecond
)

// appendFollowers adds the followers of the avatar and of things[first:]. The server
// says only who has which, so they cost it nothing, and go wherever an attachment does.
func (c *Client) appendFollowers(things []Thing, first int) []Thing {
	now, s := c.now(), &c.scripted
	lead := func(leader ref.Num, guise *Guise, spot grid.Spot) {
		for i, f := range guise.Followers {
			t := s.trails[ref.Num(f.Ref)]
			if t == nil || t.lost(spot) {
				if s.trails == nil {
					s.trails = map[ref.Num]*trail{}
				}
				t = newTrail(&c.view, spot, i, now)
				s.trails[ref.Num(f.Ref)] = t
			}
			t.follow(spot.Pos, followerGap*float64(i+1), now)
			things = append(things, Thing{Ref: ref.Num(f.Ref), Record: f.Record, Count: 1, Name: f.Name, Leader: leader, Pose: t.Pose})
		}
	}
	for _, t := range things[first:] {
		if t.Guise != nil {
			lead(t.Ref, t.Guise, t.Spot)
		}
	}
	if own := c.guises.shown(c.avatar()); own != nil && len(own.Followers) > 0 {
		lead(c.avatar(), own, c.ownPose().Spot)
	}
	maps.DeleteFunc(s.trails, func(_ ref.Num, t *trail) bool { return t.at != now })
	return things
}

// trail is a follower, and the path that its leader has taken ahead of it. Keeping to
// that path keeps it out of walls.
type trail struct {
	Pose
	// crumbs are oldest first, and never empty.
	crumbs []gmath.Vec
	at     time.Duration
}

// newTrail starts beside the leader, if there is room, and the nth on a side of its own.
func newTrail(ground motion.Ground, leader grid.Spot, nth int, now time.Duration) *trail {
	t := &trail{Spot: leader, crumbs: []gmath.Vec{leader.Pos}, at: now}
	sides := [...]gmath.Vec{{X: -1}, {X: 1}, {Y: 1}, {Y: -1}}
	for i := range sides {
		side := sides[(nth+i)%len(sides)]
		if beside := (grid.Spot{Space: leader.Space, Pos: leader.Pos.Add(side)}); motion.Fits(ground, beside) {
			t.Spot, t.Facing = beside, side.Neg()
			break
		}
	}
	return t
}

func (t *trail) lost(leader grid.Spot) bool {
	return leader.Space != t.Space || leader.Pos.DistanceTo(t.crumbs[len(t.crumbs)-1]) > leapTiles
}

func (t *trail) follow(leader gmath.Vec, gap float64, now time.Duration) {
	if leader.DistanceTo(t.crumbs[len(t.crumbs)-1]) >= crumbTiles {
		t.crumbs = append(t.crumbs, leader)
	}
	passed := now - t.at
	if t.at = now; passed <= 0 {
		return
	}
	lag, last := -gap, t.Pos
	for _, crumb := range t.crumbs {
		lag, last = lag+last.DistanceTo(crumb), crumb
	}
	if lag += last.DistanceTo(leader); lag < crumbTiles/2 {
		t.Velocity = gmath.Vec{}
		return
	}
	from, stride := t.Pos, lag*min(float64(passed)/float64(catchUp), 1)
	for len(t.crumbs) > 1 && t.Pos.DistanceTo(t.crumbs[0]) <= stride {
		stride -= t.Pos.DistanceTo(t.crumbs[0])
		t.Pos, t.crumbs = t.crumbs[0], t.crumbs[1:]
	}
	t.Pos = t.Pos.MoveTowards(t.crumbs[0], stride)
	if t.Velocity = t.Pos.Sub(from).Mulf(1 / passed.Seconds()); !t.Velocity.IsZero() {
		t.Facing = t.Velocity.Normalized()
	}
}
