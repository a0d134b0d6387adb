package wardrobe

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/world/blob"
)

// Dress returns a figure in a costume, with no server to bake it.
func Dress(art *scene.Scene, records *assets.Records, costume assets.Costume, f scene.Figure) scene.Figure {
	return new(preview).dress(art, records, costume, f)
}

func (v *preview) dress(art *scene.Scene, records *assets.Records, costume assets.Costume, f scene.Figure) scene.Figure {
	if art.Library() == nil {
		return f
	}
	outfit := appearance.Outfit{Params: costume.Params}
	for _, id := range costume.Records {
		switch r, err := records.Get(id); {
		case err != nil:
		case r.Wearable == nil:
			f.Attached = append(f.Attached, scene.Attachment{Sprite: r.Sprite, Point: r.Point})
		default:
			layer := r.Wearable.Layer()
			if tint, dyed := costume.Tints[layer.Type]; dyed {
				layer.Tint = tint
			}
			outfit.Layers = append(outfit.Layers, layer)
		}
	}
	f.Body = v.bake(art.Library(), outfit, func(blob.Hash) []byte { return nil })
	return f
}
