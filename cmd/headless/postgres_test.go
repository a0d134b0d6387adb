package main

import (
	"bytes"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/farfield-engine/farfield/internal/testpostgres"
)

func TestAWorldMovesToPostgreSQLAndBack(t *testing.T) {
	url, before, after := testpostgres.Start(t).Fresh(t), t.TempDir(), t.TempDir()
	// trade plays until every bot has acted, and returns all that the save then has.
	trade := func(data string, flags ...string) []string {
		s := start(t, data, append(flags, "--sandbox")...)
		headless(t, "bots", "--connect", s.join, "--count=4", "--pattern=trade", "--duration=1s")
		_, status := fetch(t, "GET", s.admin+"api/status")
		if err := s.Process.Signal(syscall.SIGTERM); err != nil || s.Wait() != nil {
			t.Fatalf("the server did not stop cleanly: %s", &s.log)
		}
		if strings.Contains(status+s.log.String(), testpostgres.Password) {
			t.Errorf("the password shows in %s%s", status, &s.log)
		}
		return instances(t, append(flags, "--data", data)...)
	}
	move := func(want []string, from, to string, flags ...string) {
		if said := headless(t, "copy", from, to); bytes.Contains(said, []byte(testpostgres.Password)) {
			t.Errorf("the password shows in %s", said)
		}
		headless(t, append([]string{"check"}, flags...)...)
		if got := instances(t, flags...); !slices.Equal(got, want) {
			t.Fatalf("the copy has\n%v\nand the original\n%v", got, want)
		}
	}
	move(trade(before), before, url, "--store", url, "--data", before)
	move(trade(t.TempDir(), "--store", url), url, after, "--data", after)

	marbles := 0
	for _, stack := range jsonLines[found](t, headless(t, "find", "--data", after, "--record=marble", "--json")) {
		marbles += stack.Count
	}
	if marbles != 40 {
		t.Errorf("four characters have %d marbles", marbles)
	}
}

func TestAServersFolderLeadsToItsWorldInPostgreSQL(t *testing.T) {
	url, data := testpostgres.Start(t).Fresh(t), t.TempDir()
	start(t, data, "--store", url, "--flat")
	t.Chdir(t.TempDir())
	headless(t, "backup", "--data", data, "near")
	headless(t, "check", "--data", "near")
	for want, args := range map[string][]string{
		"has a save of its own": {"--store", url, "--data", "near", "--listen=127.0.0.1:0", "--admin=off"},
		"headless copy":         {"restore", "near", "--data", data},
		"cannot be a URL":       {"backup", url, "--data", data},
		"with --store":          {"check", "--data", url},
	} {
		said, _ := exec.CommandContext(t.Context(), "headless", args...).CombinedOutput()
		if !bytes.Contains(said, []byte(want)) || bytes.Contains(said, []byte(testpostgres.Password)) {
			t.Errorf("want %q, got %s", want, said)
		}
	}
}

func instances(t *testing.T, flags ...string) []string {
	return slices.Sorted(strings.Lines(string(headless(t, append([]string{"find", "--json"}, flags...)...))))
}
