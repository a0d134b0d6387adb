package world

// What each part of the world is charged against the budget. A test compares
// their sum with the heap.
const (
	// regionBytes leaves out the tables of components, which fitTables charges.
	regionBytes = 18 << 10
	// cellBytes covers the cell and the streamer's entry for it, but not its tiles.
	cellBytes = 768
	// instanceBytes and extrasBytes are freed with the instance, while entityBytes is
	// kept for each entity of a region's peak until the region is dropped.
	instanceBytes = 260
	extrasBytes   = 128
	entityBytes   = 150
	replicaBytes  = 96
	mirrorBytes   = 320
	sightBytes    = 240

	typicalRegionBytes = regionBytes + 8*archetypeBytes
	typicalCellBytes   = 6 << 10
)

func (r *Region) charge(bytes int) {
	r.bytes += int64(bytes)
	r.world.bytes.Add(int64(bytes))
}

func (r *Region) chargeGround(bytes int) {
	r.groundBytes += bytes
	r.charge(bytes)
}

// review follows a change to an instance's components: it replicates them, and
// charges for what the instance holds beyond its fixed size.
func (r *Region) review(inst *Instance) {
	r.replicate(inst)
	var weight int
	for _, replica := range inst.extra().replicas {
		weight += replicaBytes + len(replica.Json)
	}
	if g := inst.extra().guise; g != nil {
		weight += len(g.data)
	}
	for i := range r.world.rules.Traits {
		if t := &r.world.rules.Traits[i]; t.Bytes != nil && t.For(inst.record) {
			weight += t.Bytes(inst)
		}
	}
	if was := inst.extra().weight; weight != was {
		r.charge(weight - was)
		inst.edit().weight = weight
	}
}

// Used returns the bytes that count against the budget. Any goroutine may call it.
func (w *World) Used() int64 {
	return w.bytes.Load() + w.records.Bytes() + w.blobs.Bytes() + w.store.PendingBytes()
}

// Usage is [World.Used] by kind, in bytes. Instances include the state of their scripts.
type Usage struct {
	Regions, Cells, Instances, Mirrors, Records, Blobs, Writes int64
}

// Usage returns what the budget is being spent on.
func (w *World) Usage() Usage {
	u := Usage{Records: w.records.Bytes(), Blobs: w.blobs.Bytes(), Writes: w.store.PendingBytes()}
	for _, r := range w.regionList {
		u.Regions += int64(regionBytes + r.tableBytes)
		u.Cells += int64(r.groundBytes)
		u.Mirrors += int64(len(r.mirrors)*mirrorBytes + r.sights.count*sightBytes)
	}
	u.Instances = w.bytes.Load() - u.Regions - u.Cells - u.Mirrors
	return u
}
