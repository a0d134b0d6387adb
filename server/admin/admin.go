// Package admin serves a server's admin address: the dashboard, health, status,
// metrics, profiles and operator commands.
package admin

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/server/operator"
)

// Admin is a running admin address.
type Admin struct {
	desk         *operator.Desk
	clientStatus func() any
	listener     net.Listener
	http         *http.Server
	token        string
	local        bool
	unpublish    func() error

	surveys surveys
	// searching admits one search at a time, since loopback may ask without the token.
	searching chan struct{}
}

// Listen serves a desk's admin pages on addr. If clientStatus is not nil, what it
// returns is the "client" key of /api/status.
//
// Commands need the token, which is kept in the desk's folder. Off loopback, so does
// everything that tells of the server but /healthz.
func Listen(addr string, desk *operator.Desk, clientStatus func() any) (*Admin, error) {
	token, err := keepToken(desk.Data())
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the admin pages: %w: stop what is using that address, or choose another with --admin HOST:PORT", err)
	}
	bound := *listener.Addr().(*net.TCPAddr)
	a := &Admin{
		desk: desk, clientStatus: clientStatus, listener: listener, token: token, local: bound.IP.IsLoopback(),
		searching: make(chan struct{}, 1),
	}
	if a.unpublish, err = publish(desk.Data(), bound); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	a.http = &http.Server{Handler: a.handler(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10}
	go a.http.Serve(listener) //nolint:errcheck // It retries what it can, and otherwise ends only at Close.
	return a, nil
}

func (a *Admin) handler() http.Handler {
	views := http.NewServeMux()
	views.Handle("GET /api/status", answer(a.status))
	views.Handle("GET /api/vitals", answer(a.vitals))
	views.Handle("GET /api/map", answer(a.spaceMap))
	views.Handle("GET /api/cell", answer(a.cell))
	views.Handle("GET /api/search", answer(a.search))
	views.Handle("GET /api/commands", answer(commands))
	views.Handle("GET /metrics", metrics(a.desk))
	views.HandleFunc("/debug/pprof/", pprof.Index)
	views.HandleFunc("/debug/pprof/profile", pprof.Profile)
	views.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	views.HandleFunc("/debug/pprof/trace", pprof.Trace)

	mux := http.NewServeMux()
	mux.Handle("/", guard(a.mayLook, views))
	mux.Handle("POST /api/commands/{name}", guard(a.hasToken, answer(a.command)))
	mux.HandleFunc("GET /healthz", a.health)
	mux.HandleFunc("GET /{$}", a.page)
	mux.Handle("GET /dashboard/", http.FileServerFS(dashboard))
	return secured(gate.SameOrigin(mux, a.local))
}

func (a *Admin) hasToken(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare([]byte(token), []byte(a.token)) == 1
}

// isLocal trusts loopback, unless a proxy there is passing on somebody else's request.
func (a *Admin) isLocal(r *http.Request) bool {
	return a.local && r.Header.Get("X-Forwarded-For")+r.Header.Get("Forwarded") == ""
}

func (a *Admin) mayLook(r *http.Request) bool { return a.isLocal(r) || a.hasToken(r) }

func guard(admits func(*http.Request) bool, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !admits(r) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "this needs the token in the file "+TokenFile+" of the server's data folder, as Authorization: Bearer TOKEN", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (a *Admin) health(w http.ResponseWriter, _ *http.Request) {
	switch srv := a.desk.Server(); {
	case srv.Hung():
		http.Error(w, "not ticking", http.StatusServiceUnavailable)
	case !srv.Running():
		http.Error(w, "stopping, or given up by its cluster", http.StatusServiceUnavailable)
	case srv.Status().WritesFailing:
		http.Error(w, "unable to save", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

// Addr returns the address that is being served.
func (a *Admin) Addr() net.Addr { return a.listener.Addr() }

// Close stops serving, after a moment for answers that are on their way.
func (a *Admin) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	_ = a.http.Shutdown(ctx) // Close ends whatever is left.
	return errors.Join(a.http.Close(), a.unpublish())
}
