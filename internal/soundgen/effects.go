package main

import "math"

// The peaks of sounds, which leave room for several at once.
const (
	loud  = 0.45
	soft  = 0.25
	faint = 0.14
)

// effects are what scripts play, and the sounds of doors and things.
func effects() map[string]*track {
	return map[string]*track{
		"chime":     newTrack(bright, 0.9).add(0, 0.9, 1, bell(880, 0.2)).add(0.11, 0.79, 1, bell(1320, 0.2)).level(loud),
		"click":     newTrack(bright, 0.07).add(0, 0.07, 1, knock(1150, 0.011)).level(loud),
		"whoosh":    whoosh(newTrack(middle, 0.5), 0.5).level(loud),
		"coins":     coins(),
		"parcel":    newTrack(middle, 0.35).grains(0, 0.14, 26, 2600).add(0.13, 0.2, 0.9, knock(170, 0.035)).level(loud),
		"delivered": run(newTrack(middle, 1.3), bell, 0.1, 0.22, 12, 16, 19, 24).echo(0.12, 0.09, 0.14).level(loud),
		"chest":     creak(newTrack(middle, 0.6), 0.04, 330, 520).add(0, 0.05, 1, knock(1400, 0.008)).add(0.4, 0.2, 1.2, knock(190, 0.04)).level(loud),
		"place":     newTrack(middle, 0.25).add(0, 0.2, 1, knock(150, 0.04)).add(0.07, 0.15, 0.4, knock(210, 0.025)).level(loud),
		"bark":      bark(),
		"travel":    run(whoosh(newTrack(middle, 1.3), 0.9), bell, 0.09, 0.16, 7, 12, 14, 19, 24, 26).echo(0.2, 0.11, 0.17).level(loud),
		"door":      creak(newTrack(middle, 0.5), 0.03, 260, 200).add(0, 0.05, 0.7, knock(1100, 0.008)).add(0.3, 0.2, 1.6, knock(115, 0.045)).level(soft),
		"pickup":    blip(420, 900).level(soft),
		"drop":      blip(420, 190).level(soft),
	}
}

// cues are the sounds of the interface: wood and plucked strings, to suit its look.
func cues() map[string]*track {
	return map[string]*track{
		"ui-hover":   newTrack(middle, 0.04).add(0, 0.04, 1, knock(1300, 0.006)).level(faint / 2),
		"ui-press":   newTrack(middle, 0.09).add(0, 0.09, 1, knock(720, 0.016)).level(soft),
		"ui-open":    run(newTrack(dull, 0.3), pluck, 0.055, 0.05, 7, 12).level(faint),
		"ui-shut":    run(newTrack(dull, 0.3), pluck, 0.055, 0.05, 12, 7).level(faint),
		"ui-refuse":  run(newTrack(dull, 0.35), knock, 0.11, 0.05, -2, -5).level(soft),
		"ui-message": run(newTrack(middle, 0.4), pluck, 0.07, 0.08, 19, 21).level(faint),
		"ui-shutter": newTrack(middle, 0.16).grains(0, 0.015, 5, 3000).grains(0.08, 0.02, 6, 1900).level(soft),
	}
}

// steps are a heel's thud, and what the ground adds to it.
func steps() map[string]*track {
	step := func(thud float64) *track { return newTrack(middle, 0.2).add(0, 0.1, thud, ring(105, 0.018)) }
	brushed := func(k *track, hertz, decaySeconds float64) *track {
		return k.add(0, 0.2, 1, k.puff(hertz, 0.7, 0.018, decaySeconds))
	}
	splash := brushed(step(0), 1500, 0.05)
	for range 3 {
		splash.add(splash.between(0.02, 0.1), 0.08, 0.2, bubble(splash, splash.between(450, 900)))
	}
	return map[string]*track{
		"step-grass":  brushed(step(0.3), 2000, 0.035).level(faint * 0.7),
		"step-leaves": brushed(step(0.3), 1500, 0.025).grains(0.005, 0.12, 22, 3000).level(faint),
		"step-dirt":   brushed(step(0.4), 700, 0.02).grains(0, 0.06, 7, 1500).level(faint),
		"step-sand":   brushed(step(0.12), 1100, 0.05).level(faint * 0.7),
		"step-stone":  step(0.5).add(0, 0.06, 0.5, knock(820, 0.007)).grains(0, 0.015, 4, 2600).level(faint),
		"step-wood":   step(0.6).add(0, 0.15, 1, knock(205, 0.028)).grains(0, 0.01, 2, 1400).level(faint * 1.3),
		"step-snow":   step(0.2).grains(0, 0.15, 60, 1000).level(faint),
		"step-water":  splash.level(faint),
	}
}

// run plays notes one after another, and lets each ring to the end.
func run(k *track, voice func(hertz, decaySeconds float64) wave, gapSeconds, decaySeconds float64, semitones ...int) *track {
	for i, n := range semitones {
		start := float64(i) * gapSeconds
		k.add(start, k.seconds()-start, 0.25, voice(note(n), decaySeconds))
	}
	return k
}

// whoosh is noise that sweeps up and back.
func whoosh(k *track, seconds float64) *track {
	swell := func(t float64) float64 { return math.Sin(math.Pi * math.Sqrt(t/seconds)) }
	air := k.noise(func(t float64) float64 { return 250 + 1300*swell(t) }, 1.5)
	return k.add(0, seconds, 1, func(t float64) float64 { return air(t) * swell(t) * swell(t) })
}

func coins() *track {
	k := newTrack(bright, 0.55)
	for _, start := range []float64{0, 0.06, 0.1, 0.19, 0.24} {
		k.add(start, 0.3, 1-2*start, struck(k.between(2700, 3900), 0.06, 1.59, 0.7))
	}
	return k.level(soft)
}

// creak is a hinge, whose pitch catches as it slides.
func creak(k *track, start, from, to float64) *track {
	const seconds = 0.3
	slide := glide(from, to, seconds)
	hertz := func(t float64) float64 { return slide(t) * (1 + 0.04*math.Sin(170*t)) }
	return k.add(start, seconds, 0.12, arched(k.tone(hertz, 0.5, 0.8, 1, 0.6, 0.4, 0.2), seconds))
}

func bark() *track {
	k := newTrack(middle, 0.42)
	for _, start := range []float64{0, 0.21} {
		hertz := func(t float64) float64 { return 300 + 210*math.Sin(math.Pi*math.Sqrt(t/0.15)) }
		k.add(start, 0.15, 1, shaped(k.tone(hertz, 0.6, 1, 0.8, 0.35, 0.25, 0.1), 0.012, 0.045))
		k.add(start, 0.15, 3, k.puff(1100, 1, 0.01, 0.035))
	}
	return k.level(loud)
}

func blip(from, to float64) *track {
	k := newTrack(dull, 0.16)
	return k.add(0, 0.16, 1, shaped(k.tone(glide(from, to, 0.09), 1, 0.15), 0.006, 0.04))
}

// bubble rises in pitch as it nears the surface.
func bubble(k *track, hertz float64) wave {
	return shaped(k.tone(glide(hertz, 1.7*hertz, 0.09), 1), 0.002, 0.018)
}
