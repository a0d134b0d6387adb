//go:build !linux

package testpostgres

import (
	"os"
	"syscall"
)

var abort = os.Kill

// Unprivileged returns how to run PostgreSQL's programs.
func Unprivileged() *syscall.SysProcAttr { return nil }

// HandOver gives a folder to the user that [Unprivileged] runs as.
func HandOver(string) error { return nil }
