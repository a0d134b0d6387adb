-- +goose Up

-- The tables of the SQLite schema, which explains them. Text that comes from
-- players, scripts or file names is BYTEA, because TEXT refuses a zero byte and
-- broken UTF-8, and a refused write would block all those behind it.

CREATE TABLE meta (
    id        BIGINT PRIMARY KEY CHECK (id = 1),
    seed      BIGINT NOT NULL,
    generator BIGINT NOT NULL,
    flat      BOOLEAN NOT NULL,
    tick      BIGINT NOT NULL,
    reserve   BIGINT NOT NULL
);

-- Room on each page lets a row that moves within its cell keep its index entries.
CREATE TABLE instances (
    ref       BIGINT PRIMARY KEY,
    record    TEXT COLLATE "C",
    count     BIGINT,
    name      BYTEA,
    holder    BIGINT,
    space     BIGINT,
    cell_x    BIGINT,
    cell_y    BIGINT,
    x         DOUBLE PRECISION,
    y         DOUBLE PRECISION,
    placed_at BIGINT,
    state     BYTEA,
    point     BYTEA,
    layer     BIGINT,
    blobs     BYTEA
) WITH (fillfactor = 90);

CREATE INDEX instances_by_cell ON instances (space, cell_x, cell_y)
    WHERE holder IS NULL AND record <> 'player';
CREATE INDEX players_by_cell ON instances (space, cell_x, cell_y)
    WHERE holder IS NULL AND record = 'player';
CREATE INDEX instances_by_holder ON instances (holder) WHERE holder IS NOT NULL;
-- Not partial, or a plan made while the table was empty could scan all of it.
CREATE INDEX instances_by_record ON instances (record);
CREATE INDEX instances_with_blobs ON instances (ref) WHERE blobs IS NOT NULL;

CREATE TABLE maps (
    number BIGINT PRIMARY KEY,
    name   BYTEA NOT NULL
);

CREATE TABLE blobs (
    hash    BYTEA PRIMARY KEY,
    kept_at BIGINT NOT NULL,
    data    BYTEA
);

CREATE TABLE characters (
    key      TEXT COLLATE "C" PRIMARY KEY,
    name     TEXT NOT NULL,
    ref      BIGINT NOT NULL,
    operator BOOLEAN NOT NULL
);

CREATE INDEX characters_by_ref ON characters (ref);

CREATE TABLE tokens (
    character_key TEXT COLLATE "C" NOT NULL,
    ordinal       BIGINT NOT NULL,
    hash          BYTEA,
    PRIMARY KEY (character_key, ordinal)
);

-- The lock on a save ends with its connection. A server that connects again
-- learns here whether another has had the save meanwhile.
CREATE TABLE tenancy (
    id     BIGINT PRIMARY KEY CHECK (id = 1),
    tenant TEXT NOT NULL
);
