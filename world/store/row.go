package store

import (
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// Row is one instance as saved.
type Row struct {
	Ref ref.Num
	// Record is empty for an instance that was removed. Writing such a row
	// deletes a made instance's row, and leaves a tombstone for any other kind.
	Record string
	Count  int
	Name   string
	// Holder is the container that holds the instance, or zero if it lies at
	// Spot. A holder always has a row of its own.
	Holder ref.Num
	Spot   grid.Spot
	// Point is where Holder wears it, if it does, and Layer its order there.
	Point string
	Layer int
	// PlacedAt is when it was last put somewhere, or zero if it never was.
	PlacedAt tick.Tick
	// State is a JSON object of saved components, or empty.
	State []byte
	// Blobs are those that State refers to, which keeps them in the save.
	Blobs []blob.Hash
	// Moved says that only Spot is to be written, to a row that lies on the ground already.
	Moved bool
}

// Removed reports whether the row stands for a removed instance.
func (r *Row) Removed() bool { return r.Record == "" }

// Character ties a name to the instance that its player controls.
type Character struct {
	// Key is the name in the form in which names are compared. It is unique.
	Key  string
	Name string
	Ref  ref.Num
	// TokenHashes are the hashes of the tokens that may log in as it.
	TokenHashes [][]byte
	Operator    bool
}

// Batch is a set of writes that are committed together or not at all.
type Batch struct {
	// Tick is the world time. The save keeps the highest that it has seen.
	Tick tick.Tick
	// Reserve is a bound below which made RefNums may have been issued. The
	// save keeps the highest that it has seen.
	Reserve ref.Num
	// Rows replace any earlier rows with the same RefNums, in order.
	Rows []Row
	// Characters replace any earlier ones with the same keys, tokens included.
	Characters []Character
	// Repealed rulings are deleted. Rulings then replace any of the same kind and key.
	Repealed, Rulings []Ruling
	// Maps are numbers for maps that had none, by name.
	Maps map[string]uint32
	// Blobs are kept, by their hashes.
	Blobs map[blob.Hash][]byte
	// CollectBefore, if set, deletes the blobs that were last kept before that tick
	// and that no row refers to, unless the batch has to be tried again.
	CollectBefore tick.Tick
	// Ledger is for a [Member] of a cluster.
	Ledger Ledger
}

// Meta is what a save knows about its world as a whole.
type Meta struct {
	Seed int64
	// Generator is the version of the terrain generator, from 1.
	Generator int
	// Flat marks a world of level, empty ground.
	Flat    bool
	Tick    tick.Tick
	Reserve ref.Num
}

// Query selects instances. Every field that is set must match.
type Query struct {
	Record string
	// Owner is the key of the character that holds the instance, at any depth.
	Owner string
	Ref   ref.Num
	// Within is where the instance, or its outermost holder, lies.
	Within *Bounds
}

// Bounds is a rectangle of one space, in tiles. It excludes its maximum.
type Bounds struct {
	Space grid.Space
	Rect  gmath.Rect
}

// Match is an instance that a search found.
type Match struct {
	Ref    ref.Num
	Record string
	Count  int
	Name   string
	// Holder is its container, or zero.
	Holder ref.Num
	// Root is its outermost holder, or itself.
	Root ref.Num
	// Spot is where Root lies.
	Spot grid.Spot
	// Owner is the name of the character that holds it at any depth, or empty.
	// A character does not own itself.
	Owner string
	// Unmatched says that Root is kept but not spawned, since its map no longer has
	// it. Only a search that has the content sets it.
	Unmatched bool
}
