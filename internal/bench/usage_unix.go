//go:build unix

package bench

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func readUsage() (usage, error) {
	var r syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &r); err != nil {
		return usage{}, fmt.Errorf("cannot read this process's CPU time: %w", err)
	}
	u := usage{cpu: time.Duration(r.Utime.Nano() + r.Stime.Nano())}
	status, err := os.ReadFile("/proc/self/status")
	if err == nil {
		// On Linux the peak in Rusage can be the parent's.
		err = errors.Join(scanKiB(status, "VmRSS:", &u.rss), scanKiB(status, "VmHWM:", &u.peakRSS))
	} else if status, err = exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(os.Getpid())).Output(); err == nil {
		// macOS has no /proc, and its own call needs cgo. It alone gives the peak in bytes.
		if u.peakRSS, err = int64(r.Maxrss), scanKiB(status, "", &u.rss); runtime.GOOS != "darwin" { //nolint:unconvert // It is narrower on 32 bits.
			u.peakRSS <<= 10
		}
	}
	if err != nil {
		return usage{}, fmt.Errorf("cannot read this process's memory: %w", err)
	}
	return u, nil
}

// scanKiB reads the number of KiB that follows a label, as bytes.
func scanKiB(text []byte, label string, size *int64) error {
	_, after, _ := strings.Cut(string(text), label)
	_, err := fmt.Sscan(after, size)
	*size <<= 10
	return err
}
