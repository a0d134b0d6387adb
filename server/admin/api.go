package admin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/operator"
	"github.com/farfield-engine/farfield/world"
)

// answer serves what f returns as JSON, or its error as text.
func answer(f func(*http.Request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch value, err := f(r); {
		case errors.Is(err, world.ErrClosed):
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		case err != nil:
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(value) // The asker has gone.
		}
	})
}

func (a *Admin) status(*http.Request) (any, error) {
	status := struct {
		server.Status
		Client any `json:"client,omitempty"`
	}{Status: a.desk.Server().Status()}
	if a.clientStatus != nil {
		status.Client = a.clientStatus()
	}
	return status, nil
}

func (a *Admin) vitals(r *http.Request) (any, error) {
	vitals, err := a.desk.Server().Vitals()
	return struct {
		server.Vitals
		// Unlocked says that the request has the token, and Local that it needs none.
		Unlocked bool `json:"unlocked"`
		Local    bool `json:"local"`
	}{vitals, a.hasToken(r), a.isLocal(r)}, err
}

func (a *Admin) cell(r *http.Request) (any, error) {
	id, err := operator.ParseCell(r.URL.Query().Get("at"))
	if err != nil {
		return nil, err
	}
	return a.desk.Server().Cell(id)
}

type match struct {
	Ref    string  `json:"ref"`
	Record string  `json:"record"`
	Count  int     `json:"count"`
	Name   string  `json:"name"`
	Owner  string  `json:"owner"`
	Space  string  `json:"space"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
}

func (a *Admin) search(r *http.Request) (any, error) {
	from, err := operator.ParseSpot(cmp.Or(r.URL.Query().Get("from"), "0,0"))
	if err != nil {
		return nil, err
	}
	select {
	case a.searching <- struct{}{}:
		defer func() { <-a.searching }()
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
	srv := a.desk.Server()
	found, more, err := srv.Search(r.Context(), r.URL.Query().Get("for"), from)
	matches := make([]match, len(found))
	for i, m := range found {
		matches[i] = match{m.Ref.String(), m.Record, m.Count, m.Name, m.Owner, srv.SpaceName(m.Spot.Space), m.Spot.Pos.X, m.Spot.Pos.Y}
	}
	return map[string]any{"matches": matches, "more": more}, err
}

func commands(*http.Request) (any, error) { return operator.Commands(), nil }

// command takes its arguments as a JSON array of strings, or no body for none.
func (a *Admin) command(r *http.Request) (any, error) {
	var words []string
	if err := json.NewDecoder(io.LimitReader(r.Body, operator.MaxLine)).Decode(&words); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("send the arguments as a JSON array of strings, in at most %d bytes", operator.MaxLine)
	}
	return a.desk.Run(r.Context(), r.RemoteAddr, r.PathValue("name"), words...)
}
