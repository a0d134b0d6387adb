package alarm

import (
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// kernelTimer is a timerfd. It is never read: setting it again clears it.
type kernelTimer struct {
	file *os.File
	raw  syscall.RawConn
	// step is advance, bound once so that sleeping allocates nothing.
	step  func(fd uintptr) bool
	when  unix.ItimerSpec
	set   bool
	errno syscall.Errno
}

// newKernelTimer returns nil if the kernel refuses one.
func newKernelTimer() *kernelTimer {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return nil
	}
	k := &kernelTimer{file: os.NewFile(uintptr(fd), "alarm")}
	k.raw, _ = k.file.SyscallConn() // Only a nil file fails.
	k.step = k.advance
	return k
}

// sleep reports whether it could.
func (k *kernelTimer) sleep(d time.Duration) bool {
	k.when.Value, k.set = unix.NsecToTimespec(d.Nanoseconds()), false
	return k.raw.Read(k.step) == nil && k.errno == 0
}

// advance sets the timer and asks the poller to wait, and then ends the wait.
func (k *kernelTimer) advance(fd uintptr) (done bool) {
	if k.set {
		return true
	}
	// An ordinary system call would wake the runtime's monitor thread.
	_, _, k.errno = unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, fd, 0, uintptr(unsafe.Pointer(&k.when)), 0, 0, 0)
	k.set = true
	return k.errno != 0
}

func (k *kernelTimer) close() { _ = k.file.Close() }
