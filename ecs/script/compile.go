package script

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// maxUpvalues is Lua's own limit, which gopher-lua does not keep.
const maxUpvalues = 60

// Program is a compiled script. It never changes, so all goroutines can share it.
type Program struct {
	file     string
	proto    *lua.FunctionProto
	handlers []string
	strings  []string
	weight   int
	requires []requirement
	modules  map[string]*lua.FunctionProto
}

// Handles reports whether the script has a handler for an event.
func (p *Program) Handles(event string) bool { return slices.Contains(p.handlers, event) }

// Strings returns the strings that are written in the script, so that what they name
// can be read ahead. The caller must not change the slice.
func (p *Program) Strings() []string { return p.strings }

// Compile checks a script and its modules, and runs its top level once. Errors begin with the file
// and, if the fault has one, the line.
func (e *Engine[H]) Compile(file string, source []byte) (*Program, error) {
	p, err := compile(file, source)
	if err != nil {
		return nil, err
	}
	p.modules = map[string]*lua.FunctionProto{}
	if err := e.link(p, p); err != nil {
		return nil, err
	}
	err = e.borrow(p, MaxSteps, func(v *vm[H]) {
		on := v.start(p).RawGetString("on")
		handlers, ok := on.(*lua.LTable)
		if !ok {
			v.l.RaiseError("on must stay a table: write handlers like function on.use(player)")
		}
		handlers.ForEach(func(event, handler lua.LValue) {
			name, _ := event.(lua.LString)
			if !slices.Contains(e.events, string(name)) || handler.Type() != lua.LTFunction {
				v.l.RaiseError("on.%.40s is not a handler: the events are %s", string(name), strings.Join(e.events, ", "))
			}
			p.handlers = append(p.handlers, string(name))
		})
	}, new(usage))
	if err != nil {
		return nil, err
	}
	return p, nil
}

func compile(file string, source []byte) (p *Program, err error) {
	if len(source) > MaxSource {
		return nil, fmt.Errorf("%s: a script can be at most %d KiB", file, MaxSource>>10)
	}
	defer func() {
		if fault := recover(); fault != nil {
			p, err = nil, fmt.Errorf("%s:%v", file, fault)
		}
	}()
	chunk, err := parse.Parse(bytes.NewReader(bytes.TrimPrefix(source, []byte("\ufeff"))), file)
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		line := syntax.Pos.Line
		if line == parse.EOF {
			line = bytes.Count(bytes.TrimRight(source, " \t\r\n"), []byte("\n")) + 1
		}
		return nil, fmt.Errorf("%s:%d: %s near %.40q", file, line, syntax.Message, syntax.Token)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	var w rewriter
	proto, err := lua.Compile(w.block(chunk), file)
	if fault, ok := errors.AsType[*lua.CompileError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", file, fault.Line, fault.Message)
	}
	tighten(proto)
	slices.Sort(w.strings)
	p = &Program{file: file, proto: proto, strings: slices.Compact(w.strings), weight: 1, requires: w.requires}
	for _, s := range p.strings {
		p.weight = max(p.weight, weigh(s))
	}
	return p, nil
}

func tighten(proto *lua.FunctionProto) {
	if proto.NumUpvalues > maxUpvalues {
		panic(fmt.Sprintf("%d: a function can use at most %d outer locals", proto.LineDefined, maxUpvalues))
	}
	// Lua 5.0's arg would be a table that no meter sees.
	proto.IsVarArg &^= lua.VarArgNeedsArg
	for _, inner := range proto.FunctionPrototypes {
		tighten(inner)
	}
}
