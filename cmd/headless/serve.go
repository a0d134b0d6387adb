package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mattn/go-isatty"

	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/internal/solo"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/admin"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/server/operator"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/store"
)

const (
	defaultListen = "127.0.0.1:7777"
	// snapshotBytes comes out of the 64 MiB that a server may take beyond its budget.
	snapshotBytes = 8 << 20
)

// serveCommand's flags are also the keys of the settings file.
type serveCommand struct {
	save
	Seed    *int64 `help:"The seed of a new world. It is random unless set, and cannot change later." env:"FARFIELD_SEED" placeholder:"N" example:"1"`
	Flat    bool   `help:"Serve level, empty ground, for measurements." env:"FARFIELD_FLAT"`
	Sandbox bool   `help:"Let any player teleport and fly, as bots need." env:"FARFIELD_SANDBOX"`
	Backups int    `help:"How many daily backups to keep, or 0 to make none." default:"${backups}" env:"FARFIELD_BACKUPS"`
	logFlags

	Budget       cli.Size      `group:"Memory" help:"Memory for world data." default:"${budget}" env:"FARFIELD_BUDGET"`
	Radius       int           `group:"Memory" help:"How many cells around their own each player needs, from 1 to 4." default:"${radius}" env:"FARFIELD_RADIUS"`
	IdleLife     time.Duration `group:"Memory" help:"How long a cell that nobody needs stays loaded." default:"${idle_life}" env:"FARFIELD_IDLE_LIFE"`
	LitterLife   time.Duration `group:"Memory" help:"How long dropped litter lies on the ground." default:"${litter_life}" env:"FARFIELD_LITTER_LIFE"`
	CleanUpAll   bool          `group:"Memory" help:"Delete everything that is dropped after the litter life, not just litter." env:"FARFIELD_CLEAN_UP_ALL"`
	CellSweep    time.Duration `group:"Memory" help:"How often those lives are checked, or a quarter of the idle life if that is less." default:"${cell_sweep}" env:"FARFIELD_CELL_SWEEP"`
	RecordLife   time.Duration `group:"Memory" help:"How long an unused record stays loaded." default:"${record_life}" env:"FARFIELD_RECORD_LIFE"`
	RecordSweep  time.Duration `group:"Memory" help:"How often the record life is checked." default:"${record_sweep}" env:"FARFIELD_RECORD_SWEEP"`
	CellCapacity int           `group:"Memory" help:"How many things can be put down in one cell." default:"${cell_capacity}" env:"FARFIELD_CELL_CAPACITY"`

	SendDelay          time.Duration `group:"Avatars" help:"How long after a change of appearance others are sent it." default:"${send_delay}" env:"FARFIELD_SEND_DELAY"`
	SaveDelay          time.Duration `group:"Avatars" help:"How long after a change of appearance it is saved." default:"${save_delay}" env:"FARFIELD_SAVE_DELAY"`
	Textures           bool          `group:"Avatars" help:"Let players give garments textures of their own, which everyone sees." env:"FARFIELD_TEXTURES"`
	Guests             bool          `group:"Avatars" help:"Let people visit without a character." env:"FARFIELD_GUESTS"`
	AttachmentsEnabled bool          `group:"Avatars" help:"Let players attach and detach things." default:"true" negatable:"" env:"FARFIELD_ATTACHMENTS_ENABLED"`
	WearReplacesAll    bool          `group:"Avatars" help:"Wearing an attachment sends back everything on its point, and not just one thing." default:"true" negatable:"" env:"FARFIELD_WEAR_REPLACES_ALL"`

	NATS    string `group:"Cluster" name:"nats" help:"Join the other servers of the same --store through NATS, as one cluster." env:"FARFIELD_NATS" placeholder:"URL"`
	Scatter bool   `group:"Cluster" help:"Put adjoining regions on different nodes, which is the worst case, for trials." env:"FARFIELD_SCATTER"`

	Listen                string   `group:"Network" help:"Where players connect. Use :7777 to be reachable from outside." default:"${listen}" env:"FARFIELD_LISTEN"`
	Admin                 string   `group:"Network" help:"Where the dashboard, operator commands, metrics and profiles are served, or off." default:"127.0.0.1:7778" env:"FARFIELD_ADMIN"`
	Public                bool     `group:"Network" help:"Let anybody make a character, without the invitation." env:"FARFIELD_PUBLIC"`
	Cert                  string   `group:"Network" help:"A certificate chain in PEM." env:"FARFIELD_CERT" placeholder:"FILE" type:"path"`
	Key                   string   `group:"Network" help:"The certificate's private key in PEM." env:"FARFIELD_KEY" placeholder:"FILE" type:"path"`
	Domain                string   `group:"Network" help:"A name to get a certificate for by ACME, accepting the terms of Let's Encrypt. It listens on :443 by default." env:"FARFIELD_DOMAIN" placeholder:"NAME"`
	Proxy                 []string `group:"Network" help:"The addresses or networks of reverse proxies that speak TLS for this server." env:"FARFIELD_PROXY" placeholder:"IP" example:"[]"`
	URL                   string   `group:"Network" help:"The address that players use, behind a proxy or a router." env:"FARFIELD_URL" placeholder:"URL"`
	ConnectionsPerAddress int      `group:"Network" help:"The most connections from one address. Loopback is exempt." default:"${per_address}" env:"FARFIELD_CONNECTIONS_PER_ADDRESS"`
	MaxConnections        int      `group:"Network" help:"The most connections in all." default:"${connections}" env:"FARFIELD_MAX_CONNECTIONS"`
}

