package store

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

// Owner is the node that has a key, such as a region's. A key changes hands only when its
// owner releases it, has it inherited, or is fenced and buried.
type Owner struct {
	Node Node
	// Epoch is higher than that of every earlier owner.
	Epoch int64
}

// Ledger is what a batch of a cluster's node says about ownership. It is committed with the
// batch's rows.
type Ledger struct {
	entries  []entry
	accepted map[Node][]uint64
}

// entry is a statement that takes a key, this node and a token.
type entry struct {
	key, statement string
	token          int64
}

const (
	acquireSQL = `INSERT INTO owners (key, node, token) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`
	inheritSQL = `INSERT INTO owners (key, node, token) VALUES ($1, $2, $3)
		ON CONFLICT (key) DO UPDATE SET node = excluded.node, epoch = excluded.epoch, token = excluded.token`
	releaseSQL = `DELETE FROM owners WHERE key = $1 AND node = $2 AND $3::BIGINT = 0`
)

// Inherit takes over a key whose owner has handed it over.
func (l *Ledger) Inherit(key string) { l.entries = append(l.entries, entry{key, inheritSQL, 0}) }

// Release gives up a key, if this node owns it.
func (l *Ledger) Release(key string) { l.entries = append(l.entries, entry{key, releaseSQL, 0}) }

// Accept records which of a sender's handovers this node has accepted, in place of what it
// recorded before.
func (l *Ledger) Accept(sender Node, numbers []uint64) {
	if l.accepted == nil {
		l.accepted = map[Node][]uint64{}
	}
	l.accepted[sender] = slices.Clone(numbers)
}

// Empty reports whether there is nothing to write.
func (l *Ledger) Empty() bool { return len(l.entries)+len(l.accepted) == 0 }

func (w *writer) writeLedgers(self Node, batches []Batch) error {
	var entries []entry
	for _, b := range batches {
		entries = append(entries, b.Ledger.entries...)
		for sender, numbers := range b.Ledger.accepted {
			err := w.conn.exec(`INSERT INTO accepted (receiver, sender, numbers) VALUES ($1, $2, $3)
				ON CONFLICT (receiver, sender) DO UPDATE SET numbers = excluded.numbers`, int64(self), int64(sender), numbers)
			if err != nil {
				return err
			}
		}
	}
	// Nodes that want the same keys lock them in the same order, and so never deadlock.
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	for _, e := range entries {
		if err := w.conn.exec(e.statement, e.key, int64(self), e.token); err != nil {
			return err
		}
	}
	return nil
}

// Bid is one attempt to own a key, which can be made again.
type Bid struct {
	entry
	// beside are other keys whose owners the bidder wants to know of.
	beside []string
}

// NewBid returns a bid that is like no other.
func NewBid(key string, beside ...string) Bid {
	return Bid{entry{key, acquireSQL, rand.Int64() | 1}, beside}
}

// Award is how a bid came out.
type Award struct {
	Owner
	// Won says that the owner has the key thanks to this very bid.
	Won bool
	// Rivals are the other nodes that own the key, or one of those beside it.
	Rivals []Node
}

// Acquire makes this node the owner of a key that has none, after all that it has submitted
// so far. After an error the bid may still win.
func (s *Store) Acquire(ctx context.Context, bid Bid) (Award, error) {
	if err := s.Wait(ctx, s.Submit(Batch{Ledger: Ledger{entries: []entry{bid.entry}}})); err != nil {
		return Award{}, err
	}
	var award Award
	err := s.read(ctx, func(conn connection) error {
		return conn.each(`SELECT key, node, epoch, token FROM owners WHERE key = ANY($1)`, func(row scanner) error {
			var held entry
			var owner Owner
			err := row.Scan(&held.key, &owner.Node, &owner.Epoch, &held.token)
			if held.key == bid.key {
				award.Owner, award.Won = owner, held.token == bid.token
			}
			if owner.Node != s.Member().Node && !slices.Contains(award.Rivals, owner.Node) {
				award.Rivals = append(award.Rivals, owner.Node)
			}
			return err
		}, append([]string{bid.key}, bid.beside...))
	})
	if err != nil {
		return Award{}, err
	}
	return award, nil
}

// Accepted returns the latest of this node's handovers that a receiver has committed. Once
// that is fenced, no other ever will be.
func (s *Store) Accepted(ctx context.Context, receiver Node) (numbers []uint64, err error) {
	err = s.read(ctx, func(conn connection) error {
		return conn.each(`SELECT numbers FROM accepted WHERE receiver = $1 AND sender = $2`, func(row scanner) error {
			return row.Scan(&numbers)
		}, int64(receiver), int64(s.Member().Node))
	})
	return numbers, err
}
