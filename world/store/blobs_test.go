package store

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/world/blob"
)

func TestCollectingSparesWhatIsUsedAndIsNotRetried(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		var slow atomic.Bool
		s := openStore(t, fresh(t), Options{BeforeCommit: func() error {
			if slow.Swap(false) {
				return errInjected
			}
			return nil
		}})
		commit := func(b Batch) {
			for seq := s.Submit(b); s.Wait(t.Context(), seq) != nil; {
				time.Sleep(firstRetry)
			}
		}
		has := func(text string) bool {
			data, err := s.Blob(t.Context(), blob.Of([]byte(text)))
			must(t, err)
			return data != nil
		}
		blobs := func(texts ...string) map[blob.Hash][]byte {
			byHash := map[blob.Hash][]byte{}
			for _, text := range texts {
				byHash[blob.Of([]byte(text))] = []byte(text)
			}
			return byHash
		}
		shirt := lying(1, "shirt", 0, 0)
		shirt.Blobs = []blob.Hash{blob.Of([]byte("worn"))}
		commit(Batch{Tick: 1, Reserve: testReserve, Rows: []Row{shirt}, Blobs: blobs("worn", "unused", "kept again")})
		commit(Batch{Tick: 20, Blobs: blobs("kept again")})

		slow.Store(true)
		commit(Batch{Tick: 21, CollectBefore: 10})
		equal(t, "collected by a retry", !has("unused"), false)
		commit(Batch{Tick: 22, CollectBefore: 10})
		equal(t, "worn, kept again and unused", [...]bool{has("worn"), has("kept again"), has("unused")}, [...]bool{true, true, false})
	})
}
