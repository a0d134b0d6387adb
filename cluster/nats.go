package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/farfield-engine/farfield/world/blob"
)

// fetchWait is how long the other nodes have to answer for a blob.
const fetchWait = 500 * time.Millisecond

func subjectOf(mailbox string) string { return "farfield." + mailbox }

// errURL never quotes the URL, which may hold a password.
var errURL = errors.New("the NATS URL is malformed: write it like nats://USER:PASSWORD@HOST:4222 or tls://HOST:4222?ca=FILE&creds=FILE, " +
	"and percent-encode any punctuation in the password")

// Unreachable reports whether an error says that PostgreSQL or NATS is not there or not yet
// ready, and not that it has refused.
func Unreachable(err error) bool {
	var refusal interface{ SQLState() string }
	if errors.As(err, &refusal) {
		return refusal.SQLState() == "57P03" // cannot_connect_now
	}
	_, unresolved := errors.AsType[*net.DNSError](err)
	failure, failed := errors.AsType[*net.OpError](err)
	return unresolved || failed && failure.Op == "dial" || errors.Is(err, nats.ErrNoServers)
}

// broker is what a NATS URL says.
type broker struct {
	// servers may have credentials in them, and hosts have none.
	servers, hosts []string
	options        []nats.Option
	replicas       int
}

func parseBroker(text string) (b broker, err error) {
	text, query, _ := strings.Cut(strings.TrimSpace(text), "?")
	for server := range strings.SplitSeq(text, ",") {
		u, err := url.Parse(strings.TrimSpace(server))
		if err != nil || u.Scheme != "nats" && u.Scheme != "tls" || u.Host == "" || strings.Trim(u.Path, "/") != "" || u.Fragment != "" {
			return b, errURL
		}
		b.servers, b.hosts = append(b.servers, u.String()), append(b.hosts, u.Host)
	}
	settings, err := url.ParseQuery(query)
	if err != nil || strings.Contains(query, "@") {
		return b, errURL
	}
	for name := range settings {
		if err := b.set(name, settings); err != nil {
			return b, err
		}
	}
	return b, nil
}

func (b *broker) set(name string, settings url.Values) (err error) {
	var option nats.Option
	switch value := settings.Get(name); name {
	case "ca":
		option = nats.RootCAs(value)
	case "cert", "key":
		option = nats.ClientCert(settings.Get("cert"), settings.Get("key"))
	case "creds":
		option = nats.UserCredentials(value)
	case "user":
		if !settings.Has("password_file") {
			return errors.New("the NATS URL's user needs a password_file")
		}
		return nil
	case "password_file":
		password, err := os.ReadFile(value)
		if err != nil {
			return fmt.Errorf("the NATS URL names a file that cannot be read: %w", err)
		}
		option = nats.UserInfo(settings.Get("user"), strings.TrimSpace(strings.TrimPrefix(string(password), "\ufeff")))
	case "replicas":
		if b.replicas, err = strconv.Atoi(value); err != nil || b.replicas < 1 || b.replicas > 5 {
			return errors.New("the NATS URL's replicas must be from 1 to 5")
		}
		return nil
	default:
		return errors.New("the NATS URL has an unknown setting: it takes ca, cert, key, creds, user, password_file and replicas")
	}
	b.options = append(b.options, option)
	return nil
}

// connect opens the node's mailbox. cached answers for this node's blobs.
func (n *Node) connect(address string, cached func(blob.Hash) []byte) error {
	b, err := parseBroker(address)
	if err != nil {
		return err
	}
	n.conn, err = nats.Connect(strings.Join(b.servers, ","), append(b.options,
		nats.Name("farfield"), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(200*time.Millisecond), nats.ReconnectJitter(100*time.Millisecond, 100*time.Millisecond),
		// Links send again by themselves, and a cut must be noticed in about a lease.
		nats.ReconnectBufSize(-1), nats.PingInterval(2*time.Second), nats.MaxPingsOutstanding(2), nats.FlusherTimeout(2*time.Second),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { n.log.Warn("NATS reports a fault", "error", err) }),
	)...)
	if err != nil {
		return fmt.Errorf("cannot connect to NATS at %s (%w): check that it is running, and the URL's credentials", strings.Join(b.hosts, ", "), err)
	}
	n.leases.replicas = b.replicas
	if n.leases.stream, err = jetstream.New(n.conn); err != nil {
		return err
	}
	if _, err := n.conn.Subscribe(subjectOf(n.mailbox), n.hear); err != nil {
		return err
	}
	_, err = n.conn.Subscribe(subjectOf(n.mailbox)+".blob", func(m *nats.Msg) {
		_ = m.Respond(cached(blob.From(m.Data))) // The asker has a time limit.
	})
	return err
}

// Fetch implements [world.Peers].
func (n *Node) Fetch(ctx context.Context, hash blob.Hash) []byte {
	ctx, cancel := context.WithTimeout(ctx, fetchWait)
	defer cancel()
	links := n.allLinks()
	answers := make(chan []byte, len(links))
	for _, l := range links {
		go func() {
			var data []byte
			if answer, err := n.conn.RequestWithContext(ctx, l.subject+".blob", hash[:]); err == nil {
				data = answer.Data
			}
			answers <- data
		}()
	}
	for range links {
		if data := <-answers; len(data) > 0 {
			return data
		}
	}
	return nil
}
