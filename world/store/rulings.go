package store

import (
	"context"
	"time"
)

// RulingKind is what a [Ruling] does. Its value is stored in saves.
type RulingKind string

const (
	// Ban keeps a name out.
	Ban RulingKind = "ban"
	// Block keeps a network out. Its key is a prefix such as 192.0.2.0/24.
	Block RulingKind = "block"
	// Allowance puts a name on the allow-list.
	Allowance RulingKind = "allow"
	// AllowList turns the allow-list on. It has no key.
	AllowList RulingKind = "allow-list"
)

// Ruling is an operator's decision on who may log in. Its kind and key are unique.
type Ruling struct {
	Kind RulingKind
	// Key is the name as compared, and Likeness what it shares with names that look
	// like it. A ruling that is not about a name has no likeness.
	Key, Likeness string
	// Name and Reason are for people.
	Name, Reason string
	Made         time.Time
}

// Rulings returns every ruling, by kind and key.
func (r *Reader) Rulings(ctx context.Context) ([]Ruling, error) {
	return r.rulings(ctx, `ORDER BY kind, key`)
}

// RulingsOn returns those that can bear on a name with either of two likenesses.
func (r *Reader) RulingsOn(ctx context.Context, likenesses [2]string) ([]Ruling, error) {
	return r.rulings(ctx, `WHERE likeness IN ($1, $2, '')`, likenesses[0], likenesses[1])
}

func (r *Reader) rulings(ctx context.Context, clause string, args ...any) (rulings []Ruling, err error) {
	err = r.read(ctx, func(conn connection) error {
		return conn.each(`SELECT kind, key, likeness, name, reason, made_at FROM rulings `+clause, func(row scanner) error {
			var kind, key, likeness string
			var name, reason []byte
			var made int64
			err := row.Scan(&kind, &key, &likeness, &name, &reason, &made)
			rulings = append(rulings, Ruling{RulingKind(kind), key, likeness, string(name), string(reason), time.Unix(made, 0)})
			return err
		}, args...)
	})
	return rulings, err
}

func (w *writer) writeRulings(b *Batch) error {
	for _, r := range b.Repealed {
		if err := w.conn.exec(`DELETE FROM rulings WHERE kind = $1 AND key = $2`, string(r.Kind), r.Key); err != nil {
			return err
		}
	}
	for _, r := range b.Rulings {
		err := w.conn.exec(`
			INSERT INTO rulings (kind, key, likeness, name, reason, made_at) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (kind, key) DO UPDATE SET
				likeness = excluded.likeness, name = excluded.name, reason = excluded.reason, made_at = excluded.made_at`,
			string(r.Kind), r.Key, r.Likeness, w.conn.text(r.Name), w.conn.text(r.Reason), r.Made.Unix())
		if err != nil {
			return err
		}
	}
	return nil
}
