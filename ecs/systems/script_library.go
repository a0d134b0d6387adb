package systems

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/script"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// logTicks is how long the log stays quiet about a script after it has reported it.
const logTicks = 10 * tick.PerSecond

// scriptLibrary is the content's scripts, each compiled once. All regions share it.
type scriptLibrary struct {
	files  fs.FS
	engine *script.Engine[*call]
	// records keeps those that scripts name, so that giving one reads no file.
	records *assets.Records
	scripts sync.Map // of *scriptFile, by name
	// touchable says that some script handles touch. Until then nobody looks for any.
	touchable atomic.Bool
}

// scriptFile is a script, or why it cannot run.
type scriptFile struct {
	once    sync.Once
	program *script.Program
	err     error
	// failures and halts limit what the log says of it.
	failures, halts logLimit
}

func newScriptLibrary(files fs.FS) *scriptLibrary {
	return &scriptLibrary{
		files: files, engine: newEngine(files),
		records: assets.NewRecords(files, func() time.Duration { return 0 }),
	}
}

func newEngine(files fs.FS) *script.Engine[*call] {
	engine := script.NewEngine(scriptEvents(), scriptFunctions())
	engine.Files = files
	return engine
}

// CheckScript returns the fault of a script's source or of its modules in files, or nil.
func CheckScript(files fs.FS, file string, source []byte) error {
	_, err := newEngine(files).Compile(file, source)
	return err
}

// prepare compiles a record's script, and those of all that it may give, spawn, yield or wear.
func (l *scriptLibrary) prepare(record *assets.Record) {
	if record.Script != "" {
		if _, begun := l.scripts.Load(record.Script); !begun {
			if file := l.file(record.Script); file.err == nil {
				l.prepareNamed(file.program.Strings())
			}
		}
		l.file(record.Script) // Waits for whoever began.
	}
	for _, id := range record.Needs() {
		if needed, err := l.records.Get(id); err == nil && len(needed.Needs()) == 0 {
			l.prepare(needed)
		}
	}
}

func (l *scriptLibrary) prepareNamed(ids []string) {
	for _, id := range ids {
		if record, err := l.records.Get(id); err == nil {
			l.prepare(record)
		}
	}
}

func (l *scriptLibrary) file(name string) *scriptFile {
	kept, ok := l.scripts.Load(name)
	if !ok {
		kept, _ = l.scripts.LoadOrStore(name, new(scriptFile))
	}
	file := kept.(*scriptFile)
	file.once.Do(func() {
		if file.program, file.err = l.compile("scripts/" + name + ".lua"); file.handles(onTouch) {
			l.touchable.Store(true)
		}
	})
	return file
}

func (l *scriptLibrary) compile(path string) (*script.Program, error) {
	source, err := script.ReadSource(l.files, path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s cannot be read: add it, or remove script from the record (%w)", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l.engine.Compile(path, source)
}

func (f *scriptFile) handles(event string) bool { return f.err == nil && f.program.Handles(event) }

// logLimit lets one report through in every logTicks.
type logLimit struct{ quietUntil, unreported atomic.Int64 }

func (l *logLimit) report(r *world.Region, message string, inst *world.Instance, err error) {
	now, until := int64(r.Now()), l.quietUntil.Load()
	if now < until || !l.quietUntil.CompareAndSwap(until, now+int64(logTicks)) {
		l.unreported.Add(1)
		return
	}
	r.Log().Warn(message, "error", err, "ref", inst.Ref(), slog.Int64("unreported", l.unreported.Swap(0)))
}
