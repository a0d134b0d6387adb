//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/internal/testnats"
	"github.com/farfield-engine/farfield/internal/testpostgres"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server"
)

// patience is far more than anything takes, even on a busy machine.
const patience = time.Minute

// eventually waits until check has no complaint, and returns how long that took.
func eventually(t testing.TB, check func() error) time.Duration {
	t.Helper()
	for began := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		err := check()
		if err == nil {
			return time.Since(began)
		}
		if time.Since(began) > patience {
			t.Fatalf("after %v: %v", patience, err)
		}
	}
}

// cable is a TCP proxy that can be cut. While it is, it swallows nothing and passes
// nothing, not even the end of a connection, as a dead switch does.
type cable struct {
	net.Listener
	cut sync.RWMutex
}

func newCable(t testing.TB, to string) *cable {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	c := &cable{Listener: listener}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			go c.carry(near, to)
		}
	}()
	return c
}

func (c *cable) await() {
	c.cut.RLock()
	defer c.cut.RUnlock()
}

func (c *cable) carry(near net.Conn, to string) {
	defer near.Close()
	c.await()
	far, err := net.Dial("tcp", to)
	if err != nil {
		return
	}
	pump := func(from, to net.Conn) {
		defer to.Close()
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			c.await()
			if _, failure := to.Write(buffer[:n]); err != nil || failure != nil {
				return
			}
		}
	}
	go pump(far, near)
	pump(near, far)
}

// fleet is a cluster of real processes.
type fleet struct {
	t        testing.TB
	postgres *testpostgres.Server
	nats     *testnats.Server
	store    string
	nodes    []*member
	// logs are those of the processes that have ended.
	logs strings.Builder
}

// member is one place in a fleet, which keeps its address when its process is replaced.
type member struct {
	*running
	data           string
	flags          []string
	address        transport.Address
	toStore, toBus *cable
}

func newFleet(t testing.TB) *fleet {
	f := &fleet{t: t, postgres: testpostgres.Start(t), nats: testnats.Start(t)}
	f.store = f.postgres.Fresh(t)
	t.Cleanup(func() {
		for _, m := range f.nodes {
			f.end(m)
		}
		logs := f.logs.String()
		for _, word := range []string{testpostgres.Password, testnats.Password, "panic", "DATA RACE", "cannot send a message", "cannot read a message", "cannot mirror"} {
			if strings.Contains(logs, word) {
				t.Errorf("a node logged %q", word)
			}
		}
		if t.Failed() {
			t.Log(logs)
		}
	})
	return f
}

// add starts a node, with cables to PostgreSQL and NATS if cut is to be used.
func (f *fleet) add(cabled bool, flags ...string) *member {
	m := &member{data: f.t.TempDir()}
	store, bus := f.store, f.nats.URL()
	if cabled {
		m.toStore, m.toBus = newCable(f.t, f.postgres.Addr), newCable(f.t, f.nats.Addr)
		store = strings.Replace(store, f.postgres.Addr, m.toStore.Addr().String(), 1)
		bus = strings.Replace(bus, f.nats.Addr, m.toBus.Addr().String(), 1)
	}
	m.flags = append([]string{"--store", store, "--nats", bus, "--listen", testnats.FreeAddr(f.t), "--sandbox", "--seed=1", "--backups=0"}, flags...)
	f.nodes = append(f.nodes, m)
	f.start(m)
	return m
}

func (f *fleet) start(m *member) {
	m.running = start(f.t, m.data, m.flags...)
	var err error
	if m.address, err = transport.ParseAddress(m.join); err != nil {
		f.t.Fatal(err)
	}
}

// end kills a node's process, unless that has ended, and keeps its log.
func (f *fleet) end(m *member) {
	if m.running != nil {
		m.kill()
		fmt.Fprintf(&f.logs, "--- %s\n%s", m.join, &m.log)
		m.log.Reset()
	}
}

func (m *member) get(path string) ([]byte, error) {
	response, err := (&http.Client{Timeout: 10 * time.Second}).Get(m.admin + path)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s of %s: %s", path, m.join, body)
	}
	return body, err
}

func (m *member) status() (s server.Status, err error) {
	body, err := m.get("api/status")
	if err == nil {
		err = json.Unmarshal(body, &s)
	}
	return s, err
}

// whole waits until every node is healthy, and knows all the others and no more.
func (f *fleet) whole() {
	f.t.Helper()
	eventually(f.t, func() error {
		for _, m := range f.nodes {
			s, err := m.status()
			if err == nil {
				_, err = m.get("healthz")
			}
			if err != nil {
				return err
			}
			if len(s.Cluster.Nodes) != len(f.nodes) {
				return fmt.Errorf("%s knows of %+v", m.join, s.Cluster.Nodes)
			}
			for _, other := range s.Cluster.Nodes {
				if other.Address == "" {
					return fmt.Errorf("%s does not know where node %d is", m.join, other.Node)
				}
			}
		}
		return nil
	})
}

// owners returns which node has each region of the exterior, as the admin map shows it.
func (m *member) owners() (map[[2]int]string, error) {
	var page struct {
		Regions []struct {
			X, Y int
			Node string
		}
	}
	body, err := m.get("api/map")
	if err == nil {
		err = json.Unmarshal(body, &page)
	}
	owners := map[[2]int]string{}
	for _, r := range page.Regions {
		if r.Node != "" {
			owners[[2]int{r.X, r.Y}] = r.Node
		}
	}
	return owners, err
}
