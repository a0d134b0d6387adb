package store

import (
	"testing"
	"time"
)

func TestRulingsAreReplacedRepealedAndCopied(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		s, made := openStore(t, fresh(t), Options{}), time.Unix(1e9, 0)
		ann, bob := Ruling{Ban, "ann", "ann", "Ann", "first", made}, Ruling{Ban, "b0b", "bob", "B0b", "", made}
		list := Ruling{Kind: AllowList, Made: made}
		s.Submit(Batch{Rulings: []Ruling{ann, bob, list}, Characters: []Character{{Key: "ann", Operator: true}, {Key: "b0b"}}})
		ann.Reason = "'; --\x00"
		must(t, s.Wait(t.Context(), s.Submit(Batch{Rulings: []Ruling{ann}})))
		bearing, err := s.RulingsOn(t.Context(), [2]string{"bob", "bo"})
		must(t, err)
		equal(t, "rulings on Bob", len(bearing), 2)
		operators, err := s.Operators(t.Context())
		must(t, err)
		equal(t, "operators", operators, []Character{{Key: "ann", Operator: true}})

		must(t, s.Wait(t.Context(), s.Submit(Batch{Repealed: []Ruling{bob}})))
		backup := t.TempDir()
		must(t, s.Backup(t.Context(), backup))
		all, err := openStore(t, backup, Options{}).Rulings(t.Context())
		must(t, err)
		equal(t, "rulings", all, []Ruling{list, ann})
	})
}
