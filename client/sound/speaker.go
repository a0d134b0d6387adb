// Package sound plays the content's sounds, and stays silent where it cannot.
//
// It drives oto itself, because Ebitengine's audio context ends the game when
// there is no device.
package sound

import (
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"time"
)

const (
	// A sound is at full volume within nearTiles, and silent beyond farTiles.
	nearTiles = 2
	farTiles  = 24
	// stale is how long a sound may wait for the device and still be played.
	stale  = time.Second
	queued = 32
)

// Cue is a sound that the game itself makes. Content need not have it.
type Cue string

// Each cue is the name of a file in the content's sounds folder.
const (
	Hover   Cue = "ui-hover"
	Press   Cue = "ui-press"
	Open    Cue = "ui-open"
	Shut    Cue = "ui-shut"
	Refuse  Cue = "ui-refuse"
	Message Cue = "ui-message"
	Shutter Cue = "ui-shutter"
	Pickup  Cue = "pickup"
	Drop    Cue = "drop"
	Door    Cue = "door"
)

// Volumes are the positions of the player's sliders, each from 0 to 1.
type Volumes struct{ Effects, Ambience, Music float64 }

// Ambience has the loudness, from 0 to 1, of each loop that can be heard.
type Ambience map[string]float64

// Speaker plays sounds on a goroutine of its own. It opens the device for the
// first of them, so a game that makes no sound never looks for one. Its methods
// never wait, and are for one goroutine. A nil Speaker is silent.
type Speaker struct {
	effects  chan effect
	changes  chan change
	volumes  chan Volumes
	ambience chan Ambience
}

type change struct {
	content fs.FS
	music   string
}

type effect struct {
	name            string
	loudness, pitch float64
	// optional sounds can be missing without a warning.
	optional bool
	at       time.Time
}

// NewSpeaker returns a speaker for the sounds folder of some content, at full
// volume. A process can have only one that is heard.
func NewSpeaker(content fs.FS) *Speaker { return newSpeaker(content, openDevice) }

func newSpeaker(content fs.FS, open func() (device, error)) *Speaker {
	s := &Speaker{
		effects: make(chan effect, queued), changes: make(chan change, 1),
		volumes: make(chan Volumes, 1), ambience: make(chan Ambience, 1),
	}
	go s.serve(newMixer(content), open)
	return s
}

// Use switches to other content, and loops the music at a path in it, or none if
// that is empty.
func (s *Speaker) Use(content fs.FS, music string) {
	if s != nil {
		replace(s.changes, change{content, music})
	}
}

// SetVolumes applies the player's settings. The zero value is silence.
func (s *Speaker) SetVolumes(v Volumes) {
	if s != nil {
		replace(s.volumes, v)
	}
}

// Surround replaces the loops that are heard, and nil ends them all. It keeps a.
func (s *Speaker) Surround(a Ambience) {
	if s != nil {
		replace(s.ambience, a)
	}
}

// replace leaves only the latest value in a channel that has one sender.
func replace[T any](latest chan T, value T) {
	select {
	case <-latest:
	default:
	}
	latest <- value
}

// Play starts sounds/NAME.wav as heard from some tiles away.
func (s *Speaker) Play(name string, tiles float64) {
	s.start(effect{name: name, loudness: loudnessAt(tiles), pitch: 1})
}

// Step is Play for a sound that is often repeated, and so varies it a little.
func (s *Speaker) Step(name string, tiles float64) {
	s.start(effect{name: name, loudness: loudnessAt(tiles) * (0.7 + 0.3*rand.Float64()), pitch: 0.88 + 0.24*rand.Float64()})
}

// Cue starts one of the game's own sounds.
func (s *Speaker) Cue(c Cue) { s.start(effect{name: string(c), loudness: 1, pitch: 1, optional: true}) }

func (s *Speaker) start(e effect) {
	if e.at = time.Now(); s != nil && e.loudness > 0 {
		select {
		case s.effects <- e:
		default:
		}
	}
}

// Close ends the speaker's goroutine. Nothing may be played afterwards.
func (s *Speaker) Close() { close(s.effects) }

func loudnessAt(tiles float64) float64 { return gain((farTiles - tiles) / (farTiles - nearTiles)) }

// gain makes equal steps of a share sound about equal.
func gain(share float64) float64 {
	if !(share > 0) {
		return 0
	}
	return min(share*share, 1)
}

func (s *Speaker) serve(m *mixer, open func() (device, error)) {
	// ready opens the device if it is needed, and reports whether to go on.
	ready := func(needed bool) bool {
		var err error
		if needed && m.out == nil {
			if m.out, err = open(); err != nil {
				slog.Debug("playing without sound", "error", err)
			}
		}
		return err == nil
	}
	for {
		select {
		case e, more := <-s.effects:
			if !more || !ready(true) {
				return
			}
			m.play(e)
		case next := <-s.changes:
			// Music is not worth downloading for a machine that cannot play it.
			if !ready(next.music != "") {
				return
			}
			m.use(next.content)
			m.music.request(next.content, next.music)
		case m.ambience = <-s.ambience:
			if !ready(len(m.ambience) > 0) {
				return
			}
			m.balance()
		case file := <-m.music.coming:
			m.music.change(m.out, file)
			m.balance()
		case m.volumes = <-s.volumes:
			m.balance()
		}
	}
}
