// Command notices writes, to the file that it is given, the licences of the
// libraries in the two programs. Those licences ask to go with any binary.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/internal/cli"
)

var licenceFile = regexp.MustCompile(`(?i)^(.*licen[cs]e.*|copying.*|notice.*)$`)

func main() { cli.Main("notices", run) }

func run(ctx context.Context) error {
	if len(os.Args) != 2 {
		return errors.New("give the file to write")
	}
	folders, err := libraries(ctx)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	out.WriteString("Farfield's programs include these libraries, under these licences.\n")
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		files, err := os.ReadDir(folders[name])
		if err != nil {
			return err
		}
		files = slices.DeleteFunc(files, func(f os.DirEntry) bool { return f.IsDir() || !licenceFile.MatchString(f.Name()) })
		if len(files) == 0 {
			return fmt.Errorf("%s has no licence file: find out its terms before releasing it", name)
		}
		for _, file := range files {
			text, err := os.ReadFile(filepath.Join(folders[name], file.Name()))
			if err != nil {
				return err
			}
			fmt.Fprintf(&out, "\n===== %s: %s =====\n\n%s", name, file.Name(), text)
		}
	}
	return os.WriteFile(os.Args[1], out.Bytes(), 0o644)
}

// libraries returns the folder of each module that is linked on any system.
func libraries(ctx context.Context) (map[string]string, error) {
	const line = `{{if .Standard}}Go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	folders := map[string]string{}
	for _, system := range []string{"linux", "windows", "darwin"} {
		list := exec.CommandContext(ctx, "go", "list", "-deps", "-f", line, "./cmd/...")
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0"), os.Stderr
		lines, err := list.Output()
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(lines)) {
			if name, folder, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
				folders[name] = folder
			}
		}
	}
	return folders, nil
}
