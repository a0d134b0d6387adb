package admin

import (
	"cmp"
	"context"
	"maps"
	"math"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// surveyLife is how long a survey serves every dashboard that asks.
	surveyLife = 750 * time.Millisecond
	// maxSpaces is how many of the busiest spaces a map offers.
	maxSpaces = 100
)

// surveys keeps the work of mapping from growing with the number of onlookers.
type surveys struct {
	mu     sync.Mutex
	latest *server.Survey
}

func (s *surveys) get(ctx context.Context, srv *server.Server) (*server.Survey, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest == nil {
		survey, err := srv.Survey(ctx)
		if err != nil {
			return nil, err
		}
		s.latest = survey
		time.AfterFunc(surveyLife, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.latest = nil
		})
	}
	return s.latest, nil
}

// spaceMap is one space, as the dashboard draws it.
type spaceMap struct {
	Space   string       `json:"space"`
	Regions []*mapRegion `json:"regions"`
	Players []mapPlayer  `json:"players"`
	// Spaces are the busiest of all that have anything in memory.
	Spaces []*mapSpace `json:"spaces"`
}

type mapRegion struct {
	X         int32  `json:"x"`
	Y         int32  `json:"y"`
	Node      string `json:"node,omitempty"`
	Instances int    `json:"instances"`
	Bytes     int64  `json:"bytes"`
	// Cells are each 8 times a place in the region, counted row by row, plus a state.
	Cells []uint16 `json:"cells"`
}

type mapPlayer struct {
	Name     string  `json:"name"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Operator bool    `json:"operator,omitempty"`
}

type mapSpace struct {
	id      grid.Space
	Name    string `json:"name"`
	Players int    `json:"players"`
}

func (a *Admin) spaceMap(r *http.Request) (any, error) {
	space, err := grid.ParseSpace(cmp.Or(r.URL.Query().Get("space"), grid.Exterior.String()))
	if err != nil {
		return nil, err
	}
	srv := a.desk.Server()
	survey, err := a.surveys.get(r.Context(), srv)
	if err != nil {
		return nil, err
	}
	m := spaceMap{Space: srv.SpaceName(space), Regions: regionsOf(survey, space), Players: []mapPlayer{}, Spaces: spacesOf(survey)}
	for _, s := range m.Spaces {
		s.Name = srv.SpaceName(s.id)
	}
	tenths := func(tiles float64) float64 { return math.Round(tiles*10) / 10 }
	for _, p := range survey.Players {
		if p.Spot.Space == space {
			m.Players = append(m.Players, mapPlayer{p.Name, tenths(p.Spot.Pos.X), tenths(p.Spot.Pos.Y), p.Operator})
		}
	}
	return m, nil
}

func regionsOf(survey *server.Survey, space grid.Space) []*mapRegion {
	regions := map[grid.Region]*mapRegion{}
	region := func(id grid.Region) *mapRegion {
		if regions[id] == nil {
			regions[id] = &mapRegion{X: id.X, Y: id.Y, Cells: []uint16{}}
		}
		return regions[id]
	}
	for _, running := range survey.Regions {
		if running.Space == space {
			r := region(running.Region)
			r.Node, r.Instances, r.Bytes = running.Node, running.Instances, running.Bytes
		}
	}
	for _, cell := range survey.Cells {
		if cell.Space == space {
			const mask = grid.RegionCells - 1
			r, place := region(cell.Region()), cell.Y&mask*grid.RegionCells+cell.X&mask
			r.Cells = append(r.Cells, uint16(place)*8+uint16(cell.State))
		}
	}
	return slices.AppendSeq([]*mapRegion{}, maps.Values(regions))
}

// spacesOf puts the exterior first.
func spacesOf(survey *server.Survey) []*mapSpace {
	players := map[grid.Space]int{}
	for _, r := range survey.Regions {
		players[r.Space] = 0
	}
	for _, p := range survey.Players {
		players[p.Spot.Space]++
	}
	spaces := []*mapSpace{{id: grid.Exterior, Players: players[grid.Exterior]}}
	delete(players, grid.Exterior)
	for id, count := range players {
		spaces = append(spaces, &mapSpace{id: id, Players: count})
	}
	slices.SortFunc(spaces[1:], func(a, b *mapSpace) int { return cmp.Or(b.Players-a.Players, cmp.Compare(a.id, b.id)) })
	return spaces[:min(len(spaces), maxSpaces)]
}
