package main

import (
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/farfield-engine/farfield/internal/bots"
)

func fetch(t *testing.T, method, url string, header ...string) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

func TestEveryPatternPlaysWithoutErrors(t *testing.T) {
	s := start(t, t.TempDir(), "--sandbox", "--seed=1", "--budget=16MiB")
	for pattern, worked := range map[string]func(bots.Summary) bool{
		"walk":   func(s bots.Summary) bool { return s.OthersSeen == 0 && s.BytesPerBotSecond > 0 },
		"groups": func(s bots.Summary) bool { return s.OthersSeen >= 5 },
		"tour":   func(s bots.Summary) bool { return s.Interiors > 6 },
		"travel": func(s bots.Summary) bool { return s.Crossings > 6 && s.Actions > 6 && s.AttachmentFaults == 0 },
		"trade":  func(s bots.Summary) bool { return s.Actions > 6 },
	} {
		t.Run(pattern, func(t *testing.T) {
			t.Parallel()
			out := headless(t, "bots", "--connect", s.join, "--count=6", "--pattern", pattern, "--prefix", pattern, "--duration=3s", "--json")
			if got := jsonLines[bots.Summary](t, out)[0]; got.Connected != 6 || got.MissingGround != 0 || !worked(got) {
				t.Errorf("got %s", out)
			}
		})
	}
}

func TestAnOperatorsDay(t *testing.T) {
	data := t.TempDir()
	s := start(t, data, "--sandbox")
	headless(t, "bots", "--connect", s.join, "--count=2", "--duration=100ms")

	for path, want := range map[string]string{
		"healthz": "ok", "metrics": "farfield_cells_loaded_total", "debug/pprof/": "goroutine", "api/status": `"budget_bytes":268435456`,
	} {
		if status, body := fetch(t, "GET", s.admin+path); status != http.StatusOK || !strings.Contains(body, want) {
			t.Errorf("%s gave %d: %.200s", path, status, body)
		}
	}
	if status, _ := fetch(t, "GET", s.admin+"api/status", "Origin", "https://elsewhere.example"); status != http.StatusForbidden {
		t.Errorf("another origin got %d", status)
	}
	if status, _ := fetch(t, "POST", s.admin+"api/commands/promote?name=bot1"); status != http.StatusUnauthorized {
		t.Errorf("a command without the token got %d", status)
	}
	if code := headless(t, "code", "BOT1", "--data", data); len(code) != len("ABCDE-FGHIJ\n") {
		t.Errorf("the code is %q", code)
	}
	headless(t, "promote", "bot1", "--data", data)

	copied := filepath.Join(t.TempDir(), "copy")
	headless(t, "backup", copied, "--data", data)
	if out := headless(t, "check", "--data", copied); !strings.Contains(string(out), "2 characters") {
		t.Errorf("the backup: %s", out)
	}

	taken := strings.Trim(strings.TrimPrefix(s.join, "http://"), "/")
	for want, args := range map[string][]string{
		"another server": {"--data", data, "--listen=127.0.0.1:0", "--admin=off"},
		"--listen":       {"--data", copied, "--listen", taken, "--admin=off"},
		"--admin":        {"--data", copied, "--listen=127.0.0.1:0", "--admin", taken},
		"join":           {"promote", "nobody", "--data", data},
	} {
		out, err := exec.Command("headless", args...).CombinedOutput()
		if err == nil || strings.Count(string(out), "\n") != 1 || !strings.Contains(string(out), want) {
			t.Errorf("%v gave %v: %s", args, err, out)
		}
	}

	if runtime.GOOS != "windows" {
		if err := s.Process.Signal(syscall.SIGTERM); err != nil || s.Wait() != nil {
			t.Errorf("stopping: %v\n%s", err, &s.log)
		}
	}
}

func TestNoGraphicsAreLinked(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || strings.Contains(string(out), "ebiten") {
		t.Errorf("%v: %s", err, out)
	}
}
