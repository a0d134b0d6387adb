//go:build !js

package cli

import (
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/world/blob"
)

// ContentOptions are how the programs open content: over the demo, and with its
// scripts checked.
func ContentOptions(log *slog.Logger) pack.Options {
	return pack.Options{Base: demo.Content(), CheckScript: systems.CheckScript, Log: log}
}

// SaveDir returns the default folder of one kind of save, such as "server", for
// what --content names. Each path has its own, and an empty one is the demo's.
func SaveDir(kind, content string) string {
	if content == "" {
		return DataDir(kind)
	}
	if whole, err := filepath.Abs(content); err == nil {
		content = whole
	}
	if resolved, err := filepath.EvalSymlinks(content); err == nil {
		content = resolved
	}
	if filepath.Base(content) == "content.toml" {
		content = filepath.Dir(content)
	}
	return DataDir("content", fmt.Sprintf("%.40s-%.8s", filepath.Base(content), blob.Of([]byte(content))), kind)
}
