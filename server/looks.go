package server

import (
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

// maxAnswerBytes bounds the answer to an Inspect or a Fetch. Each is answered on a
// tick, and only one at a time, which bounds what a client can draw.
const maxAnswerBytes = 64 << 10

func (c *connection) inspect(request *protocol.Inspect) error {
	if len(request.Refs) > protocol.MaxInspect || c.inspecting.Swap(true) {
		return finalf("ask for at most %d guises, and then wait for the answer", protocol.MaxInspect)
	}
	w := c.server.world
	c.server.post(c, func() {
		answer, size := new(protocol.Guises), 0
		for _, num := range request.Refs {
			data, checksum, owner := w.Guise(c.avatar, ref.Num(num))
			if size += len(data); checksum == 0 || size > maxAnswerBytes || !c.seated() {
				continue
			}
			answer.Entries = append(answer.Entries, &protocol.Guises_Entry{Ref: num, Guise: data, Checksum: checksum})
			if request.Incomplete && c.complaints.Allow() {
				w.Send(owner, &systems.Revalidate{Ref: ref.Num(num)})
			}
		}
		c.inspecting.Store(false)
		c.Tell(&protocol.Note{Kind: &protocol.Note_Guises{Guises: answer}})
	})
	return nil
}

// fetch runs on the connection's own goroutine, since it may read the save.
func (c *connection) fetch(request *protocol.Fetch) error {
	if len(request.Hashes) > protocol.MaxFetch || c.fetching.Swap(true) {
		return finalf("ask for at most %d blobs, and then wait for the answer", protocol.MaxFetch)
	}
	s, answer, size := c.server, new(protocol.Blobs), 0
	for _, hash := range request.Hashes {
		data, err := s.world.Blobs().Load(s.ctx, blob.From(hash))
		if err != nil {
			return s.explain(err)
		}
		if size += len(data); data == nil {
			answer.Missing = append(answer.Missing, hash)
		} else if size <= maxAnswerBytes {
			answer.Data = append(answer.Data, data)
		}
	}
	s.post(c, func() {
		c.fetching.Store(false)
		c.Tell(&protocol.Note{Kind: &protocol.Note_Blobs{Blobs: answer}})
	})
	return nil
}
