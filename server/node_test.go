package server_test

import (
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/internal/testnats"
	"github.com/farfield-engine/farfield/internal/testpostgres"
	"github.com/farfield-engine/farfield/server"
)

func TestAFencedNodeSendsPlayersAwayAndDoesNotClaimToHaveSaved(t *testing.T) {
	database := testpostgres.Start(t).Fresh(t)
	hung, thawed := make(chan struct{}), make(chan struct{})
	node, err := server.Start(server.Config{
		Content: demo.Content(), Data: t.TempDir(), Store: database, NATS: testnats.Start(t).URL(), Log: slog.New(slog.DiscardHandler),
		AfterTick: func(time.Duration) { close(hung); <-thawed },
	})
	if err != nil {
		t.Fatal(err)
	}
	defer node.Close()
	thaw := sync.OnceFunc(func() { close(thawed) })
	defer thaw()
	player, err := node.DialSolo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer player.Close()
	<-hung
	other, err := pgx.Connect(t.Context(), database)
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close(t.Context())
	if _, err := other.Exec(t.Context(), `UPDATE nodes SET fenced = true`); err != nil {
		t.Fatal(err)
	}
	if told, err := player.Read(); !strings.Contains(string(told), "lost touch") || node.Running() {
		t.Fatalf("while the tick hung, the player was told %q, %v, and Running is %v", told, err, node.Running())
	}
	thaw()
	<-node.Lost()
	if err := node.Close(); err == nil || !strings.Contains(err.Error(), "dropped what it had not committed") {
		t.Errorf("closing said %v", err)
	}
}
