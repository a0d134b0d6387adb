//go:build linux

package main

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/internal/testnats"
	"github.com/farfield-engine/farfield/internal/testpostgres"
)

// TestClusterPage runs the commands of the page's first section, on free ports.
func TestClusterPage(t *testing.T) {
	testnats.Program(t)
	page, err := os.ReadFile("../../docs/cluster.md")
	testpostgres.Require(t, err)
	section, _, _ := strings.Cut(string(page), "\n## Settings")
	script := "set -e\n"
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1) {
		script += block[1]
	}
	for _, port := range []string{"5544", "4244", "7701", "7702", "7703", "7801", "7802", "7803"} {
		_, free, _ := net.SplitHostPort(testnats.FreeAddr(t))
		script = regexp.MustCompile(`\b`+port+`\b`).ReplaceAllString(script, free)
	}

	dir, err := os.MkdirTemp("", "farfield-cluster") //nolint:usetesting // Another user must be able to reach it, and the copy of the program in it.
	testpostgres.Require(t, err)
	defer os.RemoveAll(dir)
	program, err := exec.LookPath("headless")
	testpostgres.Require(t, err)
	testpostgres.Require(t, exec.Command("install", program, dir).Run())
	testpostgres.Require(t, testpostgres.HandOver(dir))

	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	defer cancel()
	// A daemon leaves the process group, so the shell stops PostgreSQL however it ends.
	shell := exec.CommandContext(ctx, "bash", "-c", "trap 'pg_ctl stop -D postgres -m immediate 2>/dev/null || true' EXIT\n"+script)
	shell.Dir, shell.Env = dir, []string{"PATH=" + dir + ":/usr/bin:/bin", "HOME=" + dir}
	shell.SysProcAttr = testpostgres.Unprivileged()
	shell.SysProcAttr.Setpgid = true
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGTERM) }
	shell.WaitDelay = 5 * time.Second
	out, err := shell.CombinedOutput()
	if err != nil && shell.Process != nil {
		_ = shell.Cancel() // Its nodes may have gone already.
	}
	logs, _ := filepath.Glob(filepath.Join(dir, "[ot]*.log"))
	for _, name := range logs {
		text, _ := os.ReadFile(name)
		out = append(out, text...)
	}
	said := string(out)
	if err != nil || strings.Count(said, "3 connected, 0 refused, 0 errors") != 2 || strings.Count(said, "met another node") != 6 || strings.Contains(said, "ERROR") {
		t.Fatalf("%v\n%s", err, out)
	}
}
