package assets

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/assets/appearance"
)

const alternativeMark = "|"

// Variety lists what each instance of an NPC draws its look from. An empty list keeps
// the default. Short lists let NPCs share their bakes.
type Variety struct {
	Height []uint8             `toml:"height"`
	Build  []uint8             `toml:"build"`
	Skin   []uint8             `toml:"skin"`
	Hair   []appearance.Colour `toml:"hair"`
	Eyes   []appearance.Colour `toml:"eyes"`
	// Tints are for the wearables of each type, by its name.
	Tints map[string][]appearance.Colour `toml:"tints"`
}

func (v *Variety) validate() error {
	for name := range v.Tints {
		if err := new(appearance.Type).UnmarshalText([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

// Wardrobe returns the ID of every record that r's outfit can include.
func (r *Record) Wardrobe() []string {
	return slices.DeleteFunc(slices.Concat(r.Alternatives()...), func(id string) bool { return id == "" })
}

// Alternatives returns the IDs that each entry of r's outfit can be. An empty one is none.
func (r *Record) Alternatives() (entries [][]string) {
	for _, entry := range r.Outfit {
		entries = append(entries, strings.Split(entry, alternativeMark))
	}
	return entries
}

// Chosen returns the outfit that has the wanted alternatives, and the first of each
// entry that offers none of them. An entry that can be empty is, unless wanted is nil.
func (r *Record) Chosen(wanted []string) (ids []string) {
	for _, entry := range r.Alternatives() {
		at := slices.IndexFunc(entry, func(id string) bool { return slices.Contains(wanted, id) })
		if at < 0 && wanted != nil {
			at = slices.Index(entry, "")
		}
		if id := entry[max(at, 0)]; id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// Dyeable reports whether r is a garment whose colour its owner may choose.
func (r *Record) Dyeable() bool { return r.Wearable != nil && !r.Wearable.Type.Body() && r.Modify }

// Costume is how one instance of an NPC looks, or a new character.
type Costume struct {
	// Records are those of its wearables and attachments.
	Records []string
	Params  appearance.Params
	Tints   map[appearance.Type]appearance.Colour
}

// Costume draws from r's outfit and variety. A seed always gives the same.
func (r *Record) Costume(seed uint64) Costume {
	dice, v := rand.NewPCG(seed, 0), &r.Variety
	usual := appearance.DefaultParams()
	c := Costume{Tints: map[appearance.Type]appearance.Colour{}, Params: appearance.Params{
		Height: draw(dice, v.Height, usual.Height), Build: draw(dice, v.Build, usual.Build), Skin: draw(dice, v.Skin, usual.Skin),
		Hair: draw(dice, v.Hair, usual.Hair), Eyes: draw(dice, v.Eyes, usual.Eyes),
	}}
	for _, entry := range r.Alternatives() {
		if id := draw(dice, entry, ""); id != "" {
			c.Records = append(c.Records, id)
		}
	}
	for kind := range appearance.Types {
		if tints := v.Tints[kind.String()]; len(tints) > 0 {
			c.Tints[kind] = draw(dice, tints, 0)
		}
	}
	return c
}

func draw[T any](dice *rand.PCG, from []T, otherwise T) T {
	if len(from) == 0 {
		return otherwise
	}
	return from[dice.Uint64()%uint64(len(from))]
}
