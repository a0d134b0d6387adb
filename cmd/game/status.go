//go:build !js

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/server/gate"
)

// serveStatus is the admin address of a game whose server is elsewhere, which
// leaves only the client to report on.
func serveStatus(addr string, stats *ui.Stats) (io.Closer, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the admin pages: %w: stop what is using that address, or choose another with --admin HOST:PORT", err)
	}
	pages := http.NewServeMux()
	pages.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	pages.HandleFunc("GET /api/status", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]ui.Figures{"client": stats.Read()}) // The asker has gone.
	})
	local := listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	server := &http.Server{Handler: gate.SameOrigin(pages, local), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	go server.Serve(listener) //nolint:errcheck // It retries what it can, and otherwise ends only at Close.
	return server, nil
}
