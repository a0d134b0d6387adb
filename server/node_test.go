package server_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/internal/testnats"
	"github.com/farfield-engine/farfield/internal/testpostgres"
	"github.com/farfield-engine/farfield/server"
)

func TestAFencedNodeDoesNotClaimToHaveSaved(t *testing.T) {
	database := testpostgres.Start(t).Fresh(t)
	node, err := server.Start(server.Config{
		Content: demo.Content(), Data: t.TempDir(), Store: database, NATS: testnats.Start(t).URL(), Log: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		t.Fatal(err)
	}
	defer node.Close()
	other, err := pgx.Connect(t.Context(), database)
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close(t.Context())
	if _, err := other.Exec(t.Context(), `UPDATE nodes SET fenced = true`); err != nil {
		t.Fatal(err)
	}
	<-node.Lost()
	if err := node.Close(); err == nil || !strings.Contains(err.Error(), "dropped what it had not committed") {
		t.Errorf("closing said %v", err)
	}
}
