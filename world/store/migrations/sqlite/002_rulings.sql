-- +goose Up

-- Who may log in: bans, blocked addresses and the allow-list. A login reads the
-- rows of its name's likeness, and those with none, which concern everybody.
CREATE TABLE rulings (
    kind     TEXT NOT NULL,
    key      TEXT NOT NULL,
    likeness TEXT NOT NULL,
    name     TEXT NOT NULL,
    reason   TEXT NOT NULL,
    made_at  INTEGER NOT NULL,
    PRIMARY KEY (kind, key)
) STRICT;

CREATE INDEX rulings_by_likeness ON rulings (likeness);