func (c *serveCommand) settings() (world.Settings, error) {
	// To the library zero means the default, which is not what 0 on a command line says.
	for flag, value := range map[string]int64{
		"idle-life": int64(c.IdleLife), "litter-life": int64(c.LitterLife), "cell-sweep": int64(c.CellSweep),
		"record-life": int64(c.RecordLife), "record-sweep": int64(c.RecordSweep), "radius": int64(c.Radius),
		"cell-capacity": int64(c.CellCapacity), "connections-per-address": int64(c.ConnectionsPerAddress),
		"max-connections": int64(c.MaxConnections), "send-delay": int64(c.SendDelay), "save-delay": int64(c.SaveDelay),
	} {
		if value <= 0 {
			return world.Settings{}, fmt.Errorf("--%s must be above zero", flag)
		}
	}
	if c.NATS != "" && c.Store == "" {
		return world.Settings{}, errors.New("a cluster shares its save through PostgreSQL: add --store URL, or leave out --nats")
	}
	if c.Store != "" && store.Exists(c.Data) {
		return world.Settings{}, fmt.Errorf("%s has a save of its own, which backup and other commands would take for the one in --store: "+
			"move its world.db files elsewhere, or choose another folder", c.Data)
	}
	if c.Backups < 0 {
		return world.Settings{}, errors.New("--backups cannot be negative: give 0 to make none")
	}
	s := world.Settings{
		Budget: int64(c.Budget), Radius: c.Radius, IdleLife: c.IdleLife, LitterLife: c.LitterLife, CleanUpAll: c.CleanUpAll,
		CellSweep: c.CellSweep, RecordLife: c.RecordLife, RecordSweep: c.RecordSweep, CellCapacity: c.CellCapacity,
	}
	return s, s.Validate()
}

