package world

// What each part of the world is charged against the budget. A test compares
// their sum with the heap.
const (
	// regionBytes is mostly donburi's tables, which it sizes for a large world.
	regionBytes = 60 << 10
	// cellBytes covers the cell and the streamer's entry for it, but not its tiles.
	cellBytes = 768
	// instanceBytes is freed with the instance, while entityBytes is kept for each
	// entity of a region's peak until the region is dropped.
	instanceBytes = 300
	entityBytes   = 220
	mirrorBytes   = 320
	sightBytes    = 320

	typicalCellBytes = 8 << 10
)

func (r *Region) charge(bytes int) {
	r.bytes += int64(bytes)
	r.world.bytes.Add(int64(bytes))
}

// Used returns the bytes that count against the budget. Any goroutine may call it.
func (w *World) Used() int64 { return w.bytes.Load() + w.records.Bytes() + w.store.PendingBytes() }
