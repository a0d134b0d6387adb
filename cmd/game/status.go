//go:build !js

package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/client/readout"
	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/server/gate"
)

// statusPages is the admin address while no server runs in this process, which leaves
// only the client to report on.
type statusPages struct {
	// addr is empty if no port is to be opened.
	addr  string
	stats *ui.Stats

	mu sync.Mutex
	// listener and server are nil while the address is not being served.
	listener net.Listener
	server   *http.Server
}

func (p *statusPages) start() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.addr == "" || p.server != nil {
		return nil
	}
	listener, err := net.Listen("tcp", p.addr)
	if err != nil {
		return fmt.Errorf("cannot serve the admin pages: %w: stop what is using that address, or choose another with --admin HOST:PORT", err)
	}
	pages := http.NewServeMux()
	pages.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	pages.HandleFunc("GET /api/status", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]readout.Client{"client": p.stats.Read()}) // The asker has gone.
	})
	local := listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	p.listener = listener
	p.server = &http.Server{Handler: gate.SameOrigin(pages, local), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	go p.server.Serve(listener) //nolint:errcheck // It retries what it can, and otherwise ends only at Close.
	return nil
}

// resume takes the address back from a server that has stopped.
func (p *statusPages) resume(log *slog.Logger) {
	if err := p.start(); err != nil {
		log.Warn(err.Error())
	}
}

// stop frees the address at once.
func (p *statusPages) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.server != nil {
		// The server closes its listener only if it has begun to serve.
		_, _ = p.server.Close(), p.listener.Close()
		p.listener, p.server = nil, nil
	}
}
