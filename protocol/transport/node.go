package transport

import (
	"context"
	"fmt"
)

// DialNode connects to another server of a's cluster, at the address that one of them gave.
func (a Address) DialNode(ctx context.Context, address string) (Conn, error) {
	node, err := ParseAddress(address)
	if err != nil {
		return nil, err
	}
	// A server on the internet has no business sending a player to their own machine.
	if node.Loopback() && !a.Loopback() {
		return nil, fmt.Errorf("another server of this world gives its address as %s: ask the operator to set its --url", node.hostPort())
	}
	return node.Dial(ctx)
}
