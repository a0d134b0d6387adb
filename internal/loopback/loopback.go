// Package loopback finds ports for programs that must be told theirs in advance.
package loopback

import "net"

// FreeAddr returns an address on this machine that nothing listened on a moment ago.
func FreeAddr() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
