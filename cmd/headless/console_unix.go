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
	// These would stop the server for a read in the background, and end it for an
	// answer that nobody reads. Ignored, they only make that read or write fail.
	signal.Ignore(syscall.SIGTTIN, syscall.SIGPIPE)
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
