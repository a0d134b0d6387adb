package demo

// purpose keeps apart the random numbers that are drawn for one place.
type purpose uint64

const (
	forLand purpose = iota + 1
	forVillage
	forLayout
	forDoors
	forNames
	forRoadEastWest
	forRoadNorthSouth
	forRiver
	// Each octave of a field takes the next number.
	forHeight   purpose = 16
	forMoisture purpose = 32
	forWarmth   purpose = 48
	forMeander  purpose = 64
)

const goldenRatio = 0x9e3779b97f4a7c15

// mix is the finaliser of SplitMix64.
func mix(h uint64) uint64 {
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

func (c country) hash(p purpose, x, y int64) uint64 {
	return mix(c.seed + uint64(p)*goldenRatio + uint64(x)*0xd6e8feb86659fd93 + uint64(y)*0xa3b195354a39b70d)
}

// dice is a stream of random numbers. It is ours because a saved world depends
// on every number, which math/rand does not promise to keep.
type dice uint64

func (c country) dice(p purpose, x, y int64) dice { return dice(c.hash(p, x, y)) }

// below returns a number from 0 to n-1.
func (d *dice) below(n int) int {
	*d += goldenRatio
	return int(mix(uint64(*d)) >> 32 * uint64(n) >> 32)
}

// between includes both ends.
func (d *dice) between(lo, hi int) int { return lo + d.below(hi-lo+1) }

func (d *dice) percent(chance int) bool { return d.below(100) < chance }

func (d *dice) pick[T any](from ...T) T { return from[d.below(len(from))] }

// one is 1.0 in the fixed point of noise.
const (
	oneBits = 12
	one     = 1 << oneBits
)

// noise returns smooth value noise from -one to one, whose features are about
// 1<<shift tiles across.
func (c country) noise(p purpose, x, y int64, shift uint) int64 {
	// Offsetting each octave keeps their lattices from lining up.
	x, y = x+int64(p)*37, y+int64(p)*59
	shift &= 15 // This spares every shift a check of its range.
	i, j := x>>shift, y>>shift
	u, v := ease(x<<oneBits>>shift&(one-1)), ease(y<<oneBits>>shift&(one-1))
	at := func(i, j int64) int64 { return int64(c.hash(p, i, j)>>51) - one }
	return lerp(lerp(at(i, j), at(i+1, j), u), lerp(at(i, j+1), at(i+1, j+1), u), v)
}

func ease(t int64) int64 { return t * t * (3*one - 2*t) >> (2 * oneBits) }

func lerp(a, b, t int64) int64 { return a + (b-a)*t>>oneBits }
