//go:build !unix && !windows

package bench

import "errors"

func readUsage() (usage, error) {
	return usage{}, errors.New("this system does not report what a process uses: run benchmarks on Linux, macOS or Windows")
}
