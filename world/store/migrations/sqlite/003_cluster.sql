-- +goose Up

-- Only PostgreSQL serves a cluster. This keeps the two formats' numbers equal.
