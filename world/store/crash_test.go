package store

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

const victimVariable = "FARFIELD_STORE_TEST_VICTIM"

// passMarble is the process that gets killed. Batch n replaces marble n-1 with
// marble n. It prints 0 before it opens the save, and then each n that commits.
func passMarble(t *testing.T, dir string) {
	fmt.Println(0)
	s := openStore(t, dir, Options{})
	for n := ref.Num(s.Meta().Tick + 1); n < 1e6; n++ {
		batch := Batch{Tick: tick.Tick(n), Reserve: n + 1, Rows: []Row{{Ref: n - 1}, lying(n, "marble", 0, 0)}}
		must(t, s.Wait(t.Context(), s.Submit(batch)))
		fmt.Println(n)
	}
}

func TestCommittedBatchesSurviveAKill(t *testing.T) {
	if dir := os.Getenv(victimVariable); dir != "" {
		passMarble(t, dir)
		return
	}
	name := t.Name()
	onBoth(t, func(t *testing.T, fresh place) {
		dir := fresh(t)
		var confirmed ref.Num
		// The first kills land in or near the creation of the save.
		for _, lines := range []int{1, 1, 2, 40, 1, 7} {
			victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+name+"$")
			victim.Env = append(os.Environ(), victimVariable+"="+dir)
			out, err := victim.StdoutPipe()
			must(t, err)
			must(t, victim.Start())
			for scanner := bufio.NewScanner(out); scanner.Scan(); {
				var n ref.Num
				if _, err := fmt.Sscan(scanner.Text(), &n); err != nil {
					t.Fatalf("the server said: %s", scanner.Text())
				}
				confirmed = max(confirmed, n)
				if lines--; lines == 0 {
					must(t, victim.Process.Kill())
				}
			}
			_ = victim.Wait() // It was killed.
			if confirmed == 0 {
				continue
			}
			r, err := OpenReader(dir)
			must(t, err)
			sound(t, r)
			marble := ref.Num(r.Meta().Tick)
			equal(t, "marbles", found(t, r, Query{}), []ref.Num{marble})
			equal(t, "the last confirmed batch is saved", marble >= confirmed, true)
			must(t, r.Close())
		}
		equal(t, "batches were confirmed", confirmed > 40, true)
	})
}
