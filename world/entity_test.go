package world_test

import (
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
)

func TestAQuerySeesEveryInstanceWheneverItWasMade(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, r *rig) {
		r.load(east)
		var made []*world.Instance
		add := func() {
			for _, record := range []string{"statue", "hen", "bush", "hen", "gem"} {
				made = append(made, r.add(record, 1, east))
			}
		}
		add()
		hen := made[1].Handle()
		whim := made[1].Get(components.Wander)
		ecs := r.region(east).ECS()
		add()
		r.step(60)

		var seen int
		donburi.NewQuery(filter.Contains(components.RefNum, components.Body)).Each(ecs, func(entry *donburi.Entry) {
			seen++
			inst := r.region(east).Instance(*components.RefNum.Get(entry))
			equal(r, "position", components.Body.Get(entry).Pos(), inst.Spot().Pos)
			equal(r, "wanders", entry.HasComponent(components.Wander), inst.Record().ID == "hen")
		})
		equal(r, "instances", seen, len(made))
		equal(r, "the component stays put", made[1].Get(components.Wander) == whim, true)
		equal(r, "handle", r.standing(east, &hen), world.Live)
	})
}
