-- +goose Up

-- What the nodes of a cluster agree on. None of it is part of the world, and a
-- single server leaves it empty.

-- Each write of a node locks its row, and is refused once that says fenced.
CREATE TABLE nodes (
    id      BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    mailbox TEXT NOT NULL UNIQUE,
    session TEXT NOT NULL,
    makeup  JSONB NOT NULL,
    fenced  BOOLEAN NOT NULL DEFAULT false,
    -- How many of its batches are committed, so that none is committed twice.
    batches BIGINT NOT NULL DEFAULT 0
);

CREATE SEQUENCE epochs;

-- The node that may read and write a region, an avatar or a name.
CREATE TABLE owners (
    key   TEXT COLLATE "C" PRIMARY KEY,
    node  BIGINT NOT NULL,
    epoch BIGINT NOT NULL DEFAULT nextval('epochs'),
    token BIGINT NOT NULL
);

CREATE INDEX owners_by_node ON owners (node);

-- The latest handovers from one node that another has accepted.
CREATE TABLE accepted (
    receiver BIGINT NOT NULL,
    sender   BIGINT NOT NULL,
    numbers  BIGINT[] NOT NULL,
    PRIMARY KEY (receiver, sender)
);

-- A node has committed all that it had from a fenced one, and needs nothing of it.
CREATE TABLE settlements (
    fenced BIGINT NOT NULL,
    node   BIGINT NOT NULL,
    PRIMARY KEY (fenced, node)
);
