package store

import (
	"errors"

	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// Node numbers one life of one server in a cluster. No number is used twice, and zero is
// no node.
type Node uint32

// ErrFenced is why a node's writes fail once the others have given it up.
var ErrFenced = errors.New("the other nodes have given this one up for dead")

// Member is a store's place in a cluster.
type Member struct {
	Node Node
	// It may issue the made RefNums between First and Limit.
	First, Limit ref.Num

	// leased returns why the node may not commit now, or nil.
	leased func() error
}

// Member returns what [Roll.Join] has made of the store, or the zero Member.
func (s *Store) Member() Member {
	if m := s.member.Load(); m != nil {
		return *m
	}
	return Member{}
}

// tickGrain is what a node rounds the save's tick up to. Were each to write its own, all
// their commits would queue for one row.
const tickGrain = 5 * tick.PerSecond

// sharedTimeouts end a transaction well within a lease, so that a node that freezes in one
// holds nobody up for long.
func sharedTimeouts() map[string]string {
	return map[string]string{"idle_in_transaction_session_timeout": "2s", "lock_timeout": "3s", "statement_timeout": "4s"}
}

// writeFenced is [writer.write] for a node. It holds the node's row until the commit, so a
// fence comes either before the transaction or after it.
func (w *writer) writeFenced(m *Member, batches []Batch) error {
	var recorded int64
	alive := false
	err := w.conn.each(`SELECT batches FROM nodes WHERE id = $1 AND NOT fenced FOR UPDATE`, func(row scanner) error {
		alive = true
		return row.Scan(&recorded)
	}, int64(m.Node))
	switch {
	case err != nil:
		return err
	case !alive:
		return ErrFenced
	}
	total := w.committed + int64(len(batches))
	// A commit can succeed and its answer be lost. Others may have built on it since.
	batches = batches[max(recorded-w.committed, 0):]
	if err := w.conn.exec(`UPDATE nodes SET batches = $2 WHERE id = $1`, int64(m.Node), total); err != nil {
		return err
	}
	if err := w.writeLedgers(m.Node, batches); err != nil {
		return err
	}
	if err := w.write(batches, tickGrain); err != nil {
		return err
	}
	return m.leased()
}
