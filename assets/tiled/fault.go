package tiled

import (
	"fmt"
	"slices"
)

// Fault is something wrong in a file.
type Fault struct {
	// File is a path in the loader's file system.
	File string
	// Line counts from 1. It is 0 for a fault of the whole file.
	Line          int
	Cause, Remedy string
	// Minor marks a fault in spite of which the map loads, such as the missing
	// image of a tile that it does not use.
	Minor bool
	// Outside marks a reference that leads out of the file system.
	Outside bool
}

func (f Fault) Error() string {
	if f.Line == 0 {
		return fmt.Sprintf("%s: %s: %s", f.File, f.Cause, f.Remedy)
	}
	return fmt.Sprintf("%s:%d: %s: %s", f.File, f.Line, f.Cause, f.Remedy)
}

// Faults is every fault found, minor ones included. It is the type of all the
// errors of a [Loader].
type Faults []Fault

// Error gives the first serious fault and counts the others, on one line.
func (fs Faults) Error() string {
	if len(fs) == 0 {
		return "no faults"
	}
	first := fs[max(0, slices.IndexFunc(fs, serious))].Error()
	if len(fs) == 1 {
		return first
	}
	return fmt.Sprintf("%s (and %d more)", first, len(fs)-1)
}

func serious(f Fault) bool { return !f.Minor }

// report collects the faults met while reading one file.
type report struct {
	faults Faults
	seen   map[Fault]bool
	failed bool
	// files are those that references have led to.
	files map[string]bool
}

func (r *report) need(file string) {
	if r.files == nil {
		r.files = map[string]bool{}
	}
	r.files[file] = true
}

func (r *report) add(faults ...Fault) {
	for _, f := range faults {
		// The fault that refuses a file is listed even after too many minor ones.
		if !r.seen[f] && (len(r.faults) < MaxFaults || serious(f) && !r.failed) {
			if r.seen == nil {
				r.seen = map[Fault]bool{}
			}
			r.seen[f] = true
			r.faults = append(r.faults, f)
		}
		r.failed = r.failed || serious(f)
	}
}

func (r *report) fail(at *node, remedy, format string, args ...any) {
	r.add(at.fault(remedy, format, args...))
}

func (r *report) warn(at *node, remedy, format string, args ...any) {
	r.addMinor(at.fault(remedy, format, args...))
}

func (r *report) addMinor(faults ...Fault) {
	for _, f := range faults {
		f.Minor = true
		r.add(f)
	}
}

// resave is the remedy for what Tiled itself would not have written.
const resave = "correct it, or save the file again from Tiled"
