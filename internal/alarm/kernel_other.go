//go:build !linux

package alarm

import "time"

// kernelTimer exists only on Linux.
type kernelTimer struct{}

func newKernelTimer() *kernelTimer { return nil }

func (*kernelTimer) sleep(time.Duration) bool { return false }

func (*kernelTimer) close() {}
