package main

import (
	"log/slog"
	"os"

	"github.com/farfield-engine/farfield/internal/cli"
)

// logFlags say what is logged to standard error, and how.
type logFlags struct {
	LogLevel  string `group:"Logs" help:"The least that is logged: error, warn, info, or debug for who joins and leaves." default:"info" enum:"error,warn,info,debug" env:"FARFIELD_LOG_LEVEL"`
	LogFormat string `group:"Logs" help:"text for key=value lines, or json." default:"text" enum:"text,json" env:"FARFIELD_LOG_FORMAT"`
}

func (f *logFlags) logger() *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(f.LogLevel)) // The parser has checked it.
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	}
	return cli.Logger(level)
}
