package bench

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
)

const (
	objectsPerCell = 32
	// warmCells are visited before the measured ones.
	warmCells = 100
)

// trip is the stream scenario. It visits saved cells at an even pace: each is read
// from the save, held until its objects are in play, and then left behind.
type trip struct {
	*subject
	cells square
	// next is the first cell that has not been asked for.
	next int
	held []heldCell
}

type heldCell struct {
	index   int
	release func()
}

func startTrip(job Job) (*trip, error) {
	cells := job.N + warmCells
	s, err := start(job, server.Config{Content: fieldContent(), Settings: fieldSettings(cells * objectsPerCell)})
	return &trip{subject: s, cells: square(cells)}, err
}

// travel visits the next cells within a time, or at once if that is zero. It calls visit
// on the goroutine that ticks.
func (t *trip) travel(ctx context.Context, cells int, within time.Duration, visit func(*world.Cell)) error {
	first, began := t.next, time.Now()
	return t.until(ctx, func(w *world.World) (bool, error) {
		loading := t.held[:0]
		for _, h := range t.held {
			c := w.Cell(t.cells.cell(h.index))
			if c == nil {
				loading = append(loading, h)
				continue
			}
			visit(c)
			h.release()
		}
		due := cells
		if elapsed := time.Since(began); elapsed < within {
			due = int(float64(cells) * per(elapsed, within))
		}
		for t.held = loading; t.next < first+due && len(t.held) < 2*w.Settings().LoadsPerTick; t.next++ {
			t.held = append(t.held, heldCell{t.next, w.Pin(t.cells.cell(t.next))})
		}
		return t.next == first+cells && len(t.held) == 0, nil
	})
}

func saveAreas(ctx context.Context, job Job) error {
	t, err := startTrip(job)
	if err != nil {
		return err
	}
	defer t.stop()
	dice := rand.New(rand.NewPCG(1, 1))
	var refused error
	err = t.travel(ctx, int(t.cells), 0, func(c *world.Cell) { refused = cmp.Or(refused, scatter(c, "thing", objectsPerCell, dice)) })
	return cmp.Or(err, refused, t.Close())
}

func measureStream(ctx context.Context, job Job, _ *link) (Report, error) {
	t, err := startTrip(job)
	if err != nil {
		return nil, err
	}
	defer t.stop()
	if err := t.travel(ctx, warmCells, time.Second, func(*world.Cell) {}); err != nil {
		return nil, err
	}
	before, err := restingRSS()
	if err != nil {
		return nil, err
	}
	// The field generates no objects, so each one has come from the save.
	var activated int
	tally := func(c *world.Cell) {
		for object := range c.Instances() {
			activated += count(object.Awake())
		}
	}
	w, err := t.watch(func() error { return t.travel(ctx, job.N, job.Duration, tally) })
	if err != nil {
		return nil, err
	}
	return w.report().with(Report{
		"areas":                     job.N,
		"cpu_us_per_area":           per(w.cpu.Microseconds(), job.N),
		"rss_growth_bytes_per_area": (w.end.rss - before) / int64(job.N),
		"objects_activated":         activated,
		"ok":                        activated == objectsPerCell*job.N,
	}), nil
}
