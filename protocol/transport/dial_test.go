//go:build !js

package transport_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/protocol/transport"
)

func TestDialErrors(t *testing.T) {
	plain, secure := serve(t, false).address, serve(t, true).address
	answering := func(handler http.HandlerFunc) transport.Address {
		web := httptest.NewServer(handler)
		t.Cleanup(web.Close)
		return parse(t, web.URL)
	}
	status := func(code int, body string) transport.Address {
		return answering(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, code) })
	}
	redirecting := answering(func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, plain.String(), http.StatusFound) })
	gone := serve(t, false)
	_ = gone.Close()

	for name, c := range map[string]struct {
		address   transport.Address
		remedy    string
		permanent bool
	}{
		"wrong fingerprint": {transport.Address{Host: secure.Host, Port: secure.Port, TLS: true, Fingerprint: pin}, "current address", true},
		"no fingerprint":    {transport.Address{Host: secure.Host, Port: secure.Port, TLS: true}, "the part after #", true},
		"plain to TLS":      {transport.Address{Host: secure.Host, Port: secure.Port}, "https://", true},
		"TLS to plain":      {transport.Address{Host: plain.Host, Port: plain.Port, TLS: true}, "http://", true},
		"plain to anywhere": {transport.Address{Host: "0.0.0.0", Port: plain.Port}, "without encryption", true},
		"another program":   {status(http.StatusNotFound, ""), "not a Farfield server", true},
		"a redirect":        {redirecting, "HTTP 302", true},
		"forbidden":         {status(http.StatusForbidden, "not\n\x1bnow"), "connection: not now", true},
		"behind a proxy":    {status(http.StatusBadGateway, ""), "try again", false},
		"not running":       {gone.address, "server is running", false},
	} {
		_, err := c.address.Dial(t.Context())
		var final interface{ Permanent() bool }
		if err == nil || !strings.Contains(err.Error(), c.remedy) || strings.Contains(err.Error(), "\n") ||
			(errors.As(err, &final) && final.Permanent()) != c.permanent {
			t.Errorf("%s gave %q; want the remedy %q, permanent %v", name, err, c.remedy, c.permanent)
		}
	}
}

func TestDialEndsWithItsContext(t *testing.T) {
	for _, scheme := range []string{"http://", "https://"} {
		silent, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			defer silent.Close()
			if conn, err := silent.Accept(); err == nil {
				_, _ = conn.Read(make([]byte, 1))
				cancel()
				<-t.Context().Done()
				_ = conn.Close()
			}
		}()
		if _, err := parse(t, scheme+silent.Addr().String()).Dial(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v", scheme, err)
		}
		cancel()
	}
}
