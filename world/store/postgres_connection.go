package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// pipelineLength is how many statements go to PostgreSQL in one round trip.
	pipelineLength = 256
	// A session that has been idle for doubtAfter may have ended unnoticed. The roll's is used
	// more often than that.
	doubtAfter = 1500 * time.Millisecond
)

// postgresConnection sends statements in pipelines. It connects when a transaction
// begins, and so again after a failure.
type postgresConnection struct {
	config *pgx.ConnConfig
	begin  string
	// wait bounds each round trip, if it is set.
	wait time.Duration
	// prepare, if set, runs on each new session, and can refuse it.
	prepare func(context.Context, *pgx.Conn) error

	session  *pgx.Conn
	lastUsed time.Time
	pipeline pgx.Batch
}

func (c *postgresConnection) roundTrip(do func(context.Context) error) error {
	ctx := context.Background()
	if c.wait > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, c.wait)
		defer cancel()
	}
	return do(ctx)
}

func (c *postgresConnection) connect() error {
	if c.session != nil && !c.session.IsClosed() && (time.Since(c.lastUsed) < doubtAfter || c.roundTrip(c.session.Ping) == nil) {
		return nil
	}
	_ = c.close()
	return c.roundTrip(func(ctx context.Context) (err error) {
		if c.session, err = pgx.ConnectConfig(ctx, c.config); err == nil && c.prepare != nil {
			if err = c.prepare(ctx, c.session); err != nil {
				_ = c.close()
			}
		}
		return err
	})
}

func (c *postgresConnection) transact(do func() error) error {
	if err := c.connect(); err != nil {
		return err
	}
	c.pipeline.Queue(c.begin)
	err := do()
	if err == nil {
		c.pipeline.Queue(`COMMIT`)
		err = c.flush()
	}
	if c.pipeline = (pgx.Batch{}); err != nil && !c.session.IsClosed() && c.session.PgConn().TxStatus() != 'I' {
		c.pipeline.Queue(`ROLLBACK`)
		if c.flush() != nil {
			_ = c.close()
		}
	}
	return err
}

func (c *postgresConnection) exec(query string, args ...any) error {
	if c.pipeline.Queue(query, args...); c.pipeline.Len() < pipelineLength {
		return nil
	}
	return c.flush()
}

func (c *postgresConnection) each(query string, visit func(scanner) error, args ...any) error {
	c.pipeline.Queue(query, args...).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			if err := visit(rows); err != nil {
				return err
			}
		}
		return rows.Err()
	})
	return c.flush()
}

func (c *postgresConnection) flush() error {
	pipeline := c.pipeline
	c.pipeline, c.lastUsed = pgx.Batch{}, time.Now()
	return c.roundTrip(func(ctx context.Context) error { return c.session.SendBatch(ctx, &pipeline).Close() })
}

func (*postgresConnection) text(s string) any { return []byte(s) }

func (c *postgresConnection) close() error {
	if c.session != nil {
		// Only a farewell can fail, which a broken link has no use for.
		_ = c.roundTrip(c.session.Close)
	}
	return nil
}
