package gate

import (
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

var (
	errOrigin = errors.New("a page from another site may not use this address: type or paste it into the browser yourself")
	errHost   = errors.New("this address answers only to localhost or an IP address: use one of those, or see --proxy to serve it under a name")
)

// SameOrigin refuses whatever a browser sends on behalf of a page from another
// origin, even a followed link. Programs such as curl are let through.
//
// A page can also pose as the same origin by pointing its own name at this
// machine (DNS rebinding). With localOnly, a request must therefore be addressed
// to localhost or to an IP address, which no page can repoint.
func SameOrigin(next http.Handler, localOnly bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := vetOrigin(r)
		if err == nil && localOnly {
			err = vetHost(r.Host)
		}
		if err != nil {
			refuse(w, err, http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// vetOrigin is stricter than http.CrossOriginProtection, which lets every GET
// through: a WebSocket handshake is one, and so is a request for a profile.
func vetOrigin(r *http.Request) error {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "same-origin", "none":
	default:
		return errOrigin
	}
	for _, origin := range r.Header.Values("Origin") {
		if u, err := url.Parse(origin); err != nil || u.Host == "" || !strings.EqualFold(u.Host, r.Host) {
			return errOrigin
		}
	}
	return nil
}

func vetHost(host string) error {
	name := strings.TrimSuffix((&url.URL{Host: host}).Hostname(), ".")
	if _, err := netip.ParseAddr(name); err != nil && !strings.EqualFold(name, "localhost") {
		return errHost
	}
	return nil
}
