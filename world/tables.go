package world

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// For each type of component, donburi makes a table with room for 256 archetypes.
// A region has about ten, and with thousands of regions the empty rows would be
// a third of the heap, all of it for the collector to scan.
const (
	// spareRows is the room left for archetypes that a region has yet to make.
	// donburi doubles a table that is too short, but only once for each.
	spareRows      = 12
	rowBytes       = int(unsafe.Sizeof([]unsafe.Pointer{}))
	archetypeBytes = 2400
)

// fitTables cuts donburi's tables to size if it has made a new archetype, and
// charges for them.
func (r *Region) fitTables() {
	archetypes := r.ecs.Archetypes()
	if len(archetypes) == r.archetypes {
		return
	}
	r.archetypes = len(archetypes)
	bytes := len(archetypes) * archetypeBytes
	fitted := map[donburi.IComponentType]bool{}
	for _, archetype := range archetypes {
		for _, t := range archetype.ComponentTypes() {
			if !fitted[t] {
				fitted[t] = true
				bytes += fitTable(r.ecs, t, len(archetypes)) * rowBytes
			}
		}
	}
	r.charge(bytes - r.tableBytes)
	r.tableBytes = bytes
}

// fitTable returns how many rows a table now has. donburi has no setting for this,
// so it reaches the table by name. A version without it is left as it is.
func fitTable(ecs donburi.World, component donburi.IComponentType, archetypes int) int {
	field := reflect.ValueOf(ecs.StorageAccessor().Components.Storage(component)).Elem().FieldByName("storages")
	if !field.IsValid() || field.Type() != reflect.TypeFor[[][]unsafe.Pointer]() {
		return 256
	}
	table := (*[][]unsafe.Pointer)(field.Addr().UnsafePointer())
	if rows := archetypes + spareRows; len(*table) <= archetypes || len(*table) > 2*rows {
		fitted := make([][]unsafe.Pointer, rows)
		copy(fitted, *table)
		*table = fitted
	}
	return len(*table)
}
