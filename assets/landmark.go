package assets

import (
	"cmp"
	"slices"

	"github.com/quasilyte/gmath"
)

const (
	// MaxLandmarks is the most that one search returns.
	MaxLandmarks = 64
	// MaxLandmarkTiles is the furthest that a search looks.
	MaxLandmarkTiles = 2048
)

// Landmark is a named place in the exterior.
type Landmark struct {
	Kind, Name string
	// Pos is free ground, where a traveller can arrive.
	Pos gmath.Vec
}

// Gazetteer is a [Generator] that knows where its landmarks are.
type Gazetteer interface {
	Generator
	// Landmarks returns those of a kind, or of every kind for "", within some tiles
	// of a position, as [NearestLandmarks] leaves them. It generates no cell and
	// reads no file, so a tick may call it.
	Landmarks(kind string, near gmath.Vec, tiles float64) []Landmark
}

// NearestLandmarks reduces candidates, in place, to the answer of
// [Gazetteer.Landmarks]: nearest first, and within both limits.
func NearestLandmarks(candidates []Landmark, kind string, near gmath.Vec, tiles float64) []Landmark {
	tiles = min(tiles, MaxLandmarkTiles)
	found := slices.DeleteFunc(candidates, func(l Landmark) bool {
		within := l.Pos.DistanceTo(near) <= tiles // False for NaN.
		return !within || kind != "" && l.Kind != kind
	})
	slices.SortStableFunc(found, func(a, b Landmark) int {
		return cmp.Compare(a.Pos.DistanceSquaredTo(near), b.Pos.DistanceSquaredTo(near))
	})
	return found[:min(len(found), MaxLandmarks)]
}
