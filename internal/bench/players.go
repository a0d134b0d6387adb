package bench

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/internal/bots"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/world"
)

const (
	// followTicks is how often the server notes where each player has got to.
	followTicks = 5
	// strayTiles is half as far again as a bot should go from its group's centre.
	strayTiles = 24
)

// measurePlayers is the server's side of the players scenario: the demo's rules on
// flat ground, with default settings, for bots that walk about in groups.
func measurePlayers(ctx context.Context, job Job, driver *link) (Report, error) {
	s, err := start(job, server.Config{Content: demo.Content(), Flat: true, Sandbox: true})
	if err != nil {
		return nil, err
	}
	defer s.stop()
	door, err := gate.Listen(gate.Config{
		Listen: "127.0.0.1:0", Data: job.Data, MaxConnections: max(job.N, gate.DefaultMaxConnections), Log: job.Log,
	})
	if err != nil {
		return nil, err
	}
	defer door.Close()
	door.Serve(s.Serve)

	if err := cmp.Or(driver.send(door.Address().String()), driver.receive(new(cue))); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	walks := make(walks, job.N)
	w, err := s.watch(func() error { return walks.follow(ctx, s, job.Duration) })
	if err != nil {
		return nil, err
	}
	status := s.Status()
	checked := walks.check(job.N, w.wall)
	// The bots leave only once they have been checked in their turn.
	if err := cmp.Or(driver.send(cue{}), driver.receive(new(cue))); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return w.report().with(checked, Report{
		"players": job.N, "connected": status.Players,
		"cpu_us_per_player_s": per(w.cpu.Microseconds(), float64(job.N)*w.wall.Seconds()),
		"promised_rss_mb":     per(status.PromisedBytes(), 1<<20),
		"ok":                  checked.OK() && status.Players == job.N,
	}), nil
}

// cue tells the other process to go on.
type cue struct{}

// walks is how the server saw each player move. One who logs in again has two.
type walks map[world.Player]*walk

type walk struct {
	last               gmath.Vec
	distance, farthest float64
}

// follow samples every player's position for a time. That is part of what is measured.
func (ws walks) follow(ctx context.Context, s *subject, d time.Duration) error {
	end := time.Now().Add(d)
	return s.until(ctx, func(w *world.World) (bool, error) {
		done := !time.Now().Before(end)
		if done || w.Now()%followTicks == 0 {
			ws.sample(w)
		}
		return done, nil
	})
}

func (ws walks) sample(w *world.World) {
	start := assets.Flat{}.Start().Pos
	for v := range w.Viewers() {
		pos, trail := v.Spot.Pos, ws[v.Player]
		if trail == nil {
			trail = &walk{last: pos}
			ws[v.Player] = trail
		}
		fromCentre := pos.Sub(start)
		fromCentre.X = math.Remainder(fromCentre.X, bots.GroupTiles)
		*trail = walk{pos, trail.distance + pos.DistanceTo(trail.last), max(trail.farthest, fromCentre.Len())}
	}
}

// check asks that everyone kept walking, at over a tile a second, and stayed with
// their group.
func (ws walks) check(players int, d time.Duration) Report {
	var moved int
	var distance, farthest float64
	for _, trail := range ws {
		moved += count(trail.distance > d.Seconds())
		distance, farthest = distance+trail.distance, max(farthest, trail.farthest)
	}
	return Report{
		"moved": moved, "server_side_speed": per(distance, float64(players)*d.Seconds()), "farthest_from_centre": farthest,
		"ok": moved == players && farthest < strayTiles,
	}
}
