package server

import (
	"io"
	"io/fs"

	"golang.org/x/time/rate"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
)

// answersPerSecond bounds the downloads of all players together, to 32 MiB a
// second, so that a crowd of newcomers leaves time for the tick.
const (
	answersPerSecond = 512
	answerBurst      = 64
)

// shelf is all that clients can download. They ask only by hash, so no path of
// theirs ever reaches the file system. It is safe for concurrent use.
type shelf struct {
	content assets.Content
	index   []byte
	// hash is that of index.
	hash  blob.Hash
	files map[blob.Hash]*protocol.Index_File
	pace  *rate.Limiter
}

func newShelf(content assets.Content) (*shelf, error) {
	index, encoded, err := protocol.NewIndex(content)
	if err != nil {
		return nil, err
	}
	s := &shelf{
		content: content, index: encoded, hash: blob.Of(encoded), files: map[blob.Hash]*protocol.Index_File{},
		pace: rate.NewLimiter(answersPerSecond, answerBurst),
	}
	for _, file := range index.Files {
		s.files[blob.From(file.Hash)] = file
	}
	return s, nil
}

// piece returns up to room bytes of what is wanted.
func (s *shelf) piece(want *protocol.Download_Want, room int64) (*protocol.Pieces_Piece, error) {
	hash := blob.From(want.Hash)
	cut := func(size int64) (from, to int64) {
		from = min(max(want.Offset, 0), size)
		return from, min(from+room, size)
	}
	if file := s.files[hash]; file != nil {
		from, to := cut(file.Size)
		data, err := readRange(s.content.FS, file.Path, from, to)
		return &protocol.Pieces_Piece{Data: data, Size: file.Size, Missing: err != nil}, err
	}
	var whole []byte
	if hash == s.hash {
		whole = s.index
	} else if s.content.Part != nil {
		whole = s.content.Part(hash)
	}
	from, to := cut(int64(len(whole)))
	return &protocol.Pieces_Piece{Data: whole[from:to], Size: int64(len(whole)), Missing: whole == nil && hash != s.hash}, nil
}

func readRange(fsys fs.FS, path string, from, to int64) ([]byte, error) {
	file, err := fsys.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if seeker, ok := file.(io.Seeker); ok {
		_, err = seeker.Seek(from, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, file, from)
	}
	if err != nil {
		return nil, err
	}
	data := make([]byte, to-from)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	return data, nil
}

// download answers on a goroutine of its own, so that neither the tick nor this
// player's intents wait for the disk.
func (c *connection) download(request *protocol.Download) error {
	if len(request.Wants) > protocol.MaxWants || c.downloading.Swap(true) {
		return finalf("ask for at most %d files, and then wait for the answer", protocol.MaxWants)
	}
	s := c.server
	s.serving.Go(func() {
		if c.solo || s.shelf.pace.Wait(s.ctx) == nil {
			s.contain(c, func() { c.sendPieces(request.Wants) })
		}
	})
	return nil
}

func (c *connection) sendPieces(wants []*protocol.Download_Want) {
	answer, room := new(protocol.Pieces), int64(protocol.MaxPiecesBytes)
	for _, want := range wants {
		piece, err := c.server.shelf.piece(want, room)
		if err != nil {
			c.server.log.Debug("cannot read a file of the content", "error", err)
		}
		answer.Pieces = append(answer.Pieces, piece)
		// A large part is read whole, however little of it is wanted.
		if room -= int64(len(piece.Data)); room == 0 || piece.Size > protocol.MaxPiecesBytes {
			break
		}
	}
	c.downloading.Store(false)
	c.send(&protocol.Note{Kind: &protocol.Note_Pieces{Pieces: answer}})
}
