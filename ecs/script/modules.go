package script

import (
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

const (
	// ModuleFolder has the files that scripts can require.
	ModuleFolder = "scripts/lib"
	// MaxModules is how many one script can require, directly or not.
	MaxModules = 16
)

var moduleName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// requirement is a call of require with a name written out.
type requirement struct {
	name string
	line int
}

// ReadSource reads a script or a module, and no more of it than shows it to be too long.
func ReadSource(files fs.FS, path string) ([]byte, error) {
	f, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, MaxSource+1))
}

// link compiles into p all that a part of it requires, so that no handler reads a file.
func (e *Engine[H]) link(p, part *Program) error {
	for _, need := range part.requires {
		if p.modules[need.name] != nil {
			continue
		}
		fault := func(format string, args ...any) error {
			return fmt.Errorf("%s:%d: %s", part.file, need.line, fmt.Sprintf(format, args...))
		}
		path := ModuleFolder + "/" + need.name + ".lua"
		switch {
		case !moduleName.MatchString(need.name) || e.Files == nil:
			return fault("require takes the name of a file in %s, in lower case and without .lua", ModuleFolder)
		case len(p.modules) == MaxModules:
			return fault("a script can require at most %d modules", MaxModules)
		}
		source, err := ReadSource(e.Files, path)
		if err != nil {
			return fault("%s cannot be read: add it, or correct the name", path)
		}
		module, err := compile(path, source)
		if err != nil {
			return fault("%v", err)
		}
		p.modules[need.name], p.weight = module.proto, max(p.weight, module.weight)
		p.strings = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.strings, module.strings))))
		if err := e.link(p, module); err != nil {
			return err
		}
	}
	return nil
}

// require runs a module, once in each call and in that call's globals, and returns what
// it returns.
func (v *vm[H]) require(l *lua.LState) int {
	name := l.CheckString(1)
	value, begun := v.required[name]
	switch proto := v.program.modules[name]; {
	case proto == nil:
		l.RaiseError(`write the module's name out, like require("names")`)
	case begun && value == nil:
		l.RaiseError("the module %s requires itself: move what both need to a third", name)
	case !begun:
		v.allocate(l, closureBytes)
		v.required[name] = nil
		value = v.run(proto)
		v.required[name] = value
	}
	l.Push(value)
	return 1
}

// run runs a file's top level, and returns its first result.
func (v *vm[H]) run(proto *lua.FunctionProto) lua.LValue {
	top := v.l.NewFunctionFromProto(proto)
	top.Env = v.globals
	v.l.Push(top)
	v.l.Call(0, 1)
	defer v.l.Pop(1)
	return v.l.Get(-1)
}
