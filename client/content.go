package client

import (
	"context"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
)

// Scenery returns what maps draw in a cell, or nil if they draw nothing or the
// cell is not at hand. The caller must not change it.
func (c *Client) Scenery(id grid.Cell) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cell := c.view.cell(id); cell != nil {
		return cell.scenery
	}
	return nil
}

// Download asks the server for pieces of its content, and waits for them. It
// waits for a login first, and asks again if the connection is lost. Calls must
// not overlap, and there must be none after one that failed.
func (c *Client) Download(ctx context.Context, request *protocol.Download) (answer *protocol.Pieces, err error) {
	var askedOn *link
	err = c.Await(ctx, func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		if answer, c.pieces = c.pieces, nil; answer != nil && askedOn != nil {
			return true
		}
		if c.link != nil && c.link != askedOn {
			askedOn = c.link
			c.link.send(&protocol.Request{Kind: &protocol.Request_Download{Download: request}})
		}
		return false
	})
	return answer, err
}

// SetWardrobe replaces [Config.Wardrobe] with the art of the content that has the
// given hash. The client does without it whenever the server has other content.
func (c *Client) SetWardrobe(content blob.Hash, library *appearance.Library) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.offered = offeredArt{content, library}
	c.chooseLibrary()
	c.fetchLooks()
}

// Dressed reports whether the client has the looks of everything in sight, or has
// no art to make any from.
func (c *Client) Dressed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.library == nil || len(c.guises.unsettled) == 0 && !c.wardrobe.unbaked
}

// offeredArt is avatar art, and the content that it is for. Zero means any.
type offeredArt struct {
	content blob.Hash
	library *appearance.Library
}

func (c *Client) chooseLibrary() {
	before := c.library
	c.library = c.offered.library
	if !c.offered.content.IsZero() && c.offered.content != blob.From(c.status.Welcome.GetContent()) {
		c.library = nil
	}
	if c.library == before {
		return
	}
	c.wardrobe.unbaked = true
	for num, thing := range c.view.things {
		if thing.Guise != 0 {
			c.view.restyled = append(c.view.restyled, num)
		}
	}
}
