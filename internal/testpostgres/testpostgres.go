// Package testpostgres runs a throwaway PostgreSQL server for tests.
package testpostgres

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/farfield-engine/farfield/internal/loopback"
)

// Password is in every URL, so that tests can look for it in what a program prints.
const Password = "s3cret-marmalade"

// ErrNotInstalled is the reason to skip a test.
var ErrNotInstalled = errors.New("PostgreSQL's initdb and postgres are not installed")

// Server is PostgreSQL on a loopback port of its own.
type Server struct {
	// Addr is its host and port, which a restart keeps.
	Addr string

	programs, dir string
	process       *exec.Cmd
	schemas       atomic.Int64
}

// Start runs a server until the test ends, or skips the test.
func Start(t testing.TB) *Server {
	t.Helper()
	s, err := New()
	Require(t, err)
	t.Cleanup(s.Close)
	return s
}

// Require skips or fails a test for an error from [New].
func Require(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, ErrNotInstalled) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

// New runs a server, which the caller must close.
func New() (_ *Server, err error) {
	s := &Server{}
	if s.programs, err = findPrograms(); err != nil {
		return nil, err
	}
	if s.Addr, err = loopback.FreeAddr(); err != nil {
		return nil, err
	}
	if s.dir, err = os.MkdirTemp("", "farfield-postgres"); err != nil {
		return nil, err
	}
	if err = s.initialise(); err == nil {
		err = s.Resume()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func findPrograms() (string, error) {
	if path, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(path), nil
	}
	// Debian keeps them off the PATH.
	if paths, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(paths) > 0 {
		return filepath.Dir(paths[len(paths)-1]), nil
	}
	return "", ErrNotInstalled
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.programs, program), append(args, "-D", "data")...)
	cmd.Dir, cmd.SysProcAttr = s.dir, Unprivileged()
	return cmd
}

func (s *Server) initialise() error {
	err := os.WriteFile(filepath.Join(s.dir, "password"), []byte(Password), 0o644)
	if err := errors.Join(err, HandOver(s.dir)); err != nil {
		return err
	}
	out, err := s.command("initdb", "--no-sync", "--username=farfield", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C").CombinedOutput()
	if err != nil {
		return fmt.Errorf("initdb: %w: %s", err, out)
	}
	return nil
}

// Resume starts a server that was stopped, and waits until it answers.
func (s *Server) Resume() error {
	host, port, _ := net.SplitHostPort(s.Addr) // It came from a listener.
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	process := s.command("postgres", "-h", host, "-p", port, "-k", "", "-c", "shared_buffers=32MB")
	process.Stderr = log
	if err := process.Start(); err != nil {
		return err
	}
	s.process = process
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if err = s.exec(`SELECT`); err == nil {
			return nil
		}
	}
	said, _ := os.ReadFile(log.Name())
	return fmt.Errorf("postgres did not start: %w: %s", err, said)
}

// Stop ends the server at once, as a crash would.
func (s *Server) Stop() {
	if s.process != nil {
		_ = s.process.Process.Signal(abort)
		_ = s.process.Wait()
		s.process = nil
	}
}

// Close stops the server and deletes its files.
func (s *Server) Close() {
	s.Stop()
	_ = os.RemoveAll(s.dir)
}

func (s *Server) url() string {
	return "postgres://farfield:" + Password + "@" + s.Addr + "/postgres?sslmode=disable"
}

func (s *Server) exec(statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.url())
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

// Fresh returns the URL of a new, empty schema.
func (s *Server) Fresh(t testing.TB) string {
	t.Helper()
	name := fmt.Sprint("world", s.schemas.Add(1))
	Require(t, s.exec(`CREATE SCHEMA `+name))
	return s.url() + "&search_path=" + name
}

// Pid returns the id of the running server's first process.
func (s *Server) Pid() int { return s.process.Process.Pid }
