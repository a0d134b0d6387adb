package ui

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io/fs"
	"log/slog"
	"sync/atomic"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/content"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/world/blob"
)

const maxIconPixels = 1024

// supply keeps up with the content of a client's server, in the background.
type supply struct {
	fetcher *content.Fetcher
	latest  atomic.Pointer[delivery]
	stop    context.CancelFunc
}

// delivery is an edition made ready to show, or the reason that it could not be.
type delivery struct {
	hash    blob.Hash
	err     error
	edition *content.Edition
	scene   *scene.Scene
	icon    image.Image
	font    []byte
}

func newSupply(c *client.Client, visit *Visit, cache string) *supply {
	ctx, stop := context.WithCancel(context.Background())
	s := &supply{stop: stop, fetcher: content.NewFetcher(ctx, c, content.Config{Own: visit.Content, Cache: cache, Unpaced: visit.Solo})}
	go s.follow(ctx, c)
	return s
}

// of returns the delivery for a login, or nil if it has yet to come.
func (s *supply) of(status client.Status) *delivery {
	if d := s.latest.Load(); d != nil && d.hash == blob.From(status.Welcome.GetContent()) {
		return d
	}
	return nil
}

func (s *supply) follow(ctx context.Context, c *client.Client) {
	retire, logins := func() {}, 0
	defer func() { retire() }()
	deliver := func(hash blob.Hash) {
		life, end := context.WithCancel(ctx)
		d := &delivery{hash: hash}
		if d.err = d.load(life, s.fetcher); d.err == nil {
			c.SetWardrobe(hash, d.scene.Library())
		}
		s.latest.Store(d)
		retire()
		retire = end
	}
	// The server's content is most often the game's own, which can load during the login.
	if own := s.fetcher.Own(); !own.IsZero() {
		deliver(own)
	}
	for c.Await(ctx, func() bool { return c.Status().Logins != logins }) == nil {
		status := c.Status()
		logins = status.Logins
		if d := s.of(status); d == nil || d.err != nil {
			deliver(blob.From(status.Welcome.GetContent()))
		}
	}
	// The world stays in view after the client has ended.
	<-ctx.Done()
}

func (d *delivery) load(ctx context.Context, fetcher *content.Fetcher) (err error) {
	if d.edition, err = fetcher.Open(ctx, d.hash); err != nil {
		return err
	}
	if d.scene, err = scene.New(d.edition, d.edition.Part); err != nil {
		return fmt.Errorf("cannot load the art: %w", err)
	}
	d.scene.Day, d.scene.Dark = d.edition.Day, d.edition.Dark
	if d.icon, err = readIcon(d.edition); err != nil {
		slog.Warn("cannot use the content's icon", "error", err)
	}
	if d.icon == nil {
		d.icon = d.scene.WindowIcon()
	}
	if d.edition.Font != "" {
		d.font, err = fs.ReadFile(d.edition, d.edition.Font)
		return err
	}
	return nil
}

// readIcon returns nil if the content names none.
func readIcon(edition *content.Edition) (image.Image, error) {
	if edition.Icon == "" {
		return nil, nil
	}
	file, err := fs.ReadFile(edition, edition.Icon)
	if err != nil {
		return nil, err
	}
	if size, _, err := image.DecodeConfig(bytes.NewReader(file)); err != nil || max(size.Width, size.Height) > maxIconPixels {
		return nil, fmt.Errorf("make %s a PNG of at most %d pixels a side", edition.Icon, maxIconPixels)
	}
	icon, _, err := image.Decode(bytes.NewReader(file))
	return icon, err
}
