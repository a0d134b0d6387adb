package server

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

const (
	maxMatches = 200
	// nearby is how far around the player untouched things are looked for, in
	// tiles, when a search names only a record.
	nearby = 96
)

var errSearchHelp = errors.New("search for a record such as apple, or owner:NAME, ref:NUMBER or near:TILES")

// search answers from a goroutine of its own, since it reads the disk.
func (c *connection) search(text string, result *protocol.Result) error {
	if !c.searching.TryLock() {
		return errTooOften
	}
	s := c.server
	s.serving.Go(func() {
		defer c.searching.Unlock()
		s.contain(c, func() {
			if err := c.find(text, result); err != nil {
				result = protocol.NewResult(result.Id, err)
			}
		})
		c.send(result.Note())
	})
	return nil
}

func (c *connection) find(text string, result *protocol.Result) error {
	s := c.server
	var self world.Viewer
	if err := s.Do(func(w *world.World) { self, _ = w.Viewer(c.avatar) }); err != nil {
		return err
	}
	matches, more, err := s.Search(s.ctx, text, self.Spot)
	for _, m := range matches {
		result.Matches = append(result.Matches, &protocol.Match{
			Ref: uint64(m.Ref), Record: m.Record, Count: uint32(m.Count), Owner: m.Owner,
			Space: uint64(m.Spot.Space), X: m.Spot.Pos.X, Y: m.Spot.Pos.Y,
		})
	}
	result.More = more
	return err
}

// Search returns the first instances that match the words of a search box, for
// someone who is looking from a spot, and reports whether there are more.
func (s *Server) Search(ctx context.Context, text string, from grid.Spot) (matches []store.Match, more bool, err error) {
	query, err := parseSearch(text, from)
	if err != nil {
		return nil, false, err
	}
	queries := []store.Query{query}
	if query == (store.Query{Record: query.Record}) {
		queries = []store.Query{{Record: query.Record, Within: around(from, nearby)}, query}
	}
	listed := map[ref.Num]bool{}
	for _, q := range queries {
		for m, err := range s.world.Find(ctx, q) {
			switch {
			case err != nil:
				return nil, false, err
			case listed[m.Ref]:
				continue
			case len(listed) == maxMatches:
				return matches, true, nil
			}
			listed[m.Ref] = true
			matches = append(matches, m)
		}
	}
	return matches, false, nil
}

// parseSearch reads the words of a search box. A name runs to the next keyword.
func parseSearch(text string, from grid.Spot) (store.Query, error) {
	terms, key := map[string]string{}, "record"
	for word := range strings.FieldsSeq(text) {
		if before, after, keyed := strings.Cut(word, ":"); keyed {
			key, word = strings.ToLower(before), after
		} else if key != "owner" && terms[key] != "" {
			key = "record"
		}
		terms[key] = strings.TrimSpace(terms[key] + " " + word)
	}
	var q store.Query
	for key, value := range terms {
		var err error
		switch key {
		case "record":
			q.Record = strings.ReplaceAll(strings.ToLower(value), " ", "-")
		case "owner":
			_, q.Owner, err = protocol.CleanName(value)
		case "ref":
			q.Ref, err = ref.Parse(value)
		case "near":
			tiles, bad := strconv.ParseUint(value, 10, 24)
			if q.Within = around(from, float64(tiles)); bad != nil {
				err = fmt.Errorf("%q is not a whole number of tiles", value)
			}
		default:
			err = errSearchHelp
		}
		if err != nil {
			return q, err
		}
	}
	if q == (store.Query{}) {
		return q, errSearchHelp
	}
	return q, nil
}

func around(spot grid.Spot, tiles float64) *store.Bounds {
	corner := gmath.Vec{X: tiles, Y: tiles}
	return &store.Bounds{Space: spot.Space, Rect: gmath.Rect{Min: spot.Pos.Sub(corner), Max: spot.Pos.Add(corner)}}
}
