//go:build !linux

package testpostgres

import (
	"os"
	"syscall"
)

var abort = os.Kill

func unprivileged() *syscall.SysProcAttr { return nil }

func handOver(string) error { return nil }
