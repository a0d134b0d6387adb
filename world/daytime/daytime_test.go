package daytime

import (
	"testing"
	"time"
)

func TestTheDayGoesRound(t *testing.T) {
	const day = 24 * time.Minute
	for age, want := range map[time.Duration]struct {
		clock    string
		daylight float64
	}{
		0:                       {"08:00", 1},
		13 * time.Minute:        {"21:00", 0.5},
		990 * time.Second:       {"00:30", 0},
		21 * time.Minute:        {"05:00", 0.5},
		1e6*day + 4*time.Minute: {"12:00", 1},
	} {
		if h := At(age, day); h.String() != want.clock || h.Daylight() != want.daylight {
			t.Errorf("after %v it is %v with daylight %v, want %v", age, h, h.Daylight(), want)
		}
	}
	if At(time.Hour, 0) != Noon {
		t.Error("a world without a day's length has a night")
	}
}
