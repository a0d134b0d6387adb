// Command build compiles the browser client into the folder that it is given.
// "go generate ./server/web" runs it.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/server/web"
)

const gamePackage = "github.com/farfield-engine/farfield/cmd/game"

func main() { cli.Main("build", run) }

func run(ctx context.Context) error {
	if len(os.Args) != 2 {
		return errors.New("give the folder to build into, or run: go generate ./server/web")
	}
	out := os.Args[1]
	fmt.Fprintln(os.Stderr, "Compiling the browser client, which takes a minute or two the first time.")
	program, err := compile(ctx)
	if err != nil {
		return err
	}
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("cannot find the Go toolchain (%w): put go on PATH", err)
	}
	runtime, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", web.RuntimeFile))
	if err != nil {
		return fmt.Errorf("this Go toolchain is incomplete (%w): install one from go.dev", err)
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(program) // A buffer cannot fail.
	_ = packer.Close()

	if err := errors.Join(os.MkdirAll(out, 0o755), save(out, web.RuntimeFile, runtime), save(out, web.GameFile, packed.Bytes())); err != nil {
		return fmt.Errorf("cannot save the client (%w): check the permissions and free space of %s", err, out)
	}
	fmt.Fprintf(os.Stderr, "Built %s, %s compressed. Build headless again to include it.\n",
		humanize.IBytes(uint64(len(program))), humanize.IBytes(uint64(packed.Len())))
	return nil
}

func compile(ctx context.Context) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "farfield-wasm")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, "game.wasm")
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", program, gamePackage)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	build.Stdout, build.Stderr = os.Stderr, os.Stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("cannot compile the game for browsers (%w): see the compiler's messages above", err)
	}
	return os.ReadFile(program)
}

// save never leaves half a file for a server to embed. Embedding skips the
// draft, whose name starts with a dot.
func save(dir, name string, content []byte) error {
	draft := filepath.Join(dir, "."+name)
	if err := os.WriteFile(draft, content, 0o644); err != nil {
		return err
	}
	return os.Rename(draft, filepath.Join(dir, name))
}
