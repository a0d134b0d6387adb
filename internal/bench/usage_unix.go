//go:build unix

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"time"
)

func readUsage() (usage, error) {
	rss, err := resident()
	if err != nil {
		return usage{}, fmt.Errorf("cannot read this process's memory: %w", err)
	}
	var r syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &r); err != nil {
		return usage{}, fmt.Errorf("cannot read this process's CPU time: %w", err)
	}
	u := usage{cpu: time.Duration(r.Utime.Nano() + r.Stime.Nano()), rss: rss, peakRSS: int64(r.Maxrss)} //nolint:unconvert // It is narrower on 32 bits.
	if runtime.GOOS != "darwin" {
		u.peakRSS <<= 10
	}
	return u, nil
}

func resident() (int64, error) {
	var size int64
	if pages, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, err = fmt.Sscan(string(pages), new(int64), &size)
		return size * int64(os.Getpagesize()), err
	}
	// macOS has no /proc, and its own call needs cgo.
	kibibytes, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(os.Getpid())).Output()
	if err == nil {
		_, err = fmt.Sscan(string(kibibytes), &size)
	}
	return size << 10, err
}
