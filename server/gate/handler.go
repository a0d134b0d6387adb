package gate

import (
	"fmt"
	"net/http"

	"github.com/farfield-engine/farfield/protocol/transport"
)

func (g *Gate) handler(play func(transport.Conn, Peer)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v, playing := visitOf(r), r.URL.Path == transport.PlayPath
		if g.tls != nil && !v.secure() {
			redirectToTLS(w, r)
			return
		}
		if err := g.vet(v, r, playing); err != nil {
			g.noise.Info("refused a request", "from", v.from, "reason", err)
			refuse(w, err, http.StatusForbidden)
			return
		}
		peer := g.peer(v.from, r.Header)
		leave, err := g.enter(v, peer)
		if err != nil {
			g.noise.Warn("refused a connection", "from", peer.Addr, "reason", err)
			if !playing {
				refuse(w, err, http.StatusServiceUnavailable)
			} else if conn, ok := g.upgrade(w, r); ok {
				dismiss(conn, err)
			}
			return
		}
		if !playing {
			defer leave()
			g.config.Pages.ServeHTTP(w, r)
		} else if conn, ok := g.upgrade(w, r); ok {
			// A new goroutine sheds the HTTP server's buffers, and the stack that TLS grew.
			go g.host(play, conn, peer, leave)
		} else {
			leave()
		}
	})
}

// vet refuses requests that have no business here, however quiet the server is.
func (g *Gate) vet(v *visit, r *http.Request, playing bool) error {
	if err := g.vetRoute(v.from, r.Header); err != nil {
		return err
	}
	if !g.outside && g.tls == nil {
		if err := vetHost(r.Host); err != nil {
			return err
		}
	}
	// Any site may link to the pages, which hold nothing private.
	if !playing {
		return nil
	}
	// A proxy may have replaced the Host header.
	if g.config.URL != "" && r.Header.Get("Origin") == g.address.Origin() {
		return nil
	}
	return vetOrigin(r)
}

func refuse(w http.ResponseWriter, reason error, status int) {
	w.Header().Set("Connection", "close")
	http.Error(w, reason.Error(), status)
}

// redirectToTLS answers plain HTTP on the TLS port. A browser keeps the fragment,
// and so the invitation, across the redirect.
func redirectToTLS(w http.ResponseWriter, r *http.Request) {
	target := "https://" + r.Host + r.URL.RequestURI()
	w.Header().Set("Location", target)
	refuse(w, fmt.Errorf("this Farfield server speaks only TLS: go to %s", target), http.StatusTemporaryRedirect)
}
