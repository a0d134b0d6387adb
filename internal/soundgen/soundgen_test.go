package main

import (
	"encoding/binary"
	"io/fs"
	"math"
	"testing"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/world/grid"
)

func TestSoundsAreCleanAndCommitted(t *testing.T) {
	content, all := demo.Content().FS, tracks()
	for path, k := range all {
		var peak, sum, steepest float64
		for i, sample := range k.samples {
			peak, sum = max(peak, math.Abs(sample)), sum+sample
			if i > 0 && (i < 200 || i > len(k.samples)-200) {
				steepest = max(steepest, math.Abs(sample-k.samples[i-1]))
			}
		}
		first, last := k.samples[0], k.samples[len(k.samples)-1]
		switch {
		case !(peak > 0.02 && peak < loud+0.001) || math.Abs(sum)/float64(len(k.samples)) > peak/50:
			t.Errorf("%s has a peak of %v and an offset of %v", path, peak, sum/float64(len(k.samples)))
		case k.looped && math.Abs(first-last) > steepest:
			t.Errorf("%s jumps from %v to %v as it loops", path, last, first)
		case !k.looped && (first != 0 || last != 0):
			t.Errorf("%s pops: it runs from %v to %v", path, first, last)
		}

		made := k.encode()
		file, _ := fs.ReadFile(content, path)
		same := len(file) == len(made)
		for i := 0; same && i < len(file); i += 2 {
			// Processors round differently.
			gap := int16(binary.LittleEndian.Uint16(file[i:]) - binary.LittleEndian.Uint16(made[i:]))
			same = max(gap, -gap) <= 1
		}
		if !same {
			t.Errorf("%s is out of date: run go generate ./internal/soundgen", path)
		}
	}

	a, err := art.Load(content)
	if err != nil {
		t.Fatal(err)
	}
	expect := func(name string, looped bool) {
		if k := all["sounds/"+name+".wav"]; name != "" && (k == nil || k.looped != looped) {
			t.Errorf("the art names the sound %q, and there is none that suits", name)
		}
	}
	for _, name := range a.Names() {
		expect(a.Sprite(name).DaySound, true)
		expect(a.Sprite(name).NightSound, true)
	}
	for id := grid.Tile(1); id < 1024; id++ {
		expect(a.Tile(id).Step, false)
	}
}
