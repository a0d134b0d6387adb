-- +goose Up

-- Only SQLite reads a cell by its briefs. This keeps the two formats' numbers equal.
