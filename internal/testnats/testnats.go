// Package testnats runs a throwaway NATS server with JetStream for tests.
package testnats

import (
	"net"
	"os/exec"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/internal/loopback"
)

// Password is in the URL, so that tests can look for it in what a program prints.
const Password = "s3cret-gooseberry"

// Server is NATS on a loopback port of its own.
type Server struct {
	// Addr is its host and port, which a restart keeps.
	Addr string

	t            testing.TB
	program, dir string
	flags        []string
	process      *exec.Cmd
}

// Program returns the path of nats-server, or skips the test.
func Program(t testing.TB) string {
	t.Helper()
	// Debian puts it where only root's PATH looks.
	for _, name := range []string{"nats-server", "/usr/sbin/nats-server"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("nats-server is not installed")
	return ""
}

// FreeAddr returns a loopback address that nothing was listening on just now.
func FreeAddr(t testing.TB) string {
	t.Helper()
	addr, err := loopback.FreeAddr()
	if err != nil {
		t.Fatal(err)
	}
	return addr
}

// Start runs a server until the test ends, or skips the test.
func Start(t testing.TB, flags ...string) *Server {
	t.Helper()
	s := &Server{t: t, program: Program(t), Addr: FreeAddr(t), dir: t.TempDir(), flags: flags}
	t.Cleanup(s.Stop)
	s.Resume()
	return s
}

// URL returns the server's URL, with its credentials.
func (s *Server) URL() string { return "nats://farfield:" + Password + "@" + s.Addr }

// Resume starts a server that was stopped, and waits until it listens.
func (s *Server) Resume() {
	s.t.Helper()
	host, port, _ := net.SplitHostPort(s.Addr) // It came from a listener.
	flags := []string{"--addr", host, "--port", port, "--jetstream", "--store_dir", s.dir, "--user", "farfield", "--pass", Password}
	process := exec.Command(s.program, append(flags, s.flags...)...)
	if err := process.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.process = process
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		conn, err := net.Dial("tcp", s.Addr)
		if err == nil {
			_ = conn.Close() // It was only a probe.
			return
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("nats-server did not start: %v", err)
		}
	}
}

// Stop ends the server at once, as a crash would.
func (s *Server) Stop() {
	if s.process != nil {
		_ = s.process.Process.Kill() // It may have ended already.
		_ = s.process.Wait()
		s.process = nil
	}
}

// Pid returns the id of the running server's process.
func (s *Server) Pid() int { return s.process.Process.Pid }
