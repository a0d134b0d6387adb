package pack

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/internal/tomlfile"
)

// checkMaps reports the minor faults of the maps that have changed or, if it is
// being thorough, of them all.
func (p *pack) checkMaps() {
	// An edit to one map can strand the doors of another.
	all := p.Warn != nil && len(p.atlas.sheets) < manyMaps
	for _, s := range p.atlas.sheets {
		if !p.thorough && (!s.fresh && !all || len(p.faults) > 10) || len(p.faults) >= maxFaults || p.interrupted() {
			continue
		}
		if err := p.checkMap(s); err != nil {
			p.add(Fault{File: s.Path, Cause: err.Error(), Remedy: "delete the cache in " + p.Cache})
		}
	}
}

func (p *pack) checkMap(s *sheet) error {
	var faults []Fault
	_, data, err := p.atlas.section(s, faultsKey, faultsKey)
	if data != nil {
		err = json.Unmarshal(data, &faults)
	}
	if p.add(faults...); err != nil {
		return err
	}
	for t, err := range p.atlas.allThings(s) {
		if err != nil || len(p.faults) >= maxFaults {
			return err
		}
		p.checkThing(s, t)
	}
	return nil
}

func (p *pack) checkThing(s *sheet, t *thing) {
	fault := func(cause, remedy string) {
		if cause != "" {
			p.add(Fault{File: s.Path, Line: t.Line, Cause: cause, Remedy: remedy, Minor: true})
		}
	}
	fault(p.judge(t.item))
	for _, it := range t.Contents {
		fault(p.judge(it))
	}
	r := p.records[t.Record]
	if r == nil {
		return
	}
	if len(t.Contents) > r.Capacity {
		fault(because("take some out, or raise capacity in its record", "%q holds %d stacks, and is given %d", r.ID, r.Capacity, len(t.Contents))())
	}
	switch _, why := p.atlas.destination(s, t.To, t.ToTile); {
	case r.Door && why != nil:
		cause, remedy := why()
		fault("the door leads nowhere, since "+cause, remedy)
	case !r.Door && t.To != "":
		fault(because("set door = true in its record", "%q has a destination, and is no door", r.ID)())
	}
}

// checkArt reads the art that the content brings, and finds what records name in it.
func (p *pack) checkArt(images []string) {
	var sprites *art.Art
	var wardrobe *appearance.Library
	var err error
	// Without a base there is no edit to refuse, and a server needs no art to start.
	edited := p.Base.FS != nil
	if _, missing := fs.Stat(p.all, art.DescriptionPath); missing == nil && (p.thorough || edited && p.owns("art")) {
		if sprites, err = art.Load(p.all); err != nil {
			p.refuseArt(art.DescriptionPath, err)
		}
	}
	if p.thorough || edited && p.owns(appearance.Folder) {
		if wardrobe, err = appearance.Load(p.all); err != nil && !errors.Is(err, fs.ErrNotExist) {
			p.refuseArt(appearance.DescriptionPath, err)
		}
	}
	if !p.thorough {
		return
	}
	for _, name := range append(slices.Clone(images), p.content.Icon) {
		if name != "" && !p.interrupted() {
			_, err := tiled.Pixels(p.all, picture.Image{Path: name})
			faults, _ := errors.AsType[tiled.Faults](err)
			p.add(faults...)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(p.records)) {
		r := p.records[id]
		if r == nil || !p.owns(recordPath(id)) {
			continue
		}
		fault := func(needle, remedy, format string, args ...any) {
			p.add(minor(p.recordSource(id).fault(needle, remedy, format, args...)))
		}
		if sprites != nil && r.Wearable == nil && len(r.Outfit) == 0 && !r.IsPlayer() && !slices.Contains(sprites.Names(), r.Sprite) {
			fault("sprite", "set sprite to one in "+art.DescriptionPath+": "+suggest(r.Sprite, sprites.Names()), "there is no sprite %.64q", r.Sprite)
		}
		if wardrobe == nil {
			continue
		}
		if points := append(wardrobe.Points(), appearance.HUDPoints()...); r.Point != "" && !r.Follows && !slices.Contains(points, r.Point) {
			fault("point", suggest(r.Point, points), "there is no attachment point %.64q", r.Point)
		}
		if r.Wearable != nil && r.Wearable.Type != appearance.TypeShape && !wardrobe.Has(r.Wearable.Asset) {
			fault("wearable", "add it to "+appearance.DescriptionPath+", or set asset", "there is no avatar art %.64q", r.Wearable.Asset)
		}
	}
}

func (p *pack) refuseArt(description string, err error) {
	f := Fault{File: description, Line: 1, Cause: strings.TrimPrefix(err.Error(), description+": "), Remedy: "correct it as docs/art.md describes"}
	text, _ := readText(p.all, description, 16*tomlfile.MaxBytes) // It only finds the line.
	if match := descriptionLine.FindStringSubmatch(f.Cause); match != nil {
		f.Line, _ = strconv.Atoi(match[1])
	} else if quoted := strings.Split(f.Cause, `"`); len(quoted) > 2 {
		f.Line = source{description, string(text)}.line("." + quoted[1] + "]")
	}
	p.add(f)
}
