-- +goose Up

-- A bundle is the briefs of a cell's ground in one value, so that loading the cell
-- reads one row. Every cell with anything in the view "lying" has one. The triggers
-- make it NULL with any change there, and the server fills it in later. The index of
-- cells no longer needs the briefs that 004_briefs.sql put in it.
CREATE TABLE bundles (
    id     INTEGER PRIMARY KEY,
    space  INTEGER,
    cell_x INTEGER,
    cell_y INTEGER,
    briefs TEXT,
    UNIQUE (space, cell_x, cell_y)
) STRICT;

CREATE INDEX stale_bundles ON bundles (id) WHERE briefs IS NULL;

DROP INDEX instances_by_cell;
CREATE INDEX instances_by_cell ON instances (space, cell_x, cell_y)
    WHERE holder IS NULL AND record <> 'player';

INSERT INTO bundles (space, cell_x, cell_y) SELECT DISTINCT space, cell_x, cell_y FROM lying;

-- +goose StatementBegin
CREATE TRIGGER lying_made AFTER INSERT ON instances
WHEN new.holder IS NULL AND new.record <> 'player' BEGIN
    INSERT INTO bundles (space, cell_x, cell_y) VALUES (new.space, new.cell_x, new.cell_y)
    ON CONFLICT DO UPDATE SET briefs = NULL WHERE briefs IS NOT NULL;
END;

CREATE TRIGGER lying_changed AFTER UPDATE ON instances
WHEN old.holder IS NULL AND old.record <> 'player' OR new.holder IS NULL AND new.record <> 'player' BEGIN
    UPDATE bundles SET briefs = NULL
    WHERE (space, cell_x, cell_y) = (old.space, old.cell_x, old.cell_y) AND briefs IS NOT NULL;
    INSERT INTO bundles (space, cell_x, cell_y) SELECT new.space, new.cell_x, new.cell_y
    WHERE new.holder IS NULL AND new.record <> 'player'
        AND (new.space, new.cell_x, new.cell_y, new.holder, new.record) IS NOT (old.space, old.cell_x, old.cell_y, old.holder, old.record)
    ON CONFLICT DO UPDATE SET briefs = NULL WHERE briefs IS NOT NULL;
END;

CREATE TRIGGER lying_deleted AFTER DELETE ON instances
WHEN old.holder IS NULL AND old.record <> 'player' BEGIN
    UPDATE bundles SET briefs = NULL
    WHERE (space, cell_x, cell_y) = (old.space, old.cell_x, old.cell_y) AND briefs IS NOT NULL;
END;

CREATE TRIGGER bundle_emptied AFTER UPDATE ON bundles WHEN new.briefs = '' BEGIN
    DELETE FROM bundles WHERE id = new.id;
END;
-- +goose StatementEnd
