package testpostgres

import (
	"os"
	"syscall"
)

// nobody runs PostgreSQL in place of root, which it refuses.
const nobody = 65534

var abort os.Signal = syscall.SIGQUIT

// unprivileged also ends the server with a test that is killed.
func unprivileged() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() == 0 {
		attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return attributes
}

func handOver(dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(dir, nobody, nobody)
}
