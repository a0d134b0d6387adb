package bench

import (
	"fmt"
	"syscall"
	"time"
	"unsafe"
)

var getProcessMemoryInfo = syscall.NewLazyDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	size, pageFaults           uint32
	peakWorkingSet, workingSet uintptr
	_                          [6]uintptr
}

func readUsage() (usage, error) {
	process, err := syscall.GetCurrentProcess()
	var created, exited, system, user syscall.Filetime
	if err == nil {
		err = syscall.GetProcessTimes(process, &created, &exited, &system, &user)
	}
	if err != nil {
		return usage{}, fmt.Errorf("cannot read this process's CPU time: %w", err)
	}
	memory := memoryCounters{size: uint32(unsafe.Sizeof(memoryCounters{}))}
	if ok, _, err := getProcessMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&memory)), uintptr(memory.size)); ok == 0 {
		return usage{}, fmt.Errorf("cannot read this process's memory: %w", err)
	}
	return usage{span(system) + span(user), int64(memory.workingSet), int64(memory.peakWorkingSet)}, nil
}

func span(t syscall.Filetime) time.Duration {
	return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100
}
