package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
)

// route is which server of a cluster a client dials. It belongs to the goroutine that
// connects, which is also the one that reads.
type route struct {
	// nodes are those that the last server knew of, and that server.
	nodes []string
	// to is one of those, or empty for the configured server. tried are the ones that have
	// failed since the last login.
	to    string
	tried []string
}

func (r *route) learn(nodes *protocol.Nodes) {
	r.nodes = slices.Concat(nodes.Addresses[:min(len(nodes.Addresses), protocol.MaxNodes)], []string{r.to})
}

// moveOn picks the next server after a connection has ended, at random so that a lost node's
// players spread out. Once all have failed it starts again with the configured one.
func (r *route) moveOn(loggedIn bool, why error) {
	if loggedIn {
		r.tried = nil
		// A server that says why is alive, and the cause may be that another has frozen.
		if _, told := errors.AsType[dismissal](why); told {
			return
		}
	}
	r.tried = append(r.tried, r.to)
	left := slices.DeleteFunc(slices.Clone(r.nodes), func(node string) bool { return slices.Contains(r.tried, node) })
	if len(left) == 0 {
		r.to, r.tried = "", nil
		return
	}
	r.to = left[rand.N(len(left))]
}

func (c *Client) dial(ctx context.Context) (transport.Conn, error) {
	if c.route.to == "" || c.config.DialNode == nil {
		return c.config.Dial(ctx)
	}
	conn, err := c.config.DialNode(ctx, c.route.to)
	if err != nil {
		return nil, errors.New(err.Error()) // Whatever is wrong with that node is not final.
	}
	return conn, nil
}
