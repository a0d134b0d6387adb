package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime/debug"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/cluster"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
)

// joinTime bounds joining a cluster, which may have to wait for a dead node's lease.
const joinTime = 6 * cluster.Lease

// errRejoining is why players are dropped by a node that the others have given up.
var errRejoining = errors.New("this server has lost touch with the rest of the world, and is joining it again")

// joinCluster makes a world's configuration that of a node.
func (s *Server) joinCluster(config *world.Config) {
	config.Rules.Messages = slices.Concat(config.Rules.Messages, nodeMessages())
	config.Hear = s.hear
	config.Join = func(w world.Joining) (world.Peers, error) {
		makeup, err := s.makeup()
		if err != nil {
			return nil, err
		}
		ctx, cancel := context.WithTimeoutCause(context.Background(), joinTime, errors.New("the other nodes did not answer: check that all use the same NATS"))
		defer cancel()
		s.node, err = cluster.Join(ctx, cluster.Config{NATS: s.config.NATS, Scatter: s.config.Scatter, Makeup: makeup, Log: s.log}, w)
		return s.node, err
	}
}

// makeup describes all that would make two nodes run the same region differently.
func (s *Server) makeup() (map[string]string, error) {
	c := &s.config
	content := sha256.New()
	fmt.Fprintln(content, s.shelf.hash, c.Content.MapsHash, c.Content.Terrain, c.Content.Kit, c.Content.Dyes)
	// Players are never sent the scripts, so the shelf's hash leaves them out.
	err := fs.WalkDir(c.Content.FS, "scripts", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path.Ext(name) == ".lua" {
			var text []byte
			text, err = fs.ReadFile(c.Content.FS, name)
			fmt.Fprintf(content, "%q %q\n", name, text)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	version := fmt.Sprint(protocol.Version)
	if build, ok := debug.ReadBuildInfo(); ok {
		version += " " + build.Main.Version
	}
	settings := c.Settings.WithDefaults()
	return map[string]string{
		"content": hex.EncodeToString(content.Sum(nil)), "version": version,
		"settings": fmt.Sprint(c.Play.WithDefaults(), settings.Radius, settings.LitterLife, settings.CleanUpAll, settings.CellCapacity),
	}, err
}

// Lost is closed when a node has stopped by itself, because the others have given it up.
// Nothing is wrong with the world, and another server can join in its place.
func (s *Server) Lost() <-chan struct{} { return s.lost }

// ClusterStatus is a node's part of the [Status].
type ClusterStatus struct {
	Node  world.Node       `json:"node"`
	Nodes []cluster.Report `json:"nodes"`
	cluster.Traffic
}

func (s *Server) clusterStatus() *ClusterStatus {
	if s.node == nil {
		return nil
	}
	return &ClusterStatus{s.node.ID(), s.node.Reports(), s.node.Traffic()}
}

func nodeName(node world.Node) string { return fmt.Sprint("node ", node) }

// busyShare is how much of each tick a node should spend before it leaves new regions to others.
const busyShare = 0.6

// reportNode tells the other nodes how this one is, and its players where those are. busy is
// how much of a second it has lately spent in ticks.
func (s *Server) reportNode(busy time.Duration) {
	census, load := s.world.Census(), busy.Seconds()/busyShare
	if s.world.Streamer().Pressure() > 0 {
		load = max(load, 1)
	}
	var own string
	if s.config.Address != nil {
		own = s.config.Address()
	}
	s.node.Amend(func(r *cluster.Report) {
		r.Address, r.Players, r.Regions, r.Load, r.Draining = own, census.Players, census.Regions, load, !s.Running()
	})
	var others []string
	for _, r := range s.node.Reports() {
		if r.Address != "" && r.Address != own && !r.Draining && !slices.Contains(others, r.Address) && len(others) < protocol.MaxNodes {
			others = append(others, r.Address)
		}
	}
	if !slices.Equal(others, s.hall.nodes.GetAddresses()) {
		s.hall.nodes = &protocol.Nodes{Addresses: others}
		s.hall.broadcast(s.hall.nodesNote())
	}
}

func (h *hall) nodesNote() *protocol.Note {
	return &protocol.Note{Kind: &protocol.Note_Nodes{Nodes: h.nodes}}
}
