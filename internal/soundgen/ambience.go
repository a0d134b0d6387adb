package main

import "math"

// ambience is the loops. No two have the same length, so that a mix of them takes
// minutes to repeat.
func ambience() map[string]*track {
	return map[string]*track{
		"birds": birds(), "crickets": crickets(), "wind": wind(), "water": water(),
		"frogs": frogs(), "drips": drips(), "hearth": hearth(),
	}
}

// cycle goes from 0 to 1 and back a whole number of times in a loop.
func (k *track) cycle(times, t float64) float64 {
	return 0.5 - 0.5*math.Cos(2*math.Pi*times*t/k.seconds())
}

func birds() *track {
	k := newLoop(middle, 13)
	for _, song := range []struct {
		start, gain, from, to, seconds, gap, warble float64
		notes                                       int
	}{
		{0.3, 1, 3300, 2500, 0.11, 0.17, 0, 3},
		{2.1, 0.4, 2700, 3300, 0.045, 0.07, 0, 8},
		{4.4, 0.7, 1900, 2400, 0.24, 0.33, 130, 2},
		{6.2, 0.3, 3500, 2800, 0.09, 0.15, 0, 2},
		{8.3, 0.8, 2300, 3100, 0.13, 0.2, 220, 4},
		{10.9, 0.35, 2100, 1750, 0.28, 0.4, 40, 2},
	} {
		for i := range song.notes {
			slide, pitch := glide(song.from, song.to, song.seconds), k.between(0.93, 1.07)
			hertz := func(t float64) float64 { return pitch*slide(t) + song.warble*math.Sin(190*t) }
			k.add(song.start+float64(i)*song.gap, song.seconds, song.gain*k.between(0.7, 1), arched(k.tone(hertz, 1), song.seconds))
		}
	}
	return k.echo(0.08, 0.083, 0.131).level(faint * 0.7)
}

func crickets() *track {
	k := newLoop(bright, 4.3)
	for _, c := range []struct{ hertz, gain, chirps float64 }{{4100, 1, 6}, {3700, 0.5, 7}, {4400, 0.3, 11}} {
		for chirp := range int(c.chirps) {
			start := (float64(chirp) + k.between(0.2, 0.35)) * k.seconds() / c.chirps
			for pulse := range 3 {
				k.add(start+float64(pulse)*0.034, 0.026, c.gain*k.between(0.7, 1), arched(k.tone(steady(c.hertz), 1), 0.026))
			}
		}
	}
	return k.level(faint / 4)
}

func wind() *track {
	k := newLoop(dull, 9.7)
	gust := func(t float64) float64 { return 0.6*k.cycle(2, t) + 0.4*k.cycle(3, t+1) }
	body := k.noise(func(t float64) float64 { return 220 + 260*gust(t) }, 0.8)
	whistle := k.noise(func(t float64) float64 { return 520 + 380*gust(t) }, 7)
	return k.bed(1, func(t float64) float64 { return (body(t) + 0.9*gust(t)*whistle(t)) * (0.35 + gust(t)) }).level(faint)
}

func water() *track {
	k := newLoop(dull, 7.1)
	lap := func(t float64) float64 { return 0.7*k.cycle(2, t) + 0.3*k.cycle(5, t) }
	wash := k.noise(func(t float64) float64 { return 600 + 600*lap(t) }, 0.6)
	k.bed(1, func(t float64) float64 { return wash(t) * (0.3 + lap(t)) })
	for range 70 {
		k.add(k.between(0, k.seconds()), 0.08, k.between(0.05, 0.3), bubble(k, k.between(300, 950)))
	}
	return k.level(faint)
}

func frogs() *track {
	k := newLoop(dull, 6.1)
	for _, croak := range []struct{ start, hertz, gain float64 }{{0.4, 520, 1}, {0.75, 560, 0.9}, {2.3, 380, 0.6}, {3.9, 680, 0.4}, {4.2, 700, 0.4}, {5.1, 400, 0.5}} {
		const pulses = 10
		for i := range pulses {
			swell := math.Sin(math.Pi * (float64(i) + 0.5) / pulses)
			k.add(croak.start+float64(i)*0.019, 0.04, croak.gain*swell, struck(croak.hertz*(1+0.015*float64(i)), 0.006, 2.6, 0.8))
		}
	}
	return k.echo(0.1, 0.12).level(faint * 0.7)
}

func drips() *track {
	k := newLoop(dull, 8.3)
	for _, start := range []float64{0.5, 1.9, 2.3, 4.4, 5.8, 7.2} {
		k.add(start, 0.1, k.between(0.4, 1), bubble(k, k.between(650, 1150)))
	}
	return k.echo(0.3, 0.137, 0.211, 0.293).bed(0.7, k.noise(steady(110), 2)).level(faint)
}

func hearth() *track {
	k := newLoop(middle, 5.3)
	k.bed(0.8, k.noise(steady(170), 0.7))
	for range 45 {
		size := k.between(0, 1)
		k.add(k.between(0, k.seconds()), 0.02, 0.25+1.6*size*size*size, k.puff(k.between(1100, 3200), 1, 0, 0.003))
	}
	return k.level(faint * 1.3)
}
