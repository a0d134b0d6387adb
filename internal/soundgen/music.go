package main

// music is a slow air for a music box over soft chords, with rests between its phrases.
func music() *track {
	const beat, rest = 0.9, -99
	bars := []struct {
		chord [3]int
		tune  [4]int
	}{
		{[3]int{-12, -5, 4}, [4]int{7, rest, 12, 14}},
		{[3]int{-15, -8, 0}, [4]int{16, rest, rest, 12}},
		{[3]int{-19, -7, -3}, [4]int{9, 12, rest, 9}},
		{[3]int{-17, -10, -1}, [4]int{7, rest, rest, rest}},
		{[3]int{-12, -5, 4}, [4]int{rest, rest, rest, 4}},
		{[3]int{-15, -8, 0}, [4]int{7, 9, 12, rest}},
		{[3]int{-19, -7, -3}, [4]int{14, rest, 12, 9}},
		{[3]int{-17, -10, 2}, [4]int{7, rest, 14, rest}},
		{[3]int{-12, -5, 4}, [4]int{12, rest, rest, rest}},
		{[3]int{-19, -7, -3}, [4]int{rest, rest, rest, rest}},
		{[3]int{-17, -10, -1}, [4]int{rest, rest, rest, rest}},
	}
	k := newLoop(dull, 4*beat*float64(len(bars)))
	for i, bar := range bars {
		start := 4 * beat * float64(i)
		for j, n := range bar.chord {
			k.add(start+float64(j)*beat/2, 5, 0.45, shaped(k.tone(steady(note(n)), 1, 0.3, 0.08), 0.04, 1.1))
		}
		for j, n := range bar.tune {
			if n != rest {
				k.add(start+float64(j)*beat, 4, k.between(0.6, 0.8), shaped(pluck(note(n), 0.75), 0.008, 9))
			}
		}
	}
	return k.echo(0.16, 0.31, 0.45).level(faint * 1.3)
}
