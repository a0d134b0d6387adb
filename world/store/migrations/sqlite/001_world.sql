-- +goose Up

-- Nothing that a batch can contain may break a constraint here: a failed write
-- is retried for ever, and would block all those behind it. Check holds the
-- rules instead.

CREATE TABLE meta (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    seed      INTEGER NOT NULL,
    generator INTEGER NOT NULL,
    flat      INTEGER NOT NULL,
    tick      INTEGER NOT NULL,
    reserve   INTEGER NOT NULL
) STRICT;

-- A tombstone is a row with a ref and nothing else, so that one range of the
-- primary key gives all that a cell must not generate again.
CREATE TABLE instances (
    ref       INTEGER PRIMARY KEY,
    record    TEXT,
    count     INTEGER,
    name      TEXT,
    holder    INTEGER,
    space     INTEGER,
    cell_x    INTEGER,
    cell_y    INTEGER,
    x         REAL,
    y         REAL,
    placed_at INTEGER,
    state     TEXT,
    point     TEXT,
    layer     INTEGER,
    blobs     BLOB
) STRICT;

-- Characters have an index of their own, so that loading a cell never steps
-- over those who logged out in it.
CREATE INDEX instances_by_cell ON instances (space, cell_x, cell_y)
    WHERE holder IS NULL AND record <> 'player';
CREATE INDEX players_by_cell ON instances (space, cell_x, cell_y)
    WHERE holder IS NULL AND record = 'player';
CREATE INDEX instances_by_holder ON instances (holder) WHERE holder IS NOT NULL;
CREATE INDEX instances_by_record ON instances (record) WHERE record IS NOT NULL;

CREATE INDEX instances_with_blobs ON instances (blobs) WHERE blobs IS NOT NULL;

-- A row is never removed, so a map that comes back has the number that it had.
CREATE TABLE maps (
    number INTEGER PRIMARY KEY,
    name   TEXT NOT NULL
) STRICT;

CREATE TABLE blobs (
    hash    BLOB PRIMARY KEY,
    kept_at INTEGER NOT NULL,
    data    BLOB
) STRICT;

CREATE TABLE characters (
    key      TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    ref      INTEGER NOT NULL,
    operator INTEGER NOT NULL
) STRICT;

CREATE INDEX characters_by_ref ON characters (ref);

CREATE TABLE tokens (
    character_key TEXT NOT NULL,
    ordinal       INTEGER NOT NULL,
    hash          BLOB,
    PRIMARY KEY (character_key, ordinal)
) STRICT;
