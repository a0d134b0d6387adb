package store

import (
	"bytes"
	"context"
	"database/sql"
	"maps"
	"slices"

	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/tick"
)

// Blob returns the blob with a hash, or nil if the save has none.
func (r *Reader) Blob(ctx context.Context, hash blob.Hash) (data []byte, err error) {
	err = r.read(ctx, func(conn connection) error {
		return conn.each(`SELECT data FROM blobs WHERE hash = $1`, func(rows scanner) error { return rows.Scan(&data) }, hash[:])
	})
	return data, err
}

func (w *writer) writeBlobs(b *Batch) error {
	// In order, so that two nodes that keep the same blobs do not deadlock.
	for _, hash := range slices.SortedFunc(maps.Keys(b.Blobs), func(a, b blob.Hash) int { return bytes.Compare(a[:], b[:]) }) {
		err := w.conn.exec(`INSERT INTO blobs (hash, kept_at, data) VALUES ($1, $2, $3)
			ON CONFLICT (hash) DO UPDATE SET kept_at = excluded.kept_at`, hash[:], int64(b.Tick), b.Blobs[hash])
		if err != nil {
			return err
		}
	}
	// Collecting may be what ran out of time, and would then hold up every write for ever.
	if b.CollectBefore == 0 || w.retrying {
		return nil
	}
	return w.collectBlobs(b.CollectBefore)
}

// collectBlobs runs in the writer's transaction, so that no row can take up a blob
// between the marking and the sweeping.
func (w *writer) collectBlobs(before tick.Tick) error {
	unused := map[blob.Hash]struct{}{}
	var column []byte
	err := w.conn.each(`SELECT hash FROM blobs WHERE kept_at < $1`, func(rows scanner) error {
		err := rows.Scan(&column)
		unused[blob.From(column)] = struct{}{}
		return err
	}, int64(before))
	if err != nil || len(unused) == 0 {
		return err
	}
	err = w.conn.each(`SELECT blobs FROM instances WHERE blobs IS NOT NULL`, func(rows scanner) error {
		err := rows.Scan(&column)
		for _, hash := range splitHashes(column) {
			delete(unused, hash)
		}
		return err
	})
	for hash := range unused {
		if err == nil {
			err = w.conn.exec(`DELETE FROM blobs WHERE hash = $1 AND kept_at < $2`, hash[:], int64(before))
		}
	}
	return err
}

// joinHashes returns the value of a row's blobs column.
func joinHashes(hashes []blob.Hash) any {
	var column []byte
	for _, hash := range hashes {
		column = append(column, hash.Bytes()...)
	}
	if column == nil {
		return nil
	}
	return column
}

func splitHashes(column []byte) (hashes []blob.Hash) {
	for part := range slices.Chunk(column, len(blob.Hash{})) {
		hashes = append(hashes, blob.From(part))
	}
	return hashes
}

// blobs checks that each blob is what its hash says.
func (c *checker) blobs() error {
	var hash, data sql.RawBytes
	return c.each(`SELECT hash, data FROM blobs`, func(rows scanner) error {
		err := rows.Scan(&hash, &data)
		if err == nil && blob.Of(data) != blob.From(hash) {
			c.fault("blob %x does not match its hash", hash)
		}
		return err
	})
}
