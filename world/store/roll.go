package store

import (
	"errors"
	"maps"
	"time"

	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// nodeBlock is how many RefNums a node gets for its life: two years' at 1,000 a second.
	nodeBlock = 1 << 36
	// rollWait is how long PostgreSQL has to answer about the roll.
	rollWait = 2 * time.Second
)

// Roll is the save's list of a cluster's nodes, over a connection of its own that no write
// can hold up. It is for one goroutine at a time.
type Roll struct {
	store *Store
	conn  *postgresConnection
}

// Enrolled is a node on the roll.
type Enrolled struct {
	Node Node
	// Mailbox is its random name on the network.
	Mailbox string
	// Makeup is all that must be equal on every node, by name.
	Makeup map[string]string
	// Fenced says that it can never commit again.
	Fenced bool
}

// Roll returns the roll of a store that was opened as [Options.Shared]. The caller must
// close it.
func (s *Store) Roll() (*Roll, error) {
	p, ok := s.home.(*postgres)
	if !ok {
		return nil, errors.New("a cluster needs its save in PostgreSQL: add --store with the URL of a database")
	}
	return &Roll{s, &postgresConnection{config: p.with(sharedTimeouts()), begin: `BEGIN ISOLATION LEVEL READ COMMITTED`, wait: rollWait}}, nil
}

// Close ends the roll's connection.
func (r *Roll) Close() { _ = r.conn.close() }

func (r *Roll) transact(do func() error) error {
	if err := r.conn.transact(do); err != nil {
		return r.store.home.failedWrite(err)
	}
	return nil
}

// Read returns the nodes, oldest first, and a tick that is no earlier than any in the save.
func (r *Roll) Read() (nodes []Enrolled, latest tick.Tick, err error) {
	// One statement needs no transaction, whose end would be another round trip. The second
	// try is for a session that had ended unnoticed.
	for range 2 {
		if err = r.conn.connect(); err != nil {
			break
		}
		if nodes, latest, err = r.read(); err == nil {
			return nodes, latest, nil
		}
	}
	return nil, 0, r.store.home.failedWrite(err)
}

func (r *Roll) read() (nodes []Enrolled, latest tick.Tick, err error) {
	err = r.conn.each(`SELECT id, mailbox, makeup, fenced, (SELECT tick FROM meta) FROM nodes ORDER BY id`, func(row scanner) error {
		var e Enrolled
		err := row.Scan(&e.Node, &e.Mailbox, &e.Makeup, &e.Fenced, &latest)
		nodes = append(nodes, e)
		return err
	})
	return nodes, latest, err
}

// Join makes the store a [Member], unless some nodes that are not fenced have another makeup.
// It then returns those. From then on the store commits only while leased returns nil.
func (r *Roll) Join(mailbox string, makeup map[string]string, leased func() error) (differing []Enrolled, err error) {
	m := &Member{leased: leased}
	session := r.store.writer.conn.(*postgresConnection).config.RuntimeParams["application_name"]
	err = r.transact(func() error {
		// The lock on this row has nodes join one at a time.
		if err := r.conn.exec(`SELECT FROM meta FOR UPDATE`); err != nil {
			return err
		}
		nodes, _, err := r.read()
		for _, e := range nodes {
			if !e.Fenced && !maps.Equal(e.Makeup, makeup) {
				differing = append(differing, e)
			}
		}
		if err != nil || len(differing) > 0 {
			return err
		}
		return r.conn.each(`
			WITH block AS (UPDATE meta SET reserve = reserve + $4 RETURNING reserve)
			INSERT INTO nodes (mailbox, session, makeup) VALUES ($1, $2, $3)
			ON CONFLICT (mailbox) DO UPDATE SET session = excluded.session
			RETURNING id, (SELECT reserve FROM block)`,
			func(row scanner) error { return row.Scan(&m.Node, &m.Limit) }, mailbox, session, makeup, int64(nodeBlock))
	})
	if err == nil && len(differing) == 0 {
		m.First = m.Limit - ref.Num(nodeBlock)
		r.store.member.Store(m)
	}
	return differing, err
}

// Connected reports whether a node's writer has a session. One that is running may have none,
// until it next writes.
func (r *Roll) Connected(node Node) (connected bool, err error) {
	err = r.transact(func() error {
		return r.conn.each(`SELECT EXISTS (SELECT FROM pg_stat_activity, nodes WHERE id = $1 AND application_name = session)`,
			func(row scanner) error { return row.Scan(&connected) }, int64(node))
	})
	return connected, err
}

// Fence keeps a node from ever committing again. It ends the node's session, which may be
// holding the node's row at the far end of a cut link.
func (r *Roll) Fence(node Node) error {
	return r.transact(func() error {
		err := r.conn.exec(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity, nodes
			WHERE id = $1 AND application_name = session AND usename = current_user AND xact_start IS NOT NULL`, int64(node))
		if err != nil {
			return err
		}
		return r.conn.exec(`UPDATE nodes SET fenced = true WHERE id = $1`, int64(node))
	})
}

// Settle records that this node has done with some fenced ones. It then buries those that
// every node has done with, which frees all that they owned.
func (r *Roll) Settle(fenced []Node) error {
	return r.transact(func() error {
		for _, node := range fenced {
			err := r.conn.exec(`INSERT INTO settlements (fenced, node) SELECT id, $2 FROM nodes WHERE id = $1 ON CONFLICT DO NOTHING`,
				int64(node), int64(r.store.Member().Node))
			if err != nil {
				return err
			}
		}
		return r.conn.exec(`
			WITH buried AS (
				DELETE FROM nodes dead WHERE fenced AND NOT EXISTS (
					SELECT FROM nodes alive WHERE NOT alive.fenced AND NOT EXISTS (
						SELECT FROM settlements s WHERE s.fenced = dead.id AND s.node = alive.id))
				RETURNING id),
			freed AS (DELETE FROM owners USING buried WHERE node = id),
			forgotten AS (DELETE FROM accepted USING buried WHERE id IN (receiver, sender))
			DELETE FROM settlements USING buried WHERE id IN (fenced, node)`)
	})
}
