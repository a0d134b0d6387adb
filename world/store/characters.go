package store

import (
	"context"

	"github.com/farfield-engine/farfield/world/ref"
)

// Character returns the character with a key, and reports whether there is one.
func (r *Reader) Character(ctx context.Context, key string) (Character, bool, error) {
	found, err := r.characters(ctx, `WHERE key = $1`, key)
	if err != nil || len(found) == 0 {
		return Character{}, false, err
	}
	return found[0], true, nil
}

// Characters returns every character, by key.
func (r *Reader) Characters(ctx context.Context) ([]Character, error) { return r.characters(ctx, ``) }

// Operators returns the characters that are operators, by key.
func (r *Reader) Operators(ctx context.Context) ([]Character, error) {
	return r.characters(ctx, `WHERE operator`)
}

func (r *Reader) characters(ctx context.Context, where string, args ...any) (found []Character, err error) {
	query := `SELECT key, name, ref, operator, ordinal IS NOT NULL, hash
		FROM characters LEFT JOIN tokens ON character_key = key ` + where + ` ORDER BY key, ordinal`
	err = r.read(ctx, func(conn connection) error {
		return conn.each(query, func(row scanner) error {
			var c Character
			var num int64
			var hasToken bool
			var hash []byte
			err := row.Scan(&c.Key, &c.Name, &num, &c.Operator, &hasToken, &hash)
			if c.Ref = ref.Num(num); len(found) == 0 || found[len(found)-1].Key != c.Key {
				found = append(found, c)
			}
			if last := &found[len(found)-1]; hasToken {
				last.TokenHashes = append(last.TokenHashes, hash)
			}
			return err
		}, args...)
	})
	return found, err
}
