package protocol

import (
	"fmt"
	"io"
	"io/fs"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/blob"
)

// The limits on downloads.
const (
	// MaxWants bounds one [Download].
	MaxWants = 128
	// MaxPiecesBytes bounds the data in one [Pieces].
	MaxPiecesBytes = 64 << 10
	// DownloadsPerSecond and DownloadBurst leave about half of a client's requests
	// for play.
	DownloadsPerSecond = 32
	DownloadBurst      = 64
	// MaxFileBytes bounds anything that is downloaded.
	MaxFileBytes = 64 << 20
	// MaxFiles bounds an [Index].
	MaxFiles = 1 << 17
)

// NewIndex reads the public files of some content. It also returns the index
// encoded, the hash of which names the content.
func NewIndex(content assets.Content) (index *Index, encoded []byte, err error) {
	if len(content.Public) > MaxFiles {
		return nil, nil, fmt.Errorf("players would need %d files of the content: keep that within %d", len(content.Public), MaxFiles)
	}
	index = &Index{Title: content.Title, Icon: content.Icon, Font: content.Font, Music: content.Music, DayMilliseconds: content.Day.Milliseconds()}
	for _, space := range content.Dark {
		index.Dark = append(index.Dark, uint64(space))
	}
	for _, path := range content.Public {
		hash, size, err := hashFile(content.FS, path)
		if err != nil {
			return nil, nil, fmt.Errorf("cannot read a file that players need: %w", err)
		}
		if size > MaxFileBytes {
			return nil, nil, fmt.Errorf("%s is too large to send to players: keep it within %d MiB", path, MaxFileBytes>>20)
		}
		index.Files = append(index.Files, &Index_File{Path: path, Hash: hash.Bytes(), Size: size})
	}
	encoded, err = index.MarshalVT()
	return index, encoded, err
}

func hashFile(fsys fs.FS, path string) (blob.Hash, int64, error) {
	file, err := fsys.Open(path)
	if err != nil {
		return blob.Hash{}, 0, err
	}
	defer file.Close()
	return blob.OfReader(io.LimitReader(file, MaxFileBytes+1))
}
