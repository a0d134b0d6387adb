package content

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
)

type answering func(*protocol.Download) []*protocol.Pieces_Piece

func (a answering) Download(_ context.Context, request *protocol.Download) (*protocol.Pieces, error) {
	return &protocol.Pieces{Pieces: a(request)}, nil
}

func TestBadAnswersEndADownload(t *testing.T) {
	for name, c := range map[string]struct {
		pieces []*protocol.Pieces_Piece
		want   error
	}{
		"none":       {nil, errGarbled},
		"missing":    {[]*protocol.Pieces_Piece{{Missing: true}}, errMissing},
		"huge":       {[]*protocol.Pieces_Piece{{Data: []byte("x"), Size: protocol.MaxFileBytes + 1}}, errGarbled},
		"no headway": {[]*protocol.Pieces_Piece{{Size: 4}}, errGarbled},
		"too long":   {[]*protocol.Pieces_Piece{{Data: []byte("abc"), Size: 4}}, errGarbled},
		"wrong":      {[]*protocol.Pieces_Piece{{Data: []byte("ab"), Size: 4}}, errChanged},
	} {
		f := NewFetcher(t.Context(), answering(func(*protocol.Download) []*protocol.Pieces_Piece { return c.pieces }), Config{})
		if _, err := f.get(t.Context(), blob.Of([]byte("plan")), 0); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestALargeFileIsPacedAndGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		music, plan := bytes.Repeat([]byte("la"), 500), []byte("p")
		files := map[blob.Hash][]byte{blob.Of(music): music, blob.Of(plan): plan}
		f := NewFetcher(t.Context(), answering(func(request *protocol.Download) []*protocol.Pieces_Piece {
			want := request.Wants[0]
			file := files[blob.From(want.Hash)]
			return []*protocol.Pieces_Piece{{Data: file[want.Offset:][:1], Size: int64(len(file))}}
		}), Config{})
		fetched := make(chan []byte)
		go func() {
			data, _ := f.get(t.Context(), blob.Of(music), int64(len(music)))
			fetched <- data
		}()
		time.Sleep(time.Second)
		if _, err := f.get(t.Context(), blob.Of(plan), 0); err != nil {
			t.Fatal(err)
		}
		done, total := f.Progress()
		if most := int64(protocol.DownloadBurst + protocol.DownloadsPerSecond + 3); done == 0 || done > most || total != 1001 {
			t.Errorf("%d of %d bytes had come when the plan did, want at most %d", done, total, most)
		}
		if !bytes.Equal(<-fetched, music) {
			t.Error("the music did not come whole")
		}
	})
}

func TestTheCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	d := &disk{dir: t.TempDir(), limit: 5 * blockBytes}
	stranger := filepath.Join(d.dir, "notes.txt")
	if err := os.WriteFile(stranger, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	hash := func(i int) blob.Hash { return blob.Of([]byte{byte(i)}) }
	for i := range 4 {
		d.put(hash(i), []byte{byte(i)})
		if err := os.Chtimes(filepath.Join(d.dir, hash(i).String()), time.Time{}, time.Unix(int64(i+1), 0)); err != nil {
			t.Fatal(err)
		}
	}
	d.get(hash(0))
	d.put(hash(4), []byte{4})
	for i, want := range []bool{true, false, true, true, true} {
		if _, kept := d.get(hash(i)); kept != want {
			t.Errorf("file %d kept: %v", i, kept)
		}
	}
	if _, err := os.Stat(stranger); err != nil {
		t.Error(err)
	}
}
