package transport

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// direct reads and writes a socket without telling Go's scheduler, which is safe
// since the calls never block. Each ordinary call on a mostly idle server wakes the
// runtime's monitor thread, and that costs more than the call.
type direct struct {
	conn    syscall.RawConn
	in, out call
}

// call is one direction's system call, kept so that making it allocates nothing.
type call struct {
	try   func(fd uintptr) (done bool)
	p     []byte
	n     uintptr
	errno syscall.Errno
}

// open reports whether conn is a socket that d can use.
func (d *direct) open(conn net.Conn) bool {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return false
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return false
	}
	d.conn = raw
	// These calls skip the checks that read and write make of any file.
	d.in.try = func(fd uintptr) bool {
		d.in.make(unix.SYS_RECVFROM, fd)
		return d.in.errno != syscall.EAGAIN
	}
	d.out.try = func(fd uintptr) bool {
		d.out.make(unix.SYS_SENDTO, fd)
		return true
	}
	return true
}

func (c *call) make(trap, fd uintptr) {
	for c.errno = syscall.EINTR; c.errno == syscall.EINTR; {
		c.n, _, c.errno = syscall.RawSyscall6(trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(c.p))), uintptr(len(c.p)), 0, 0, 0)
	}
}

// result returns the call's outcome, given what the poller made of it.
func (c *call) result(name string, err error) (int, error) {
	c.p = nil
	switch {
	case err != nil || c.errno == syscall.EAGAIN:
		return 0, err
	case c.errno != 0:
		return 0, os.NewSyscallError(name, c.errno)
	}
	return int(c.n), nil
}

// read waits for input, as [net.Conn.Read] does.
func (d *direct) read(p []byte) (int, error) {
	d.in.p = p
	n, err := d.in.result("read", d.conn.Read(d.in.try))
	if n == 0 && err == nil && len(p) > 0 {
		err = io.EOF
	}
	return n, err
}

// offer writes as much as the kernel has room for.
func (d *direct) offer(p []byte) (int, error) {
	d.out.p = p
	return d.out.result("write", d.conn.Write(d.out.try))
}
