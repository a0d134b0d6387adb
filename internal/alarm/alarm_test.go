package alarm

import (
	"testing"
	"time"
)

func TestEverySleepLastsItsTime(t *testing.T) {
	for _, kernel := range []bool{false, true} {
		a := New(kernel)
		for _, d := range []time.Duration{idleEnough, idleEnough, time.Millisecond, idleEnough} {
			began := time.Now()
			if a.Sleep(d, nil); time.Since(began) < d {
				t.Errorf("with kernel %v, a sleep of %v took %v", kernel, d, time.Since(began))
			}
		}
		a.Close()
	}
}
