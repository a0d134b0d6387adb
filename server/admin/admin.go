// Package admin serves a server's admin address: health, status, metrics,
// profiles and operator commands.
package admin

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/gate"
)

// Admin is a running admin address.
type Admin struct {
	listener net.Listener
	http     *http.Server
	token    string
	// unpublish removes the file that Publish wrote.
	unpublish func() error
}

// Listen serves srv's admin pages on addr. If clientStatus is not nil, what it
// returns is the "client" key of /api/status.
//
// Commands need the token that [Admin.Publish] shares. Off loopback, so does
// everything but /healthz.
func Listen(addr string, srv *server.Server, clientStatus func() any) (*Admin, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the admin pages: %w: stop what is using that address, or choose another with --admin HOST:PORT", err)
	}
	a := &Admin{listener: listener, token: rand.Text(), unpublish: func() error { return nil }}

	pages := http.NewServeMux()
	pages.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintln(w, "Farfield admin: /healthz /api/status /metrics /debug/pprof/")
	})
	pages.HandleFunc("GET /api/status", func(w http.ResponseWriter, _ *http.Request) {
		status := struct {
			server.Status
			Client any `json:"client,omitempty"`
		}{Status: srv.Status()}
		if clientStatus != nil {
			status.Client = clientStatus()
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(status) // The asker has gone.
	})
	pages.Handle("GET /metrics", metrics(srv))
	pages.HandleFunc("/debug/pprof/", pprof.Index)
	pages.HandleFunc("/debug/pprof/profile", pprof.Profile)
	pages.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	pages.HandleFunc("/debug/pprof/trace", pprof.Trace)

	local := listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	mux := http.NewServeMux()
	if local {
		mux.Handle("/", pages)
	} else {
		mux.Handle("/", a.guard(pages))
	}
	mux.Handle("/api/commands/", a.guard(commands(srv)))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if !srv.Running() || srv.Status().WritesFailing {
			http.Error(w, "stopping, or unable to save", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	a.http = &http.Server{
		Handler: gate.SameOrigin(mux, local), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10,
	}
	go a.http.Serve(listener) //nolint:errcheck // It retries what it can, and otherwise ends only at Close.
	return a, nil
}

func (a *Admin) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+a.token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send the token in the save's "+accessFile+" as Authorization: Bearer TOKEN", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// Addr returns the address that is being served.
func (a *Admin) Addr() net.Addr { return a.listener.Addr() }

// Close stops serving.
func (a *Admin) Close() error { return errors.Join(a.http.Close(), a.unpublish()) }
