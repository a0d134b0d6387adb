package bench

import (
	"io"
	"log/slog"
	"testing"
	"time"
)

func TestPlayersAreMeasuredThroughSockets(t *testing.T) {
	job := Job{Scenario: "players", N: 27, Duration: 1500 * time.Millisecond, Data: t.TempDir(), Log: slog.New(slog.DiscardHandler)}
	s, err := job.resolve()
	if err != nil {
		t.Fatal(err)
	}
	subjectIn, driverOut := io.Pipe()
	driverIn, subjectOut := io.Pipe()
	served := make(chan error)
	go func() {
		err := Serve(t.Context(), subjectIn, subjectOut, job.Log)
		_ = subjectOut.Close()
		served <- err
	}()
	report, err := s.conduct(t.Context(), job, newLink(driverIn, driverOut))
	_ = driverOut.Close()
	if subjectErr := <-served; err != nil || subjectErr != nil {
		t.Fatal(err, subjectErr)
	}
	if report["connected"] != float64(job.N) || report["saw_whole_group"] != job.N {
		t.Errorf("not everyone took part:\n%v", report)
	}
	for _, key := range []string{"cpu_us_per_player_s", "bytes_per_player_s", "server_side_speed"} {
		if figure, _ := report[key].(float64); figure <= 0 {
			t.Errorf("%s is %v", key, report[key])
		}
	}
}

func TestPlayersWhoStandStrayOrAreMissingFailTheCheck(t *testing.T) {
	for name, c := range map[string]struct {
		walk    walk
		players int
		ok      bool
	}{
		"walking":  {walk{distance: 38, farthest: 15}, 1, true},
		"standing": {walk{distance: 4, farthest: 15}, 1, false},
		"straying": {walk{distance: 38, farthest: 30}, 1, false},
		"missing":  {walk{distance: 38, farthest: 15}, 2, false},
	} {
		if report := (walks{nil: &c.walk}).check(c.players, 10*time.Second); report.OK() != c.ok {
			t.Errorf("%s gave\n%v", name, report)
		}
	}
}
