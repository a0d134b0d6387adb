package ui

import (
	"maps"
	"math"
	"time"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/sound"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

const (
	// walkStride and runStride are the times between two footsteps.
	walkStride = 330 * time.Millisecond
	runStride  = 230 * time.Millisecond
	// earshotTiles is how far footsteps and loops carry.
	earshotTiles = 11
	// maxWalkers keeps a crowd's footsteps from drowning all else.
	maxWalkers = 4
	// listenEvery is how often the loops are balanced, and swellTime how slowly they change.
	listenEvery = 100 * time.Millisecond
	swellTime   = 700 * time.Millisecond
)

// soundscape makes the sounds that no script asks for: footsteps, doors, pickups and
// the loops of what is near.
type soundscape struct {
	speaker *sound.Speaker

	now, listenedAt time.Duration
	ambience        sound.Ambience
	// These are as of the last frame of play.
	logins, carried int
	space           grid.Space
}

func (s *soundscape) update(c *client.Client, status client.Status, seen *sight, v *view, now time.Duration) {
	playing := status.Phase == client.Playing
	if playing {
		s.notice(status.Logins, seen.avatar.Space, c.Inventory())
		s.tread(c, v.scene.Art(), seen, now)
	}
	if s.now = now; now-s.listenedAt < listenEvery {
		return
	}
	var near sound.Ambience
	if playing {
		near = loopsNear(c, v.scene.Art(), seen, v.sky.hour.Daylight())
	}
	s.ambience, s.listenedAt = swell(s.ambience, near, now-s.listenedAt), now
	s.speaker.Surround(s.ambience)
}

func (s *soundscape) notice(logins int, space grid.Space, items []*protocol.Item) {
	carried := 0
	for _, item := range items {
		carried += max(int(item.Count), 1)
	}
	switch {
	case logins != s.logins:
	case space != s.space:
		s.speaker.Cue(sound.Door)
	case carried > s.carried:
		s.speaker.Cue(sound.Pickup)
	case carried < s.carried:
		s.speaker.Cue(sound.Drop)
	}
	s.logins, s.space, s.carried = logins, space, carried
}

func (s *soundscape) tread(ground scene.Ground, a *art.Art, seen *sight, now time.Duration) {
	walkers := 0
	walk := func(t *client.Thing, tiles float64) {
		speed := t.Velocity.Len()
		if speed == 0 || t.Flying || seatOf(*t) != 0 || walkers == maxWalkers {
			return
		}
		walkers++
		stride, offset := walkStride, time.Duration(t.Ref%1000)*37*time.Millisecond
		if speed > (motion.WalkSpeed+motion.RunSpeed)/2 {
			stride = runStride
		} else if speed < motion.WalkSpeed/2 {
			stride *= 2
		}
		if (now+offset)/stride == (s.now+offset)/stride {
			return
		}
		if under := topTile(ground, a, t.Spot, func(t *art.Tile) bool { return t.Step != "" }); under != nil {
			s.speaker.Step(under.Step, tiles)
		}
	}
	walk(&seen.avatar, 0)
	for i := range seen.things {
		if t := &seen.things[i]; t.Guise != nil && t.Guise.Body != nil && seen.distance(*t) < earshotTiles {
			// Feet carry half as far as the sounds of scripts.
			walk(t, 6+1.5*seen.distance(*t))
		}
	}
}

// loopsNear returns each loop as loud as the nearest tile or thing that makes it.
func loopsNear(ground scene.Ground, a *art.Art, seen *sight, daylight float64) sound.Ambience {
	near := sound.Ambience{}
	hear := func(s *art.Sprite, tiles float64) {
		add := func(name string, share float64) {
			if loudness := share * min(1-(tiles-1)/(earshotTiles-1), 1); name != "" && loudness > near[name] {
				near[name] = loudness
			}
		}
		if s.DaySound == s.NightSound {
			add(s.DaySound, 1)
			return
		}
		add(s.DaySound, daylight)
		add(s.NightSound, 1-daylight)
	}
	at := seen.avatar.Spot
	x0, y0 := grid.TileAt(at.Pos)
	layersOf := map[grid.Cell][]grid.Layer{}
	for y := y0 - earshotTiles; y <= y0+earshotTiles; y++ {
		for x := x0 - earshotTiles; x <= x0+earshotTiles; x++ {
			cell := grid.CellOfTile(at.Space, x, y)
			if layersOf[cell] == nil {
				layersOf[cell] = ground.Layers(cell)
			}
			for i, layers := 0, layersOf[cell]; i < len(layers); i++ {
				if t := a.Tile(layers[i].At(x, y)); t != nil {
					hear(t.Sprite, grid.TileCentre(x, y).DistanceTo(at.Pos))
				}
			}
		}
	}
	for _, t := range seen.things {
		if tiles := seen.distance(t); tiles < earshotTiles {
			hear(a.Sprite(seen.Record(t.Record).Sprite), tiles)
		}
	}
	return near
}

// swell returns a new ambience, which has eased from one toward another.
func swell(from, to sound.Ambience, elapsed time.Duration) sound.Ambience {
	const inaudible = 0.02
	kept, mixed := math.Exp(-float64(elapsed)/float64(swellTime)), sound.Ambience{}
	for name, loudness := range from {
		mixed[name] = loudness * kept
	}
	for name, loudness := range to {
		mixed[name] += loudness * (1 - kept)
	}
	maps.DeleteFunc(mixed, func(_ string, loudness float64) bool { return loudness < inaudible })
	return mixed
}
