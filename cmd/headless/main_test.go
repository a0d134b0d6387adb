package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this binary on the PATH as headless.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"headless": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Setup: func(env *testscript.Env) error {
		// Whatever a script starts stays off the default ports and data folder.
		env.Setenv("XDG_DATA_HOME", env.WorkDir)
		env.Setenv("FARFIELD_LISTEN", "127.0.0.1:0")
		env.Setenv("FARFIELD_ADMIN", "127.0.0.1:0")
		return os.CopyFS(env.WorkDir+"/format-1", os.DirFS("testdata/format-1"))
	}})
}

// running is a server in a process of its own.
type running struct {
	*exec.Cmd
	join, admin string
	log         bytes.Buffer
}

func start(t testing.TB, data string, flags ...string) *running {
	t.Helper()
	s := &running{Cmd: exec.Command("headless", append([]string{"--data", data, "--listen=127.0.0.1:0", "--admin=127.0.0.1:0"}, flags...)...)}
	s.Stderr = &s.log
	out, err := s.StdoutPipe()
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.kill)
	for lines := bufio.NewScanner(out); s.admin == ""; {
		if !lines.Scan() {
			s.kill()
			t.Fatalf("the server did not start: %s", &s.log)
		}
		switch words := strings.Fields(lines.Text()); words[0] {
		case "Join:":
			s.join = words[len(words)-1]
		case "Admin:":
			s.admin = words[1]
		}
	}
	return s
}

func (s *running) kill() {
	_ = s.Process.Kill()
	_ = s.Wait()
}

// headless runs a command that must succeed, and returns its output.
func headless(t testing.TB, args ...string) []byte {
	t.Helper()
	var log bytes.Buffer
	cmd := exec.Command("headless", args...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("headless %s: %v\n%s%s", strings.Join(args, " "), err, out, &log)
	}
	return out
}

func jsonLines[T any](t testing.TB, text []byte) (values []T) {
	t.Helper()
	for lines := json.NewDecoder(bytes.NewReader(text)); ; {
		var v T
		if err := lines.Decode(&v); err == io.EOF {
			return values
		} else if err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		values = append(values, v)
	}
}
