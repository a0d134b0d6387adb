package demo

import "github.com/farfield-engine/farfield/internal/arith"

// nameParts is prime, which lets [country.crossingName] keep names apart.
const nameParts = 31

var (
	placeStems = [nameParts]string{
		"Alder", "Amber", "Apple", "Ash", "Barley", "Birch", "Bramble", "Clover", "Copper", "Crow", "Elder", "Fern", "Fox", "Goose", "Hazel", "Heron",
		"Honey", "Lark", "Maple", "Marl", "Nettle", "Oak", "Otter", "Plum", "Rook", "Rush", "Sorrel", "Thistle", "Wether", "Willow", "Wren",
	}
	placeEndings = [nameParts]string{
		"bank", "beck", "borough", "bourne", "bridge", "brook", "bury", "by", "combe", "cote", "croft", "dale", "den", "field", "fold", "ford",
		"gate", "ham", "hill", "holme", "hurst", "mead", "mere", "minster", "moor", "stead", "stow", "thorpe", "ton", "well", "wick",
	}
	people = [...]string{
		"Ada", "Alba", "Amos", "Anouk", "Basil", "Bram", "Bruna", "Cleo", "Cosmo", "Dara", "Dot", "Edda", "Elio", "Esme", "Fenn", "Flora",
		"Gus", "Greta", "Hattie", "Hugo", "Ida", "Idris", "Ines", "Ivo", "Jonas", "Juno", "Kit", "Lena", "Linus", "Mabel", "Marlow", "Mina",
		"Nell", "Nico", "Noor", "Odile", "Olaf", "Orla", "Otto", "Pia", "Quill", "Remy", "Rosa", "Rufus", "Sana", "Silas", "Sol", "Tam",
		"Thea", "Tobin", "Uma", "Vera", "Wilf", "Winnie", "Xan", "Yara", "Yusuf", "Zeno", "Zoë",
	}
	innMoods   = [...]string{"Sleepy", "Golden", "Merry", "Wandering", "Copper", "Laughing", "Crooked", "Patient", "Dancing", "Muddy"}
	innSigns   = [...]string{"Heron", "Badger", "Kettle", "Hare", "Lantern", "Otter", "Acorn", "Goose", "Boot", "Pike", "Thimble"}
	millNames  = [...]string{"Old", "High", "White", "Creaking", "Barley", "Larkrise", "Four Winds", "Poppy"}
	caveMoods  = [...]string{"Whispering", "Glimmer", "Echo", "Dripping", "Badger", "Lantern", "Winding", "Moth", "Amethyst", "Sleeper's", "Cold", "Hermit's"}
	caveNouns  = [...]string{"Cave", "Cavern", "Hollow", "Grotto", "Deep"}
	ruinNouns  = [...]string{"Abbey", "Keep", "Court", "Priory", "Hall", "Watch"}
	vaultMoods = [...]string{"Forgotten", "Sunken", "Silent", "Sealed", "Mossy", "Old King's"}
	vaultNouns = [...]string{"Vault", "Crypt", "Undercroft", "Cellar"}
)

// crossingName names a village or a bare crossroads. No two within 30 crossings of
// each other have the same.
func (c country) crossingName(i, j int64) string {
	d := c.dice(forNames, 0, 0)
	part := func(n int64) int64 {
		n += int64(d.below(nameParts))
		return n - arith.FloorDiv(n, nameParts)*nameParts
	}
	name := placeStems[part(7*i+12*j)] + placeEndings[part(5*i+3*j)]
	if !c.hasVillage(i, j) {
		name += " Cross"
	}
	return name
}

func (c country) ruinName(x, y int64) string {
	d := c.dice(forNames, x, y)
	return d.pick(placeStems[:]...) + d.pick(placeEndings[:]...) + " " + d.pick(ruinNouns[:]...)
}

func (b building) name() string {
	d := dice(mix(uint64(b.dice) + uint64(forNames)))
	switch b.kind {
	case inn:
		return "The " + d.pick(innMoods[:]...) + " " + d.pick(innSigns[:]...)
	case mill:
		return "The " + d.pick(millNames[:]...) + " Mill"
	case barn:
		return d.pick(people[:]...) + "'s Barn"
	case postOffice:
		return "The Post Office"
	case tower:
		return "The " + d.pick("Stargazer", "Watchman", "Bellringer") + "'s Tower"
	case cavern:
		return d.pick(caveMoods[:]...) + " " + d.pick(caveNouns[:]...)
	case vault:
		return "The " + d.pick(vaultMoods[:]...) + " " + d.pick(vaultNouns[:]...)
	case hut:
		return "The " + b.trade.name + "'s " + d.pick("Hut", "Cabin", "Lodge")
	}
	return "The " + b.trade.name + "'s " + d.pick("House", "Cottage", "Workshop")
}
