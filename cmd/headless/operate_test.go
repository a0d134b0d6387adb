package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol/transport"
)

func TestCommandsFromAnotherTerminal(t *testing.T) {
	// Its standard input is at its end from the start.
	data := t.TempDir()
	s := start(t, data, "--flat", "--log-format=json")
	address, err := transport.ParseAddress(s.join)
	if err != nil {
		t.Fatal(err)
	}
	ann := client.Connect(t.Context(), client.Config{Dial: address.Dial, Name: "Ann Lee", Token: []byte("a token for the terminal")})
	defer ann.Close()
	if err := ann.AwaitPlaying(t.Context()); err != nil {
		t.Fatal(err)
	}
	expect := func(want string, args ...string) {
		t.Helper()
		cmd := exec.Command("headless", args...)
		cmd.Dir = data
		if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), want) {
			t.Fatalf("%v gave %s", args, out)
		}
	}
	tokenFile := filepath.Join(data, "admin-token")
	expect("Ann Lee is at -70,-5.", "teleport", "Ann Lee", "-70,-5", "--data", data)
	expect(`"cell":"-3,-1"`, "list", "--json", "--admin", s.admin, "--token-file", tokenFile)
	expect("Deleted 0 things in cell -3,-1", "clear", "--data", data, "-3,-1")
	expect("Usage: headless kick", "help", "kick")
	expect("needs the token", "list", "--admin", s.admin)
	expect("refused the token", "list", "--admin", s.admin, "--token", "wrong")
	expect("Copied", "backup", "near", "--data", data)
	expect("Restored", "restore", "near", "--data", data)
	expect("Banned", "ban", "Ann Lee", "--data", data)

	s.kill()
	expect("no longer banned", "unban", "ann", "lee", "--data", data)
	expect("no server is running", "list", "--data", data)

	token, err := os.ReadFile(tokenFile)
	if err != nil || strings.Contains(s.log.String(), strings.TrimSpace(string(token))) {
		t.Errorf("the token is in the log, or %v", err)
	}
	var logged []string
	for _, line := range jsonLines[struct{ Command string }](t, s.log.Bytes()) {
		logged = append(logged, line.Command)
	}
	if got := strings.Join(logged, " "); got != "teleport clear restore ban" {
		t.Errorf("the log has more or less than the commands that changed something:\n%s", &s.log)
	}
}
