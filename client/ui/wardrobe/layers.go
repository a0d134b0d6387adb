package wardrobe

import (
	"slices"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// With returns what to wear in order to put an item on. It goes over the others of
// its type if add is set, and otherwise replaces them.
func With(worn []*protocol.Worn, item ref.Num, kind appearance.Type, add bool) []ref.Num {
	var items []ref.Num
	for _, w := range worn {
		if ref.Num(w.Item) != item && (appearance.Type(w.Type) != kind || add && !kind.Body()) {
			items = append(items, ref.Num(w.Item))
		}
	}
	return append(items, item)
}

func itemsOf(worn []*protocol.Worn) []ref.Num {
	items := make([]ref.Num, len(worn))
	for i, w := range worn {
		items[i] = ref.Num(w.Item)
	}
	return items
}

func without(worn []*protocol.Worn, item ref.Num) []ref.Num {
	return slices.DeleteFunc(itemsOf(worn), func(num ref.Num) bool { return num == item })
}

// shifted returns what to wear in order to move an item one layer out, or with a
// step of -1 one layer in. It returns nil if none of its type lies that way.
func shifted(worn []*protocol.Worn, item ref.Num, step int) []ref.Num {
	items := itemsOf(worn)
	at := slices.Index(items, item)
	for i := at + step; at >= 0 && i >= 0 && i < len(worn); i += step {
		if worn[i].Type == worn[at].Type {
			items[i], items[at] = items[at], items[i]
			return items
		}
	}
	return nil
}
