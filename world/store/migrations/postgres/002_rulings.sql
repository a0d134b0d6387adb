-- +goose Up

CREATE TABLE rulings (
    kind     TEXT COLLATE "C" NOT NULL,
    key      TEXT COLLATE "C" NOT NULL,
    likeness TEXT COLLATE "C" NOT NULL,
    name     BYTEA NOT NULL,
    reason   BYTEA NOT NULL,
    made_at  BIGINT NOT NULL,
    PRIMARY KEY (kind, key)
);

CREATE INDEX rulings_by_likeness ON rulings (likeness);
