package script

import (
	"context"
	"errors"
	"fmt"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// The limits of a script. Only MaxTime depends on a clock.
const (
	// MaxSource is the size of a script's file, in bytes.
	MaxSource = 64 << 10
	// MaxSteps is the work that one call can do. A step is about one instruction.
	MaxSteps = 100_000
	// MaxMemory is the bytes that one call can allocate, whether or not it keeps them.
	MaxMemory = 4 << 20
	// MaxDepth is how deep functions can call each other.
	MaxDepth = 64
	// MaxString is the length of a string, in bytes.
	MaxString = 4096
	// MaxIndex is the highest whole number that can be a table's key.
	MaxIndex = 4096
	// MaxState is the bytes of an instance's state, as it is saved.
	MaxState = 8 << 10
	// MaxPlayerState is the same for its state for one player.
	MaxPlayerState = 1 << 10
	// MaxNesting is how deep the tables of a state can be.
	MaxNesting = 8
	// MaxTime stops a call whose steps are far slower than they are charged for.
	// MaxSteps of anything known take a hundredth of it.
	MaxTime = time.Second
)

const (
	// clockSteps is how often a call looks at the clock.
	clockSteps = 256
	// maxPause is the most that counts between two looks, so that no call is blamed
	// for one stall of the whole process.
	maxPause = MaxTime / 10
)

// Cause is the kind of a call's failure.
type Cause uint8

const (
	// Mistake is an error that cost little.
	Mistake Cause = iota
	// Runaway is a breach of MaxSteps, MaxMemory or MaxDepth.
	Runaway
	// Overtime is a breach of MaxTime, which may be the machine's fault.
	Overtime
)

// What gopher-lua may allocate for each thing. A table reserves 32 entries of each
// kind on first use, and keeps every key three times.
const (
	tableBytes, entryBytes, slotBytes = 3072, 192, 64
	closureBytes                      = 1024
	// bytesPerStep turns allocation into work.
	bytesPerStep = 64
)

// meter counts what a call uses. It poses as a context, because gopher-lua asks its
// context's Done before every instruction and has no other hook.
type meter struct {
	context.Context
	closed chan struct{}
	clock  func() time.Time
	usage
}

type usage struct {
	steps, limit, bytes int
	// weight is the cost of an instruction. One that compares a string, or
	// finds a table's length, takes as long as the largest of those.
	weight int
	// holes counts the entries that were removed, which next still has to pass.
	holes int
	// elapsed is the time that had counted at the last look, and lookAt the step of the next.
	elapsed time.Duration
	looked  time.Time
	lookAt  int
	cause   Cause
}

// spend reports whether the call can go on.
func (m *meter) spend(steps int) bool {
	switch m.steps += steps; {
	case m.steps > m.limit:
		m.cause = Runaway
	case m.steps >= m.lookAt:
		now := m.clock()
		if !m.looked.IsZero() {
			m.elapsed += min(now.Sub(m.looked), maxPause)
		}
		if m.looked, m.lookAt = now, m.steps+clockSteps; m.elapsed > MaxTime {
			m.cause = Overtime
		}
	}
	return m.cause == Mistake
}

// Done implements [context.Context].
func (m *meter) Done() <-chan struct{} {
	if !m.spend(m.weight) {
		return m.closed
	}
	return nil
}

// Err implements [context.Context].
func (m *meter) Err() error {
	if m.cause == Overtime {
		return errors.New("it took more than " + MaxTime.String() + ": do less at once, or give the server more processor time")
	}
	return fmt.Errorf("it took more than %d steps: do less at once, and the rest on a timer", m.limit)
}

func (m *meter) work(l *lua.LState, steps int) {
	if !m.spend(steps) {
		l.RaiseError("%v", m.Err())
	}
}

func (m *meter) allocate(l *lua.LState, bytes int) {
	if m.bytes += bytes; m.bytes > MaxMemory {
		m.cause = Runaway
		l.RaiseError("it used more than %d MiB of memory: make fewer tables and strings", MaxMemory>>20)
	}
	m.work(l, bytes/bytesPerStep)
}

func (m *meter) sawList(length int) { m.weight = max(m.weight, 1+length/256) }

// weigh returns the cost of an instruction on a string, or on any part of it.
func weigh(text string) int { return 1 + len(text)/64 }

// made must be given every new string.
func (m *meter) made(text string) lua.LString {
	m.weight = max(m.weight, weigh(text))
	m.steps += len(text) / 32
	return lua.LString(text)
}

// reserve must come before a string is made.
func (m *meter) reserve(l *lua.LState, length int) {
	if length > MaxString {
		l.RaiseError("a string can be at most %d bytes long", MaxString)
	}
	m.allocate(l, length)
}
