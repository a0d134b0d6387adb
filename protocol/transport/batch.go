package transport

import "iter"

// keptBatchBytes is the most memory that an empty batch keeps.
const keptBatchBytes = 4 << 10

// Batch is messages that are to be sent together. The zero value is empty.
type Batch struct {
	// Data is the messages end to end. Append one to it, and then call End.
	Data []byte
	ends []int
}

// End marks the end of a message.
func (b *Batch) End() { b.ends = append(b.ends, len(b.Data)) }

// Add appends a copy of a whole message.
func (b *Batch) Add(message []byte) {
	b.Data = append(b.Data, message...)
	b.End()
}

// Len returns how many messages have ended.
func (b *Batch) Len() int { return len(b.ends) }

// Messages yields the messages that have ended.
func (b *Batch) Messages() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		start := 0
		for _, end := range b.ends {
			if !yield(b.Data[start:end]) {
				return
			}
			start = end
		}
	}
}

// Reset empties the batch.
func (b *Batch) Reset() {
	if b.Data, b.ends = b.Data[:0], b.ends[:0]; cap(b.Data) > keptBatchBytes {
		*b = Batch{}
	}
}

// Send writes the batch to conn, in one piece if it can, and empties it. It may wait
// for a slow peer.
func (b *Batch) Send(conn Conn) error {
	defer b.Reset()
	if eager, ok := conn.(Eager); ok {
		if sent, err := eager.Offer(b); sent || err != nil {
			return err
		}
		return eager.Drain()
	}
	for message := range b.Messages() {
		if err := conn.Write(message); err != nil {
			return err
		}
	}
	return nil
}
