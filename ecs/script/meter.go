package script

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// The limits of a script. None of them depends on a clock.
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
	usage
}

type usage struct {
	steps, limit, bytes int
	// weight is the cost of an instruction. One that compares or converts a string, or
	// finds a table's length, takes as long as the largest of those.
	weight int
	// holes counts the entries that were removed, which next still has to pass.
	holes int
}

// Done implements [context.Context].
func (m *meter) Done() <-chan struct{} {
	if m.steps += m.weight; m.steps > m.limit {
		return m.closed
	}
	return nil
}

// Err implements [context.Context].
func (m *meter) Err() error {
	return fmt.Errorf("it took more than %d steps: do less at once, and the rest on a timer", m.limit)
}

func (m *meter) work(l *lua.LState, steps int) {
	if m.steps += steps; m.steps > m.limit {
		l.RaiseError("%v", m.Err())
	}
}

func (m *meter) allocate(l *lua.LState, bytes int) {
	if m.bytes += bytes; m.bytes > MaxMemory {
		l.RaiseError("it used more than %d MiB of memory: make fewer tables and strings", MaxMemory>>20)
	}
	m.work(l, bytes/bytesPerStep)
}

func (m *meter) sawList(length int) { m.weight = max(m.weight, 1+length/256) }

// weigh returns the cost of an instruction on a string, or on any part of it. Digits
// count for more, since arithmetic reads a string as a number, and slowly.
func weigh(text string) int {
	var digits int
	for i := range len(text) {
		if text[i]-'0' <= 9 {
			digits++
		}
	}
	return 1 + len(text)/64 + max(digits-24, 0)/8
}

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
