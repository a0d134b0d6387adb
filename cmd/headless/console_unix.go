//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// consoleInput returns standard input, in a form that a background job can read.
func consoleInput() io.Reader {
	// The signal would stop the whole server. Ignored, it makes the read fail.
	signal.Ignore(syscall.SIGTTIN)
	return patientInput{}
}

// patientInput waits for the job to be brought to the foreground.
type patientInput struct{}

func (patientInput) Read(p []byte) (int, error) {
	for {
		if n, err := os.Stdin.Read(p); !errors.Is(err, syscall.EIO) {
			return n, err
		}
		time.Sleep(time.Second)
	}
}
