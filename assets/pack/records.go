package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/internal/tomlfile"
)

// maxScriptBytes is more than any engine takes, which names its own limit.
const maxScriptBytes = 1 << 20

func recordPath(id string) string { return "records/" + id + ".toml" }

func (p *pack) recordSource(id string) source {
	text, _ := readText(p.all, recordPath(id), tomlfile.MaxBytes) // It only finds lines.
	return source{recordPath(id), string(text)}
}

// readRecords reads every record once, so that a broken one is refused now and not
// when a player first meets it. A broken one is listed as nil.
func (p *pack) readRecords() {
	p.records = map[string]*assets.Record{}
	reader := assets.NewRecords(p.all, func() time.Duration { return 0 })
	for _, file := range list(p.all, "records", ".toml") {
		if p.interrupted() {
			return
		}
		id := stem(path.Base(file))
		record, err := reader.Get(id)
		if p.records[id] = record; errors.Is(err, assets.ErrUnknownRecord) {
			p.add(Fault{File: file, Cause: "the file's name is the record's ID, which is up to 64 lower-case letters, digits, _ and -",
				Remedy: "rename the file, like talking-hat.toml"})
		} else if err != nil {
			p.add(p.recordSource(id).refusal(err))
		}
	}
	p.checkStrayRecords()
	if _, ok := p.records[assets.PlayerRecord]; !ok {
		p.add(Fault{File: recordPath(assets.PlayerRecord), Cause: "the player's record is missing", Remedy: "add it, with a capacity"})
	}
	for _, id := range slices.Sorted(maps.Keys(p.records)) {
		if r := p.records[id]; r != nil && p.owns(recordPath(id)) {
			p.checkRecord(r)
		}
	}
	if p.CheckScript != nil && p.bare == "" {
		for _, file := range slices.Concat(list(p.own, "scripts/lib", ".lua"), list(p.own, "scripts", ".lua")) {
			if !p.interrupted() {
				p.checkScript(file)
			}
		}
	}
}

// checkStrayRecords reports the files that look like records and are not read.
func (p *pack) checkStrayRecords() {
	if p.bare != "" {
		return
	}
	// The folder is optional, and the walk follows no link.
	_ = fs.WalkDir(p.own, "records", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || p.interrupted():
			return fs.SkipAll
		case entry.Name()[0] == '.' && entry.IsDir():
			return fs.SkipDir
		case entry.Name()[0] != '.' && strings.EqualFold(path.Ext(name), ".toml") && name != recordPath(stem(entry.Name())):
			p.add(Fault{File: name, Cause: "the record is not read", Remedy: "move it to " + recordPath(stem(entry.Name())), Minor: true})
		}
		return nil
	})
}

func (p *pack) checkRecord(r *assets.Record) {
	fault := func(needle, remedy, format string, args ...any) {
		p.add(minor(p.recordSource(r.ID).fault(needle, remedy, format, args...)))
	}
	for _, id := range r.Needs() {
		if cause, remedy := p.judge(item{id, 1}); cause != "" {
			fault(id, remedy, "%s", cause)
		} else if worn := p.records[id]; worn != nil && slices.Contains(r.Wardrobe(), id) && worn.Wearable == nil && !worn.Attachable() {
			fault(id, "name a wearable, or something portable that does not stack", "%q cannot be worn", id)
		}
	}
	file := "scripts/" + r.Script + ".lua"
	if _, err := fs.Stat(p.all, file); r.Script != "" && err != nil {
		fault("script", "write it, or correct the name", "there is no %s", file)
	}
}

// judge says what is wrong with a stack, if anything is.
func (p *pack) judge(it item) (cause, remedy string) {
	switch r, exists := p.records[it.Record]; {
	case !exists:
		return fmt.Sprintf("there is no record %.64q", it.Record),
			fmt.Sprintf("add %.80s, or %s", recordPath(it.Record), suggest(it.Record, slices.Sorted(maps.Keys(p.records))))
	case r == nil:
	case r.IsPlayer():
		return "the player's record is only for characters", "name another"
	case it.Count > r.Stack:
		return fmt.Sprintf("%d of %q are more than its stack of %d", it.Count, r.ID, r.Stack), "make several stacks, or raise stack in its record"
	}
	return "", ""
}

var (
	scriptLine      = regexp.MustCompile(`^:(\d+):`)
	descriptionLine = regexp.MustCompile(`line (\d+)`)
)

func (p *pack) checkScript(file string) {
	text, err := readText(p.own, file, maxScriptBytes)
	if err == nil {
		err = p.CheckScript(p.all, file, text)
	}
	if err == nil {
		return
	}
	f := Fault{File: file, Line: 1, Cause: strings.TrimPrefix(err.Error(), file), Remedy: "correct the script"}
	if match := scriptLine.FindStringSubmatch(f.Cause); match != nil {
		f.Line, _ = strconv.Atoi(match[1])
		f.Cause = f.Cause[len(match[0]):]
	}
	f.Cause = strings.Join(strings.Fields(strings.TrimPrefix(f.Cause, ":")), " ")
	p.add(f)
}
