package pack_test

import "testing"

func TestMapsHashFollowsTheMapsAndNotTheirFiles(t *testing.T) {
	hall := func(x int, class string) string { return room(8, 8, object(1, class, x, 2), object(2, "spawn", 5, 5)) }
	f := newFolder(t, "maps/hall.tmx", hall(2, "chest"))
	want := f.open().MapsHash
	// This is another machine's copy, with its own folder, cache and times.
	other := newFolder(t)
	for text, same := range map[string]bool{
		hall(2, "chest"): true, hall(3, "chest"): false, hall(2, "apple"): false,
		room(8, 8, object(1, "chest", 2, 2), object(2, "spawn", 6, 5)):                                           false,
		drawn(8, 8, func(x, y int) bool { return x+y == 0 }, object(1, "chest", 2, 2), object(2, "spawn", 5, 5)): false,
	} {
		other.write("content.toml", "", "maps/hall.tmx", text)
		for range 2 { // The second comes from the cache.
			if got := other.open().MapsHash; (got == want) != same {
				t.Errorf("the hashes are %v and %v, with %s", want, got, text)
			}
		}
	}
}
