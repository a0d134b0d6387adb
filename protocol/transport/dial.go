//go:build !js

package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/coder/websocket"

	"github.com/farfield-engine/farfield/protocol"
)

// maxAnswerBytes bounds a server's answer to the handshake.
const maxAnswerBytes = 16 << 10

var errFingerprint = errors.New("the certificate does not match the fingerprint")

// Dial connects to the server. The context covers only the dialling. An error
// that trying again cannot cure has a method Permanent, which returns true.
func (a Address) Dial(ctx context.Context) (Conn, error) {
	if !a.TLS && !a.Loopback() {
		return nil, a.refusePlain()
	}
	tcp, err := new(net.Dialer).DialContext(ctx, "tcp", a.hostPort())
	if err != nil {
		return nil, a.explain(err)
	}
	conn, err := a.upgrade(ctx, Wrap(tcp))
	if err != nil {
		_ = tcp.Close()
		return nil, err
	}
	return conn, nil
}

func (a Address) upgrade(ctx context.Context, tcp net.Conn) (Conn, error) {
	s := &socket{Conn: tcp, allowance: maxAnswerBytes}
	if a.TLS {
		secure := tls.Client(tcp, a.tlsConfig())
		if err := secure.HandshakeContext(ctx); err != nil {
			return nil, a.explain(err)
		}
		s.Conn = secure
	} else if peer, ok := tcp.RemoteAddr().(*net.TCPAddr); !ok || !peer.IP.IsLoopback() {
		return nil, a.refusePlain() // A resolver sent "localhost" elsewhere.
	}
	client := &http.Client{
		Transport: &http.Transport{
			DialContext:            func(context.Context, string, string) (net.Conn, error) { return s, nil },
			MaxResponseHeaderBytes: maxAnswerBytes,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	// The scheme is ws even for TLS, which the socket already speaks.
	ws, response, err := websocket.Dial(ctx, "ws://"+a.authority()+a.Path+PlayPath, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // The library closes it.
	if err != nil {
		client.CloseIdleConnections()
		if response != nil {
			return nil, a.explainAnswer(response)
		}
		return nil, a.explain(err)
	}
	s.wire = hasten(tcp)
	return eagerIfWired(newWebSocket(ws, s, protocol.MaxFrameBytes), clientFrame), nil
}

func (a Address) tlsConfig() *tls.Config {
	config := &tls.Config{ServerName: a.Host, NextProtos: []string{"http/1.1"}, DynamicRecordSizingDisabled: true}
	if a.Fingerprint != "" {
		// The pin replaces authorities, names and dates. The handshake still proves
		// that the server holds the certificate's key.
		config.InsecureSkipVerify = true
		config.VerifyConnection = func(state tls.ConnectionState) error {
			if Fingerprint(state.PeerCertificates[0].Raw) != a.Fingerprint {
				return errFingerprint
			}
			return nil
		}
	}
	return config
}

func (a Address) explain(err error) error {
	server := a.hostPort()
	if errors.Is(err, errFingerprint) {
		return permanent{fmt.Errorf("%s has a different certificate from the one in the join address: ask its operator for the current address", server)}
	}
	if cause, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return permanent{fmt.Errorf("the certificate of %s is not trusted (%w): use the whole join address that the server printed, with the part after #", server, cause.Err)}
	}
	if cause, ok := errors.AsType[tls.RecordHeaderError](err); ok && cause.Conn != nil { // Conn is set only for the first record.
		if a.Loopback() {
			return permanent{fmt.Errorf("%s does not speak TLS: join it as http://%s/", server, server)}
		}
		return permanent{fmt.Errorf("%s does not speak TLS: check the port, or ask its operator for the join address", server)}
	}
	if cause, ok := errors.AsType[*net.DNSError](err); ok && !errors.Is(err, context.Canceled) {
		return fmt.Errorf("cannot look up %s (%s): check its spelling and your connection", a.Host, cause.Err)
	}
	// Only the innermost error says anything that the player does not know.
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	remedy := "check the address, that the server is running, and that its port is forwarded"
	if a.Loopback() {
		remedy = "check the port, and that the server is running"
	}
	return fmt.Errorf("cannot reach %s (%w): %s", server, err, remedy)
}

func (a Address) explainAnswer(response *http.Response) error {
	server, status := a.hostPort(), response.StatusCode
	body, _ := io.ReadAll(response.Body) // The library keeps only the start.
	toTLS := strings.HasPrefix(response.Header.Get("Location"), "https:") || status == http.StatusBadRequest && strings.Contains(string(body), "HTTPS")
	switch {
	case !a.TLS && toTLS:
		return permanent{fmt.Errorf("%s speaks only TLS: use the whole join address that it printed, which starts with https://", server)}
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout:
		return fmt.Errorf("%s is not taking players (HTTP %d): try again later", server, status)
	}
	if reason, err := protocol.CleanChat(string(body)); err == nil && status == http.StatusForbidden && strings.HasPrefix(response.Header.Get("Content-Type"), "text/plain") {
		return permanent{fmt.Errorf("%s refused the connection: %s", server, reason)}
	}
	return permanent{fmt.Errorf("%s is not a Farfield server (HTTP %d): check the address, and that any proxy passes WebSockets on", server, status)}
}
