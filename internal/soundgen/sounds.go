package main

import (
	"math"
	"math/rand/v2"
)

func sounds() map[string][]float64 {
	return map[string][]float64{"chime": chime(), "click": click(), "whoosh": whoosh()}
}

// chime is two small bells, a fifth apart.
func chime() []float64 {
	bell := func(t, hertz float64) float64 { return ring(t, hertz, 0.2) + 0.3*ring(t, 2.76*hertz, 0.07) }
	return render(0.9, func(t float64) float64 { return bell(t, 880) + bell(t-0.11, 1320) })
}

// click is a tap on wood.
func click() []float64 {
	return render(0.07, func(t float64) float64 { return ring(t, 1150, 0.011) + 0.6*ring(t, 2700, 0.004) })
}

// whoosh is noise through a resonant filter that sweeps up and back.
func whoosh() []float64 {
	const seconds = 0.5
	noise := rand.New(rand.NewPCG(1, 1))
	var low, band float64
	return render(seconds, func(t float64) float64 {
		swell := math.Sin(math.Pi * math.Sqrt(t/seconds))
		step := 2 * math.Sin(math.Pi*(250+1300*swell)/sampleRate)
		low += step * band
		band += step * (2*noise.Float64() - 1 - low - 0.6*band)
		return band * swell * swell
	})
}

// ring is a tone that is struck at time zero and dies away.
func ring(t, hertz, decaySeconds float64) float64 {
	if t < 0 {
		return 0
	}
	return math.Sin(2*math.Pi*hertz*t) * math.Exp(-t/decaySeconds)
}

// render samples a wave at the usual loudness. It fades the end, which would pop.
func render(seconds float64, wave func(t float64) float64) []float64 {
	samples, peak := make([]float64, int(seconds*sampleRate)), 0.0
	for i := range samples {
		left := float64(len(samples)-1-i) / float64(len(samples))
		samples[i] = wave(float64(i)/sampleRate) * min(5*left, 1)
		peak = max(peak, math.Abs(samples[i]))
	}
	for i := range samples {
		samples[i] *= loudness / peak
	}
	return samples
}
