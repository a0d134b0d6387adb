// Package script runs Lua that nobody has vouched for, within fixed limits. It knows
// nothing of the world: its user supplies the events and the functions.
//
// Every call runs the script's top level afresh, in globals of its own, and then one
// handler. Whatever calls share is out of a script's reach or cannot be changed, so
// only the encoded state outlives a call.
package script

import (
	"context"
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"
)

const (
	// callSteps is the cost of a call that does nothing.
	callSteps = 200
	// registers bounds the values on the stack, and so what one instruction can copy.
	registers = 2048
)

// Handle is a value that a script can keep and compare, but cannot make or look into.
type Handle uint64

// Function is something that scripts can call, on the host of the call under way. Its
// result is nil, a bool, an int, a float64, a string, a [Handle], an [Encoded], or a []any
// or [Fields] of those. An error is a refusal: the script gets false and its text.
type Function[H any] func(host H, args Args) (any, error)

// Fields is a table with strings for keys.
type Fields map[string]any

// Engine compiles and runs scripts. It is safe for concurrent use.
type Engine[H any] struct {
	// Clock measures [MaxTime]. It starts as time.Now, and must not change once in use.
	Clock func() time.Time
	// Files, if set, has the [ModuleFolder]. It must not change once in use.
	Files fs.FS

	events    []string
	functions map[string]Function[H]
	idle      chan *vm[H]
}

// NewEngine returns an engine whose scripts can handle events and call functions.
func NewEngine[H any](events []string, functions map[string]Function[H]) *Engine[H] {
	return &Engine[H]{time.Now, nil, events, functions, make(chan *vm[H], runtime.GOMAXPROCS(0))}
}

// Call is one event for one instance of a script.
type Call[H any] struct {
	Host  H
	Event string
	// Args are of the types that a [Function] can return.
	Args []any
	Self Handle
	// State is from an earlier [Result], or empty.
	State string
	// Page returns the same for a page. An error fails the handler.
	Page func(Page) (string, error)
	// Steps lowers [MaxSteps], if it is above zero.
	Steps int
}

// Result is what a call left behind. After a failure it has only Steps and Cause.
type Result struct {
	// State is empty for an empty table. Equal tables give equal text.
	State string
	// Pages has each page that the call opened.
	Pages map[Page]string
	Steps int
	Cause Cause
}

// Run calls a handler that the program has. Errors begin with the file and line.
func (e *Engine[H]) Run(p *Program, call Call[H]) (result Result, err error) {
	limit := MaxSteps
	if call.Steps > 0 {
		limit = min(limit, call.Steps)
	}
	var used usage
	if err = e.borrow(p, limit, func(v *vm[H]) { result = v.handle(p, &call) }, &used); err != nil {
		result = Result{}
	}
	result.Steps, result.Cause = used.steps, used.cause
	return result, err
}

// borrow does some work on an idle VM, and catches what it raises.
func (e *Engine[H]) borrow(p *Program, limit int, work func(*vm[H]), used *usage) error {
	var v *vm[H]
	select {
	case v = <-e.idle:
	default:
		v = e.newVM()
	}
	v.usage, v.line = usage{steps: callSteps, limit: limit, weight: p.weight}, 1
	err := v.protect(p, work)
	if *used = v.usage; err != nil {
		// The VM is dropped, so nothing depends on how well it unwinds. Making the next
		// is part of the cost.
		used.steps += MaxSteps / 20
		return err
	}
	v.call, v.program, v.globals = nil, nil, nil
	clear(v.handles)
	clear(v.pages)
	clear(v.required)
	select {
	case e.idle <- v:
	default:
	}
	return nil
}

