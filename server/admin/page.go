package admin

import (
	"embed"
	"net/http"
	"strings"
)

//go:embed dashboard
var dashboard embed.FS

// policy lets the dashboard load its own files, and turn no text into markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

func secured(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		// Go's index of profiles has a style of its own.
		if !strings.HasPrefix(r.URL.Path, "/debug/pprof/") {
			h.Set("Content-Security-Policy", policy)
		}
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// page serves the dashboard even in a refusal: it holds no data, and asks for the
// token itself.
func (a *Admin) page(w http.ResponseWriter, r *http.Request) {
	page, _ := dashboard.ReadFile("dashboard/index.html") // It is embedded.
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if !a.mayLook(r) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		w.WriteHeader(http.StatusUnauthorized)
	}
	_, _ = w.Write(page) // The asker has gone.
}
