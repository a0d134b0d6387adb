package store

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/world/ref"
)

func TestCheckNamesEachFault(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		for want, c := range map[string]struct {
			rows []Row
			sql  string
		}{
			"20 is held by 99":                    {rows: []Row{held(20, "gem", 99)}},
			"which is missing or removed":         {rows: []Row{{Ref: authored}, held(20, "gem", authored)}},
			"20 is inside itself":                 {rows: []Row{held(20, "bag", 21), held(21, "bag", 20)}},
			"21 is inside itself":                 {rows: []Row{held(21, "bag", 21)}},
			"20 has more than 8 holders":          {rows: []Row{held(20, "gem", MaxDepth+1)}},
			"20 has a count of 0":                 {rows: []Row{{Ref: 20, Record: "gem"}}},
			"20 has a position that is not":       {rows: []Row{lying(20, "gem", math.NaN(), 0)}},
			"21 has a position that is not":       {rows: []Row{lying(21, "gem", 0, math.Inf(1))}},
			"20 has state that is not valid":      {rows: []Row{{Ref: 20, Record: "gem", Count: 1, State: []byte("{")}}},
			"1099511627776 is not below":          {rows: []Row{lying(testReserve, "gem", 0, 0)}},
			"0 has an invalid RefNum":             {rows: []Row{lying(0, "gem", 0, 0)}},
			"20 is a player with 0 characters":    {rows: []Row{lying(20, playerRecord, 0, 0)}},
			`"A" is instance 1, which is not`:     {rows: []Row{lying(1, "gem", 0, 0)}},
			"which is not a player on the ground": {rows: []Row{lying(20, "cart", 0, 0), held(1, playerRecord, 20)}},
			"1 is a player with 2 characters":     {sql: `INSERT INTO characters VALUES ('b', 'B', 1, FALSE)`},
			"2 has two places":                    {sql: `UPDATE instances SET space = 0 WHERE ref = 2`},
			"2 has no place":                      {sql: `UPDATE instances SET holder = NULL WHERE ref = 2`},
			"2 has an empty record":               {sql: `UPDATE instances SET record = '' WHERE ref = 2`},
			"1 is filed under cell (0, 0)":        {sql: `UPDATE instances SET x = -0.5 WHERE ref = 1`},
			"tombstone 20 is of a made":           {sql: `INSERT INTO instances (ref) VALUES (20)`},
			"tombstone 20 has a place":            {sql: `INSERT INTO instances (ref, holder) VALUES (20, 1)`},
		} {
			t.Run(want, func(t *testing.T) {
				dir := fresh(t)
				s := openStore(t, dir, Options{})
				saveNest(t, s, MaxDepth)
				save(t, s, c.rows...)
				if c.sql != "" {
					tamper(t, dir, c.sql)
				}
				_, faults, err := s.Check(t.Context())
				must(t, err)
				if !slices.ContainsFunc(faults, func(fault string) bool { return strings.Contains(fault, want) }) {
					t.Fatalf("faults: %q", faults)
				}
			})
		}
	})
}

func TestCheckCapsItsFaultsButCountsEverything(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		s := openStore(t, fresh(t), Options{})
		var rows []Row
		for i := range ref.Num(2 * MaxFaults) {
			rows = append(rows, Row{Ref: i + 1, Record: "gem"})
		}
		save(t, s, rows...)
		summary, faults, err := s.Check(t.Context())
		must(t, err)
		equal(t, "faults", len(faults), MaxFaults)
		equal(t, "instances", summary.Instances, 2*MaxFaults)
	})
}

func TestCheckFindsADamagedFile(t *testing.T) {
	for name, damage := range map[string]func(data []byte, at int){
		"a changed byte": func(data []byte, at int) { data[at]++ },
		"a lost page":    func(data []byte, at int) { clear(data[at&^4095:][:4096]) },
	} {
		t.Run(name, func(t *testing.T) {
			f := folder(t.TempDir())
			s := openStore(t, string(f), Options{})
			save(t, s, lying(1, "quince", 0, 0))
			must(t, s.Close())
			data, err := os.ReadFile(f.path(saveFile))
			must(t, err)
			damage(data, bytes.Index(data, []byte("quince")))
			must(t, os.WriteFile(f.path(saveFile), data, 0o600))
			r, err := OpenReader(string(f))
			must(t, err)
			defer r.Close()
			_, faults, err := r.Check(t.Context())
			must(t, err)
			if len(faults) == 0 || !strings.Contains(faults[0], "the file is damaged") {
				t.Fatalf("faults: %q", faults)
			}
		})
	}
}
