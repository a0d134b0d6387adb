-- +goose Up

-- A brief is a whole row as one piece of text: eight numbers, each followed by a
-- space, and then the record, name and state, whose lengths are the last three.
-- With the briefs in the index, loading a cell joins them into one value and never
-- visits the table. A row that is long, or between the 1/320ths of a tile that
-- bodies keep to, has none.
--
-- SQLite reads an expression from an index only if a query spells it out exactly,
-- so the view repeats it.
DROP INDEX instances_by_cell;
CREATE INDEX instances_by_cell ON instances (space, cell_x, cell_y, ref, (
    CASE WHEN blobs IS NULL AND length(CAST(record || ifnull(name, '') || ifnull(state, '') AS BLOB)) <= 200
        AND CAST(round(x * 320) AS INTEGER) / 320.0 = x AND CAST(round(y * 320) AS INTEGER) / 320.0 = y
    THEN ref || ' ' || count || ' ' || placed_at || ' '
        || CAST(round(x * 320) AS INTEGER) || ' ' || CAST(round(y * 320) AS INTEGER) || ' '
        || length(CAST(record AS BLOB)) || ' ' || length(CAST(ifnull(name, '') AS BLOB)) || ' '
        || length(CAST(ifnull(state, '') AS BLOB)) || ' ' || record || ifnull(name, '') || ifnull(state, '')
    END
)) WHERE holder IS NULL AND record <> 'player';

CREATE VIEW lying AS SELECT *, (
    CASE WHEN blobs IS NULL AND length(CAST(record || ifnull(name, '') || ifnull(state, '') AS BLOB)) <= 200
        AND CAST(round(x * 320) AS INTEGER) / 320.0 = x AND CAST(round(y * 320) AS INTEGER) / 320.0 = y
    THEN ref || ' ' || count || ' ' || placed_at || ' '
        || CAST(round(x * 320) AS INTEGER) || ' ' || CAST(round(y * 320) AS INTEGER) || ' '
        || length(CAST(record AS BLOB)) || ' ' || length(CAST(ifnull(name, '') AS BLOB)) || ' '
        || length(CAST(ifnull(state, '') AS BLOB)) || ' ' || record || ifnull(name, '') || ifnull(state, '')
    END
) AS brief FROM instances WHERE holder IS NULL AND record <> 'player';
