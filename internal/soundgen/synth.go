package main

import (
	"math"
	"math/rand/v2"
)

// wave gives a sound's value at a time in seconds. One with a filter in it must be
// asked for each sample once, in order.
type wave func(t float64) float64

// track is a sound as it is put together.
type track struct {
	rate    float64
	samples []float64
	// looped makes whatever runs off the end come round to the start.
	looped bool
	random *rand.Rand
}

// The rates of files. Each sound has the least that holds it, to keep them small.
const (
	dull   = 8000
	middle = 16000
	bright = 22050
)

func newTrack(rate, seconds float64) *track {
	// Each length has noise of its own.
	return &track{rate: rate, samples: make([]float64, int(rate*seconds)), random: rand.New(rand.NewPCG(1, uint64(rate*seconds)))}
}

func newLoop(rate, seconds float64) *track {
	k := newTrack(rate, seconds)
	k.looped = true
	return k
}

func (k *track) seconds() float64 { return float64(len(k.samples)) / k.rate }

// between returns a random number.
func (k *track) between(least, most float64) float64 { return least + (most-least)*k.random.Float64() }

// add mixes in a wave. It fades both ends, which would otherwise pop.
func (k *track) add(start, seconds, gain float64, w wave) *track {
	first, n := int(start*k.rate), int(seconds*k.rate)
	for i := range n {
		if first+i < len(k.samples) || k.looped {
			t := float64(i) / k.rate
			k.samples[(first+i)%len(k.samples)] += gain * w(t) * min(t/0.0007, 5*float64(n-1-i)/float64(n), 1)
		}
	}
	return k
}

// bed mixes in a wave all round a loop, with its end faded over its start.
func (k *track) bed(gain float64, w wave) *track {
	n, lap := len(k.samples), len(k.samples)/8
	for i := range n + lap {
		share := min(float64(i)/float64(lap), float64(n+lap-i)/float64(lap), 1)
		k.samples[i%n] += gain * math.Sqrt(share) * w(float64(i)/k.rate)
	}
	return k
}

// echo gives the track the walls of a room, each so many seconds away and back.
func (k *track) echo(gain float64, walls ...float64) *track {
	dry := append([]float64(nil), k.samples...)
	for _, wall := range walls {
		for bounce, left := 1, gain; left > 0.01; bounce, left = bounce+1, left*0.55 {
			for i, sample := range dry {
				if at := i + bounce*int(wall*k.rate); at < len(dry) || k.looped {
					k.samples[at%len(dry)] += left * sample
				}
			}
		}
	}
	return k
}

// level scales the track to a peak, and fades the end of one that has an end.
func (k *track) level(peak float64) *track {
	loudest := 0.0
	for i := range k.samples {
		if !k.looped {
			k.samples[i] *= min(10*float64(len(k.samples)-1-i)/float64(len(k.samples)), 1)
		}
		loudest = max(loudest, math.Abs(k.samples[i]))
	}
	for i := range k.samples {
		k.samples[i] *= peak / loudest
	}
	return k
}

// noise is a band of noise about a frequency that may move. The higher its
// sharpness, the more it whistles.
func (k *track) noise(hertz wave, sharpness float64) wave {
	var band, low [2]float64
	return func(t float64) float64 {
		// These are two state-variable filters in a row, of the kind that is stable
		// at any frequency.
		g, value := math.Tan(math.Pi*hertz(t)/k.rate), k.between(-1, 1)
		for i := range band {
			value = (band[i] + g*(value-low[i])) / (1 + g*(g+1/sharpness))
			band[i], low[i] = 2*value-band[i], low[i]+2*g*value
			value /= sharpness
		}
		return value
	}
}

// puff is noise that swells and dies away.
func (k *track) puff(hertz, sharpness, riseSeconds, decaySeconds float64) wave {
	return shaped(k.noise(steady(hertz), sharpness), riseSeconds, decaySeconds)
}

// grains scatters tiny bursts of noise, ever fainter, as of something crushed.
func (k *track) grains(start, seconds float64, count int, hertz float64) *track {
	for range count {
		late := k.between(0, 1)
		k.add(start+late*seconds, 0.015, k.between(0.4, 1)*(1-0.8*late), k.puff(hertz*k.between(0.7, 1.4), 1.2, 0, 0.003))
	}
	return k
}

func steady(value float64) wave { return func(float64) float64 { return value } }

// glide goes from one value most of the way to another in some seconds.
func glide(from, to, seconds float64) wave {
	return func(t float64) float64 { return to + (from-to)*math.Exp(-3*t/seconds) }
}

// tone has a frequency that may move, and the given strength of each harmonic.
func (k *track) tone(hertz wave, harmonics ...float64) wave {
	var phase float64
	return func(t float64) (value float64) {
		phase += 2 * math.Pi * hertz(t) / k.rate
		for i, strength := range harmonics {
			value += strength * math.Sin(float64(i+1)*phase)
		}
		return value
	}
}

func shaped(w wave, riseSeconds, decaySeconds float64) wave {
	return func(t float64) float64 {
		if t < riseSeconds {
			return w(t) * t / riseSeconds
		}
		return w(t) * math.Exp((riseSeconds-t)/decaySeconds)
	}
}

// arched swells to the middle of some seconds, and is silent at both ends.
func arched(w wave, seconds float64) wave {
	return func(t float64) float64 { return w(t) * math.Pow(math.Sin(math.Pi*t/seconds), 2) }
}

// ring is a tone that is struck and dies away.
func ring(hertz, decaySeconds float64) wave {
	return func(t float64) float64 { return math.Sin(2*math.Pi*hertz*t) * math.Exp(-t/decaySeconds) }
}

// struck is a ring with one overtone, which dies sooner.
func struck(hertz, decaySeconds, overtone, strength float64) wave {
	low, high := ring(hertz, decaySeconds), ring(overtone*hertz, decaySeconds/3)
	return func(t float64) float64 { return low(t) + strength*high(t) }
}

func bell(hertz, decaySeconds float64) wave  { return struck(hertz, decaySeconds, 2.76, 0.3) }
func knock(hertz, decaySeconds float64) wave { return struck(hertz, decaySeconds, 2.35, 0.6) }
func pluck(hertz, decaySeconds float64) wave { return struck(hertz, decaySeconds, 2, 0.35) }

// note returns the frequency so many semitones above middle C.
func note(semitones int) float64 { return 261.63 * math.Pow(2, float64(semitones)/12) }