// protect stands in for gopher-lua's PCall, which itself panics if the registers run out
// as a function is entered.
func (v *vm[H]) protect(p *Program, work func(*vm[H])) (err error) {
	defer func() {
		fault := recover()
		if fault == nil {
			return
		}
		text, raised := fault.(string)
		if !raised {
			text = "stack overflow, or a fault in the interpreter: " + fmt.Sprint(fault)
			if frame, ok := v.l.GetStack(0); ok {
				if _, err := v.l.GetInfo("S", frame, nil); err == nil && frame.LineDefined > 0 {
					v.line = frame.LineDefined
				}
			}
		}
		if strings.Contains(text, "stack overflow") || strings.Contains(text, "registry overflow") {
			v.cause = Runaway // gopher-lua has no other way to say so.
		}
		if !strings.HasPrefix(text, p.file+":") {
			text = fmt.Sprintf("%s:%d: %s", p.file, v.line, strings.TrimSpace(text))
		}
		err = fmt.Errorf("%.300s", strings.ToValidUTF8(text, "?"))
	}()
	work(v)
	return nil
}

// vm is a Lua state with the engine's functions.
type vm[H any] struct {
	sandbox
	// shared is the metatable through which each call's globals read the functions.
	shared *lua.LTable
	// call is nil while a top level runs.
	call    *Call[H]
	program *Program
	globals *lua.LTable
	pages   map[Page]*lua.LTable
	// required has what each module returned, or nil while it runs.
	required map[string]lua.LValue
	// line is where the handler begins, for a fault that has no line of its own.
	line int
}

// sandbox is the part of a VM that does not depend on the host.
type sandbox struct {
	meter
	l *lua.LState
	// handles gives equal handles one value, so that they compare and index as equal.
	handles map[Handle]*lua.LUserData
}

func (e *Engine[H]) newVM() *vm[H] {
	v := &vm[H]{pages: map[Page]*lua.LTable{}, required: map[string]lua.LValue{}}
	v.meter = meter{Context: context.Background(), clock: e.Clock, closed: make(chan struct{})}
	close(v.closed)
	v.l = lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: MaxDepth, RegistrySize: registers})
	v.l.Panic = func(l *lua.LState) { panic(l.Get(-1).String()) }
	v.handles = map[Handle]*lua.LUserData{}
	globals := v.library()
	for name, function := range e.functions {
		globals.RawSetString(name, v.l.NewFunction(func(l *lua.LState) int {
			v.needHandler(name)
			result, err := function(v.call.Host, Args{&v.sandbox, name})
			if err != nil {
				l.Push(lua.LFalse)
				l.Push(v.toLua(err.Error()))
				return 2
			}
			l.Push(v.toLua(result))
			return 1
		}))
	}
	v.l.SetFuncs(globals, map[string]lua.LGFunction{"player_state": v.playerState, "journal": v.journal, "require": v.require})
	v.shared = v.indexing(globals)
	v.l.SetContext(&v.meter)
	return v
}

func (v *vm[H]) needHandler(name string) {
	if v.call == nil {
		v.l.RaiseError("%s works only in a handler: call it from on.load", name)
	}
	v.work(v.l, 10)
}

// start runs a program's top level, and returns its globals.
func (v *vm[H]) start(p *Program) *lua.LTable {
	globals := v.l.CreateTable(0, 4)
	globals.Metatable = v.shared
	globals.RawSetString("on", v.l.CreateTable(0, len(p.handlers)))
	v.program, v.globals = p, globals
	v.run(p.proto)
	return globals
}

func (v *vm[H]) handle(p *Program, call *Call[H]) Result {
	globals := v.start(p)
	handler, ok := v.l.GetField(globals.RawGetString("on"), call.Event).(*lua.LFunction)
	if !ok {
		v.l.RaiseError("there is no on.%s", call.Event)
	}
	if !handler.IsG {
		v.line = handler.Proto.LineDefined
	}
	v.call = call
	globals.RawSetString("self", v.toLua(call.Self))
	globals.RawSetString("state", v.decode(call.State))
	v.l.Push(handler)
	for _, arg := range call.Args {
		v.l.Push(v.toLua(arg))
	}
	v.l.Call(len(call.Args), 0)

	return Result{State: v.encode("state", globals.RawGetString("state"), MaxState), Pages: v.encodePages()}
}
