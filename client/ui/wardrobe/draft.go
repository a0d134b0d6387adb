package wardrobe

import "time"

// sendEvery keeps a dragged slider to a few messages a second.
const sendEvery = 300 * time.Millisecond

// draft is a value that the player is changing. It shows at once, and goes to the
// server now and then, with the last change never left out.
type draft[T any] struct {
	value           T
	unsent, waiting bool
	dueAt           time.Duration
}

func (d *draft[T]) set(value T) { d.value, d.unsent = value, true }

// shown returns the value for as long as the server's may be older.
func (d *draft[T]) shown() (T, bool) { return d.value, d.unsent || d.waiting }

// take returns the value if it should be sent now. answer must follow.
func (d *draft[T]) take(now time.Duration) (T, bool) {
	due := d.unsent && !d.waiting && now >= d.dueAt
	if due {
		d.unsent, d.waiting, d.dueAt = false, true, now+sendEvery
	}
	return d.value, due
}

func (d *draft[T]) answer() { d.waiting = false }
