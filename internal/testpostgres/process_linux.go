package testpostgres

import (
	"os"
	"syscall"
)

// nobody runs PostgreSQL in place of root, which it refuses.
const nobody = 65534

var abort os.Signal = syscall.SIGQUIT

// Unprivileged returns how to run PostgreSQL's programs. It also ends them with a test that is killed.
func Unprivileged() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() == 0 {
		attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return attributes
}

// HandOver gives a folder to the user that [Unprivileged] runs as.
func HandOver(dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(dir, nobody, nobody)
}
