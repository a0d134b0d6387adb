package world_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
)

func heap() int64 {
	runtime.GC()
	runtime.GC() // The second empties the pools.
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestTheBudgetIsChargedWhatTheHeapHolds(t *testing.T) {
	for name, fill := range map[string]func(*rig){
		"open country": func(r *rig) {
			for id := range (grid.Cell{}).Around(20).Cells() {
				r.Pin(id)
			}
		},
		"lone players": func(r *rig) {
			for i := range 60 {
				_ = r.teleport(r.enter(r.character(fmt.Sprint(i))), at(float64(i)*5003, 16.5))
			}
		},
		"full cells": func(r *rig) {
			for i := range 20 {
				spot := at(float64(i)*32, 16.5)
				r.load(spot)
				for range 100 {
					r.addTo(r.add("bag", 1, spot), "marble", 1)
				}
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{settings: world.Settings{IdleLife: time.Hour}}, func(t *testing.T, r *rig) {
				r.config.Content = demo.Content()
				r.restart()
				before := heap()
				fill(r)
				r.step(30)
				held := heap() - before
				ratio := float64(held) / float64(r.Used())
				if t.Logf("heap %d, charged %d", held, r.Used()); ratio < 0.6 || ratio > 1.1 {
					t.Errorf("the heap holds %.2f times what is charged", ratio)
				}
			})
		})
	}
}

func TestAddingAndRemovingLeavesTheHeapFlat(t *testing.T) {
	play(t, setup{}, func(t *testing.T, r *rig) {
		r.load(east)
		chest := r.add("chest", 1, east)
		churn := func(rounds int) int64 {
			for i := range rounds {
				item := r.addTo(chest, "sword", 1)
				if i%1000 == 0 && i < rounds/2 {
					r.step(1) // Some are saved first.
				}
				r.ok(r.region(east).Remove(item))
			}
			return heap()
		}
		if warm, end := churn(5_000), churn(50_000); end > warm+64<<10 {
			t.Errorf("the heap grew from %d to %d", warm, end)
		}
	})
}

func TestARegionCanHaveManyArchetypes(t *testing.T) {
	s := setup{}
	s.terrain.Files = map[string]string{}
	var marks []*donburi.ComponentType[int]
	for bit := range 7 {
		marks = append(marks, donburi.NewComponentType[int]())
		s.traits = append(s.traits, world.Trait{Key: fmt.Sprint(bit), Component: marks[bit], For: func(r *assets.Record) bool { return r.Capacity>>bit&1 == 1 }})
	}
	for n := range 128 {
		s.terrain.Files[fmt.Sprintf("records/box%d.toml", n)] = fmt.Sprint("capacity = ", n)
	}
	play(t, s, func(_ *testing.T, r *rig) {
		r.load(east)
		for n := range 128 {
			if mark := r.add(fmt.Sprint("box", n), 1, east).Get(marks[0]); mark != nil {
				*mark = n
			}
		}
		for n := 1; n < 128; n += 2 {
			equal(r, "mark", *r.one(fmt.Sprint("box", n), east).Get(marks[0]), n)
		}
	})
}
