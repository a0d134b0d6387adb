package store

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	benchSide       = 173 // Cells with 32 rows each.
	benchCharacters = 2000
)

// fillMillion saves just over a million instances. Every character has a bag of
// 20 apples, and stands in cell (-1, -1).
func fillMillion(b *testing.B, s *Store) {
	next := ref.Num(0)
	issue := func() ref.Num { next++; return next }
	for y := range benchSide {
		var rows []Row
		for i := range benchSide * 32 {
			row := lying(issue(), "stone", float64(i)+0.5, float64(y*grid.CellTiles)+0.5)
			row.PlacedAt = 1000
			rows = append(rows, row)
		}
		save(b, s, rows...)
	}
	var batch Batch
	for i := range benchCharacters {
		player, bag := issue(), issue()
		batch.Characters = append(batch.Characters, Character{Key: fmt.Sprint("p", i), Name: fmt.Sprint("P", i), Ref: player})
		batch.Rows = append(batch.Rows, lying(player, assets.PlayerRecord, -1, -1), held(bag, "bag", player))
		for range 20 {
			batch.Rows = append(batch.Rows, held(issue(), "apple", bag))
		}
	}
	must(b, s.Wait(b.Context(), s.Submit(batch)))
}

func BenchmarkMillion(b *testing.B) {
	b.Run("SQLite", func(b *testing.B) { benchmarkMillion(b, b.TempDir()) })
	b.Run("PostgreSQL", func(b *testing.B) { benchmarkMillion(b, postgresPlace(b)(b)) })
}

func benchmarkMillion(b *testing.B, dir string) {
	s := openStore(b, dir, Options{})
	fillMillion(b, s)
	must(b, s.Close())
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			s, err := Open(dir, Options{})
			must(b, err)
			must(b, s.Close())
		}
	})
	s = openStore(b, dir, Options{})
	random := rand.New(rand.NewPCG(1, 2))
	// run fails unless every call of do gives want instances.
	run := func(name string, want int, do func(b *testing.B) int) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if got := do(b); got != want {
					b.Fatalf("got %d instances, want %d", got, want)
				}
			}
		})
	}
	cell := func(b *testing.B, x, y int32) int {
		got, err := s.Cell(b.Context(), grid.Cell{X: x, Y: y})
		if err != nil {
			b.Fatal(err)
		}
		return len(got.Rows)
	}
	run("cell/untouched", 0, func(b *testing.B) int { return cell(b, 1000+random.Int32N(1000), random.Int32N(1000)) })
	run("cell/characters", 0, func(b *testing.B) int { return cell(b, -1, -1) })
	run("cell/32", 32, func(b *testing.B) int { return cell(b, random.Int32N(benchSide), random.Int32N(benchSide)) })
	run("find/ref", 1, func(b *testing.B) int { return len(search(b, s.Reader, Query{Ref: 1 + ref.Num(random.IntN(1e6))})) })
	run("find/owner", 21, func(b *testing.B) int {
		return len(search(b, s.Reader, Query{Owner: fmt.Sprint("p", random.IntN(benchCharacters))}))
	})
	run("find/area", 9*32, func(b *testing.B) int { return len(search(b, s.Reader, Query{Within: area(64, 64, 160, 160)})) })
	run("find/record", benchCharacters, func(b *testing.B) int { return len(search(b, s.Reader, Query{Record: "bag"})) })
	const total = benchSide*benchSide*32 + benchCharacters*22
	run("check", total, func(b *testing.B) int { return sound(b, s.Reader).Instances })
	b.Run("backup", func(b *testing.B) {
		for b.Loop() {
			must(b, s.Backup(b.Context(), b.TempDir()))
		}
	})
	for _, n := range []int{1, 1000} {
		b.Run(fmt.Sprint("commit/", n), func(b *testing.B) {
			for b.Loop() {
				rows := make([]Row, n)
				for i := range rows {
					rows[i] = lying(ref.Num(i+1), "stone", float64(i)+random.Float64(), 0.5)
				}
				save(b, s, rows...)
			}
		})
	}
}
