package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

type findCommand struct {
	save
	Record string    `help:"Only instances of this record." placeholder:"ID"`
	Owner  string    `help:"Only what this character holds, at any depth." placeholder:"NAME"`
	Ref    string    `help:"Only the instance with this RefNum." placeholder:"REFNUM"`
	Area   []float64 `help:"Only within this rectangle of tiles, untouched things included." placeholder:"X0,Y0,X1,Y1"`
	Space  string    `help:"The space of --area, as find prints it. An interior alone means all of it." placeholder:"SPACE"`
	JSON   bool      `help:"Print a line of JSON for each instance."`
}

// found is a line of find --json. Scripts rely on its names.
type found struct {
	Ref       string  `json:"ref"`
	Record    string  `json:"record"`
	Count     int     `json:"count"`
	Space     string  `json:"space"`
	X         float64 `json:"x"`
	Y         float64 `json:"y"`
	Owner     *string `json:"owner"`
	Name      string  `json:"name,omitempty"`
	Holder    ref.Num `json:"holder,omitempty,string"`
	Unmatched bool    `json:"unmatched,omitempty"`
}

func (c *findCommand) query() (q store.Query, err error) {
	q.Record = strings.ToLower(strings.TrimSpace(c.Record))
	if c.Owner != "" {
		if _, q.Owner, err = protocol.CleanName(c.Owner); err != nil {
			return q, fmt.Errorf("--owner: %w", err)
		}
	}
	if c.Ref != "" {
		if q.Ref, err = ref.Parse(c.Ref); err != nil {
			return q, err
		}
	}
	if c.Area == nil && c.Space == "" {
		return q, nil
	}
	space, err := grid.ParseSpace(cmp.Or(c.Space, grid.Exterior.String()))
	a := c.Area
	if a == nil && space != grid.Exterior {
		a = []float64{-grid.EdgeTiles, -grid.EdgeTiles, grid.EdgeTiles, grid.EdgeTiles}
	}
	if err == nil && (len(a) != 4 || !(math.Abs(a[0]+a[1]+a[2]+a[3]) < math.MaxFloat64)) {
		err = errors.New("--area takes two corners, in tiles: write it like --area=-50,0,100,80")
	}
	if err != nil {
		return q, err
	}
	q.Within = &store.Bounds{Space: space, Rect: gmath.Rect{
		Min: gmath.Vec{X: min(a[0], a[2]), Y: min(a[1], a[3])}, Max: gmath.Vec{X: max(a[0], a[2]), Y: max(a[1], a[3])},
	}}
	return q, nil
}

func (c *findCommand) Run(ctx context.Context) error {
	query, err := c.query()
	if err != nil {
		return err
	}
	reader, err := c.openReader()
	if err != nil {
		return err
	}
	defer reader.Close()
	content, err := c.openContent(ctx, nil)
	if err != nil {
		return err
	}
	defer content.Close()
	maps, err := reader.Maps(ctx)
	if err != nil {
		return err
	}
	spaces := map[grid.Space]string{}
	for name := range maps {
		spaces[grid.Named(name)] = grid.MapPrefix + name
	}
	out := bufio.NewWriter(os.Stdout)
	lines, count := json.NewEncoder(out), 0
	for m, err := range world.Find(ctx, reader, content, query) {
		space := cmp.Or(spaces[m.Spot.Space], m.Spot.Space.String())
		if err == nil && c.JSON {
			line := found{m.Ref.String(), m.Record, m.Count, space, m.Spot.Pos.X, m.Spot.Pos.Y, nil, m.Name, m.Holder, m.Unmatched}
			if m.Owner != "" {
				line.Owner = &m.Owner
			}
			err = lines.Encode(line)
		} else if err == nil {
			_, err = fmt.Fprintln(out, describe(m, space))
		}
		if count++; err != nil {
			return errors.Join(err, out.Flush())
		}
	}
	if count == 0 && !c.JSON {
		fmt.Fprintln(os.Stderr, "Nothing found.", hint(ctx, reader, content, query))
	}
	return out.Flush()
}

// hint gives the likeliest reason for a search having found nothing.
func hint(ctx context.Context, reader *store.Reader, content assets.Content, q store.Query) string {
	records := assets.NewRecords(content.FS, func() time.Duration { return 0 })
	if _, err := records.Get(q.Record); q.Record != "" && err != nil {
		return fmt.Sprintf("There is no record %q. If the save is not of the demo, add --content.", q.Record)
	}
	if _, exists, err := reader.Character(ctx, q.Owner); q.Owner != "" && err == nil && !exists {
		return "There is no character of that name."
	}
	if q == (store.Query{Record: q.Record}) {
		return "Untouched things are found only by --area or --ref."
	}
	return ""
}

func describe(m store.Match, space string) string {
	line := fmt.Sprintf("%-19v %5d %-14s %v (%.1f, %.1f)", m.Ref, m.Count, m.Record, space, m.Spot.Pos.X, m.Spot.Pos.Y)
	if m.Name != "" {
		line += fmt.Sprintf(", named %q", m.Name)
	}
	if m.Owner != "" {
		line += fmt.Sprintf(", held by %q", m.Owner)
	} else if m.Holder != 0 {
		line += ", in " + m.Holder.String()
	}
	if m.Unmatched {
		line += ", no longer in its map"
	}
	return line
}
