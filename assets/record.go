package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/farfield-engine/farfield/internal/tomlfile"
)

// PlayerRecord is the record of every character. All content has it.
const PlayerRecord = "player"

// Limits on the values in a record.
const (
	MaxStack    = 1_000_000
	MaxCapacity = 256
	MaxSpeed    = 8
)

// Record is a kind of thing. It is shared, and nothing may change it.
type Record struct {
	// ID is the name of the record's file, without ".toml".
	ID string `toml:"-"`
	// Name is shown to players. The default is the ID.
	Name string `toml:"name"`
	// Sprite names the art. The default is the ID.
	Sprite string `toml:"sprite"`
	// Portable things can be picked up.
	Portable bool `toml:"portable"`
	// Stack is how many fit in one instance. The default is 1.
	Stack int `toml:"stack"`
	// Solid things block the tile that they stand on.
	Solid bool `toml:"solid"`
	// Litter is deleted once it has been left on the ground for the litter life.
	Litter bool `toml:"litter"`
	// Capacity is how many stacks it holds. Above zero, it is a container.
	Capacity int `toml:"capacity"`
	// Speed is in tiles a second. Above zero, it is a creature and wanders.
	Speed float64 `toml:"speed"`
	// Door leads to the spot that its spawn gives.
	Door bool `toml:"door"`
	// Source is set for a thing that can be harvested and grows back.
	Source *Source `toml:"source"`
}

// Source describes what a record yields.
type Source struct {
	// Yield is the ID of the record that a harvest gives one of.
	Yield string `toml:"yield"`
	// Stock is how many harvests it holds when fully grown.
	Stock int `toml:"stock"`
	// RegrowSeconds is how long one harvest takes to grow back.
	RegrowSeconds int32 `toml:"regrow_seconds"`
}

// Regrow returns how long one harvest takes to grow back.
func (s *Source) Regrow() time.Duration { return time.Duration(s.RegrowSeconds) * time.Second }

// Placeholder stands in for a record that the content lacks, so that its saved
// instances stay whole, and inert, until the record returns.
func Placeholder(id string) *Record { return &Record{ID: id, Name: id, Sprite: id, Stack: 1} }

func parseRecord(id string, file io.Reader) (*Record, error) {
	r := Placeholder(id)
	if err := tomlfile.Decode(file, r); err != nil {
		return nil, err
	}
	r.Name = cmp.Or(r.Name, id)
	return r, r.validate()
}

func (r *Record) validate() error {
	switch {
	case r.Stack < 1 || r.Stack > MaxStack:
		return fmt.Errorf("stack must be from 1 to %d", MaxStack)
	case r.Capacity < 0 || r.Capacity > MaxCapacity:
		return fmt.Errorf("capacity must be from 0 to %d", MaxCapacity)
	case !(r.Speed >= 0 && r.Speed <= MaxSpeed):
		return fmt.Errorf("speed must be from 0 to %d", MaxSpeed)
	case r.Stack > 1 && (r.Capacity > 0 || r.Speed > 0 || r.Source != nil):
		return errors.New("containers, creatures and sources do not stack: remove stack")
	case r.ID == PlayerRecord && (r.Portable || r.Solid || r.Litter || r.Door || r.Speed > 0 || r.Source != nil):
		return errors.New("the player's record can have only a name, a sprite and a capacity")
	case r.Solid && r.Speed > 0:
		return errors.New("a creature cannot be solid: remove solid or speed")
	case r.Source != nil && (r.Source.Yield == "" || r.Source.Stock < 1 || r.Source.RegrowSeconds < 1):
		return errors.New("a source needs a yield, and a stock and regrow_seconds of at least 1")
	}
	return nil
}
