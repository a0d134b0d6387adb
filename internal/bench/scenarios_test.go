package bench

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// rehearse runs a scenario that has no clients in this process, on a fake clock.
func rehearse(t *testing.T, scenario string, n int) (report Report) {
	job := Job{Scenario: scenario, N: n, Duration: time.Second, Data: t.TempDir(), Log: slog.New(slog.DiscardHandler)}
	synctest.Test(t, func(t *testing.T) {
		s, err := job.resolve()
		if err == nil && s.prepare != nil {
			err = s.prepare(t.Context(), job)
		}
		if err == nil {
			report, err = s.measure(t.Context(), job, nil)
		}
		if err != nil || !report.OK() {
			t.Fatalf("%v\n%v", err, report)
		}
	})
	return report
}

func TestNPCsWalkTurnAndAreSaved(t *testing.T) {
	report := rehearse(t, "npcs", 60)
	speed, turns := report["mean_speed"].(float64), report["turns_per_npc_s"].(float64)
	if report["alive"] != 60 || report["saving_npcs"] != 60 || speed > 2 || turns < 0.8 || turns > 1.2 {
		t.Errorf("\n%v", report)
	}
}

func TestStreamingBringsEverySavedObjectIntoPlay(t *testing.T) {
	if report := rehearse(t, "stream", 20); report["objects_activated"] != 20*objectsPerCell {
		t.Errorf("\n%v", report)
	}
}

func TestAJobOutOfRangeIsRefused(t *testing.T) {
	for want, job := range map[string]Job{
		"choose from npcs, players, stream": {Scenario: "herds"},
		"--n -1":                            {Scenario: "npcs", N: -1},
		"--n 1000001":                       {Scenario: "stream", N: 1_000_001},
		"--duration 1ms":                    {Scenario: "npcs", Duration: time.Millisecond},
	} {
		if _, err := Run(t.Context(), job, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
