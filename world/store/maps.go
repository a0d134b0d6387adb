package store

import (
	"context"
)

// Maps returns the number of every map that the save has known, by name.
func (r *Reader) Maps(ctx context.Context) (map[string]uint32, error) {
	numbers := map[string]uint32{}
	return numbers, r.read(ctx, func(conn connection) error {
		return conn.each(`SELECT name, number FROM maps`, func(rows scanner) error {
			var name []byte
			var number uint32
			err := rows.Scan(&name, &number)
			numbers[string(name)] = number
			return err
		})
	})
}

func (w *writer) writeMaps(numbers map[string]uint32) error {
	for name, number := range numbers {
		if err := w.conn.exec(`INSERT INTO maps (number, name) VALUES ($1, $2) ON CONFLICT DO NOTHING`, int64(number), w.conn.text(name)); err != nil {
			return err
		}
	}
	return nil
}
