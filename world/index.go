package world

import (
	"iter"

	"github.com/farfield-engine/farfield/world/ref"
)

// pageRefs is how many RefNums in a row share a page, which fills one cache line.
const pageRefs = 8

// index finds a region's instances by RefNum. Things that were generated or made together
// have RefNums in a row, so pages spare a cell's load most of its writes to the map.
type index struct {
	pages map[ref.Num]*[pageRefs]*Instance
	count int
}

func (x *index) get(num ref.Num) *Instance {
	if page := x.pages[num/pageRefs]; page != nil {
		return page[num%pageRefs]
	}
	return nil
}

func (x *index) add(inst *Instance) {
	page := x.pages[inst.ref/pageRefs]
	if page == nil {
		page = new([pageRefs]*Instance)
		x.pages[inst.ref/pageRefs] = page
	}
	if page[inst.ref%pageRefs] == nil {
		x.count++
	}
	page[inst.ref%pageRefs] = inst
}

func (x *index) remove(num ref.Num) {
	page := x.pages[num/pageRefs]
	if page == nil || page[num%pageRefs] == nil {
		return
	}
	x.count--
	if page[num%pageRefs] = nil; *page == [pageRefs]*Instance{} {
		delete(x.pages, num/pageRefs)
	}
}

func (x *index) all() iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) {
		for _, page := range x.pages {
			for _, inst := range page {
				if inst != nil && !yield(inst) {
					return
				}
			}
		}
	}
}
