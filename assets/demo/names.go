package demo

import "github.com/farfield-engine/farfield/assets/demo/tiles"

var (
	trades = [...]string{
		"Baker", "Weaver", "Potter", "Cooper", "Tailor", "Beekeeper", "Cobbler", "Thatcher", "Shepherd", "Chandler", "Herbalist", "Carter",
		"Mason", "Tinker", "Dyer", "Fiddler", "Mapmaker", "Gardener", "Saddler", "Clockmaker", "Forester", "Brewer", "Glazier", "Scribe",
	}
	innMoods  = [...]string{"Sleepy", "Golden", "Merry", "Wandering", "Copper", "Laughing", "Crooked", "Patient", "Dancing", "Muddy"}
	innSigns  = [...]string{"Heron", "Badger", "Kettle", "Hare", "Lantern", "Otter", "Acorn", "Goose", "Boot", "Pike", "Thimble"}
	millNames = [...]string{"Old", "High", "White", "Creaking", "Barley", "Larkrise", "Four Winds", "Poppy"}
)

func (h house) name() string {
	d, trade := h.dice, trades[uint8(h.dice)]
	switch h.kind {
	case tiles.Inn:
		return "The " + pick(&d, innMoods[:]...) + " " + pick(&d, innSigns[:]...)
	case tiles.Windmill:
		return "The " + pick(&d, millNames[:]...) + " Mill"
	case tiles.Hut:
		return "The " + trade + "'s " + pick(&d, "Hut", "Cabin", "Lodge")
	case tiles.Townhouse:
		return "The " + trade + "'s " + pick(&d, "House", "Hall")
	}
	return "The " + trade + "'s Cottage"
}
