// Package alarm puts a goroutine to sleep for less CPU than package time does.
//
// One of Go's timers wakes three threads, which costs about 90 µs: as much as stepping
// two thousand creatures. The kernel's own timer, behind the network poller, wakes one.
package alarm

import "time"

// idleEnough is the shortest sleep that uses the kernel's timer. A busy process looks at
// its timers sooner than it polls the network, and has its threads awake anyway.
const idleEnough = 45 * time.Millisecond

// Alarm is for one goroutine.
type Alarm struct {
	timer  *time.Timer
	kernel *kernelTimer
}

// New returns an alarm, which the caller must close. It uses the kernel's timer only if
// asked to, since [testing/synctest] cannot fake that.
func New(kernel bool) *Alarm {
	a := &Alarm{timer: time.NewTimer(0)}
	if kernel {
		a.kernel = newKernelTimer()
	}
	return a
}

// Sleep returns after about d. It is for short sleeps: closing stop may not cut one short.
func (a *Alarm) Sleep(d time.Duration, stop <-chan struct{}) {
	if a.kernel != nil && d >= idleEnough && a.kernel.sleep(d) {
		return
	}
	a.timer.Reset(d)
	select {
	case <-a.timer.C:
	case <-stop:
	}
}

// Close frees the alarm.
func (a *Alarm) Close() {
	if a.timer.Stop(); a.kernel != nil {
		a.kernel.close()
	}
}
