package appearance

import (
	"encoding/binary"
	"fmt"

	"github.com/farfield-engine/farfield/world/blob"
)

// compositorVersion is in every cache id. Raise it whenever the same inputs would
// bake to other bytes, so that stored bakes are made again.
const compositorVersion = 1

// coat is a layer's part in one slot.
type coat struct {
	sheet   *sheet
	erases  bool
	dye     dye
	texture blob.Hash
}

// depth orders the types from the skin outwards.
func (t Type) depth() uint8 {
	return [Types]uint8{
		TypeShape: 0, TypeSkin: 1, TypeEyes: 2, TypeHair: 3, TypeTattoo: 4, TypeUniversal: 5,
		TypeUnderpants: 6, TypeUndershirt: 7, TypeSocks: 8, TypeShirt: 9, TypePants: 10, TypeShoes: 11,
		TypeGloves: 12, TypeSkirt: 13, TypeJacket: 14, TypeAlpha: 15,
	}[t]
}

// coats appends what goes into a slot, in order. It appends none if the slot
// does not exist.
func (l *Library) coats(to []coat, o Outfit, slot Slot) []coat {
	depths := make([]uint8, 0, 16)
	for _, layer := range o.Layers {
		sheets := l.assets[layer.Asset]
		if sheets == nil || sheets[slot] == nil || layer.Type >= Types {
			continue
		}
		c := coat{sheet: sheets[slot], erases: layer.Type == TypeAlpha}
		if !c.erases {
			if slot > Skirt && layer.Type != TypeUniversal {
				continue
			}
			c.dye, c.texture = dyeOf(layer, o.Params), layer.Texture
		}
		to, depths = append(to, c), append(depths, layer.Type.depth())
		for i := len(to) - 1; i > 0 && depths[i-1] > depths[i]; i-- {
			to[i-1], to[i], depths[i-1], depths[i] = to[i], to[i-1], depths[i], depths[i-1]
		}
	}
	// Masks come last, so if one is first there is nothing for it to erase.
	if len(to) > 0 && to[0].erases {
		return to[:0]
	}
	return to
}

// CacheIDs returns a hash of exactly the inputs to each slot, the art included.
// It is zero for an optional slot that nothing paints. Unknown assets are
// skipped. It reads no files.
func (l *Library) CacheIDs(o Outfit) (ids [Slots]blob.Hash) {
	room, text := make([]coat, 0, 16), make([]byte, 0, 512)
	for slot := range Slots {
		coats := l.coats(room, o, slot)
		if len(coats) == 0 && slot >= Skirt {
			continue
		}
		text = append(text[:0], compositorVersion, byte(slot), byte(l.size.X), byte(l.size.Y))
		for _, c := range coats {
			text = append(text, c.sheet.hash[:]...)
			text = binary.LittleEndian.AppendUint32(text, uint32(c.dye.colour))
			text = append(text, flag(c.erases), flag(c.dye.skin), c.dye.darkness, flag(c.texture.IsZero()))
			if !c.texture.IsZero() {
				var weave blob.Hash
				if l.weaves[slot] != nil {
					weave = l.weaves[slot].hash
				}
				text = append(append(text, c.texture[:]...), weave[:]...)
			}
		}
		ids[slot] = blob.Of(text)
	}
	return ids
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// Bake paints one slot and encodes it in at most [blob.MaxBytes]. textures must
// have each one that the slot's layers name. A slot that nothing paints bakes to
// an empty picture.
func (l *Library) Bake(o Outfit, slot Slot, textures map[blob.Hash][]byte) ([]byte, error) {
	if slot >= Slots {
		return nil, fmt.Errorf("there is no %s: slots run from 0 to %d", slot, uint8(Slots-1))
	}
	c := l.canvases.Get().(*canvas)
	defer func() {
		c.wipe()
		l.canvases.Put(c)
	}()
	for _, coat := range l.coats(nil, o, slot) {
		dots, err := coat.sheet.dots()
		if err != nil {
			return nil, err
		}
		if coat.erases {
			c.erase(dots)
			continue
		}
		c.paint(dots, coat.dye.ramp())
		if coat.texture.IsZero() {
			continue
		}
		texture, ok := textures[coat.texture]
		if !ok {
			return nil, fmt.Errorf("the %s bake needs texture %s: fetch it first", slot, coat.texture)
		}
		if err := l.print(c, dots, slot, texture); err != nil {
			return nil, err
		}
	}
	return c.encode(), nil
}
