-- +goose Up

-- Only SQLite keeps bundles. This keeps the two formats' numbers equal.