func (c *serveCommand) listen(log *slog.Logger) (*gate.Gate, error) {
	config := gate.Config{
		Listen: c.Listen, Data: c.Data, Public: c.Public, Cert: c.Cert, Key: c.Key, Domain: c.Domain, URL: c.URL,
		ConnectionsPerAddress: c.ConnectionsPerAddress, MaxConnections: c.MaxConnections, Log: log,
	}
	if c.Domain != "" && c.Listen == defaultListen {
		// The authority checks the name by connecting to this port.
		config.Listen = ":443"
	}
	for _, text := range c.Proxy {
		text = strings.TrimSpace(text)
		network, err := netip.ParsePrefix(text)
		if addr, notAddr := netip.ParseAddr(text); notAddr == nil {
			network, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--proxy %q is not an address or a network: write it like 127.0.0.1 or 192.0.2.0/24", text)
		}
		config.Proxy = append(config.Proxy, network)
	}
	return gate.Listen(config)
}

func (c *serveCommand) Run(ctx context.Context) (err error) {
	settings, err := c.settings()
	if err != nil {
		return err
	}
	log := c.logger()
	content, err := c.openContent(ctx, log)
	if err != nil {
		return err
	}
	defer content.Close()
	if c.Content != "" {
		if content.FS, err = solo.Snapshot(content, snapshotBytes, log); err != nil {
			return err
		}
	}
	config := server.Config{
		Content: content, Data: c.Data, Store: c.Store, NATS: c.NATS, Scatter: c.Scatter, Seed: c.Seed, Flat: c.Flat, Settings: settings, Sandbox: c.Sandbox, Log: log,
		RealTime: true, KeepMemoryPromise: true, Guests: c.Guests, Play: systems.Settings{
			SendDelay: c.SendDelay, SaveDelay: c.SaveDelay, Textures: c.Textures,
			NoAttachments: !c.AttachmentsEnabled, WearReplacesOne: !c.WearReplacesAll,
		},
	}
	return c.serve(ctx, config)
}

// nodeAddress is what the players of other nodes are told, who need no invitation.
func nodeAddress(door *gate.Gate) string {
	if door == nil {
		return ""
	}
	address := door.Address()
	address.Invitation = ""
	return address.String()
}

// serve runs a server until a signal or an operator stops it.
func (c *serveCommand) serve(signals context.Context, config server.Config) (err error) {
	ctx, stop := context.WithCancelCause(signals)
	defer stop(nil)
	var listening atomic.Pointer[gate.Gate]
	config.Address = func() string { return nodeAddress(listening.Load()) }
	// The save comes first: a second server on it is a better thing to be told of
	// than the port that the first one holds.
	desk, err := operator.Open(operator.Config{
		Data: c.Data, Store: c.Store, DailyBackups: c.Backups, Stop: stop, Log: config.Log,
		Start: func() (*server.Server, error) { return startServer(ctx, config) },
	})
	if err != nil {
		return err
	}
	door, err := c.listen(config.Log)
	if err != nil {
		return errors.Join(err, desk.Close())
	}
	defer func() { err = errors.Join(err, desk.Close(), door.Close()) }()
	door.Serve(desk.Serve)
	listening.Store(door)
	go desk.KeepJoined(ctx)

	adminAt := "off"
	if c.Admin != "" && !strings.EqualFold(c.Admin, adminAt) {
		pages, err := admin.Listen(c.Admin, desk, nil)
		if err != nil {
			return err
		}
		defer pages.Close()
		adminAt = "http://" + pages.Addr().String() + "/"
	}

	join := door.Address()
	fmt.Printf("Serving the world in %s\n  Join:    game --connect %s\n  Browser: %[2]s\n  Admin:   %s\n", c.name, join, adminAt)
	if join.Loopback() && len(c.Proxy) == 0 {
		fmt.Println("Only this machine can join. To let others in, add --listen :7777")
	}
	if isatty.IsTerminal(os.Stdin.Fd()) {
		fmt.Println("Type help for the operator's commands.")
	}
	go desk.Console(ctx, consoleInput(), os.Stdout, os.Stderr)

	<-ctx.Done()
	if signals.Err() != nil {
		config.Log.Info("saving and stopping")
	} else if failure := context.Cause(ctx); !errors.Is(failure, context.Canceled) {
		return failure
	}
	return nil
}
