package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

var (
	errFewer = errors.New("it has fewer tiles than its size says")
	errMore  = errors.New("it has more tiles than its size says")
)

// rows gives tile data a row at a time, so that no more is ever unpacked than
// the layer's size allows.
type rows interface {
	next(row []picture.GID) error
	// end checks that nothing is left.
	end() error
}

// decoder keeps the decompressors between blocks: an infinite map has thousands.
type decoder struct {
	gzip   *gzip.Reader
	zlib   io.ReadCloser
	zstd   *zstd.Decoder
	packed []byte
	binary binaryRows
}

// maxWindow is the most that zstd's highest level asks for.
const maxWindow = 128 << 20

func (d *decoder) open(text []byte, encoding, compression string) (rows, error) {
	switch encoding {
	case "", "csv":
		return &csvRows{text}, nil
	case "base64":
	default:
		return nil, fmt.Errorf("its encoding is %.40q, not csv or base64", encoding)
	}
	var err error
	// The library skips line breaks, but not indentation.
	if text = bytes.TrimSpace(text); bytes.IndexByte(text, ' ') >= 0 || bytes.IndexByte(text, '\t') >= 0 {
		text = bytes.Join(bytes.Fields(text), nil)
	}
	if d.packed, err = base64.StdEncoding.AppendDecode(d.packed[:0], text); err != nil {
		return nil, err
	}
	d.binary.input, err = d.unpack(bytes.NewReader(d.packed), compression)
	return &d.binary, err
}

func (d *decoder) unpack(packed *bytes.Reader, compression string) (io.Reader, error) {
	var err error
	switch compression {
	case "":
		return packed, nil
	case "gzip":
		if d.gzip == nil {
			d.gzip = new(gzip.Reader)
		}
		return d.gzip, d.gzip.Reset(packed)
	case "zlib":
		if reader, ok := d.zlib.(zlib.Resetter); ok {
			return d.zlib, reader.Reset(packed, nil)
		}
		d.zlib, err = zlib.NewReader(packed)
		return d.zlib, err
	case "zstd":
		if d.zstd == nil {
			d.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1),
				zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderMaxMemory(maxWindow))
			if err != nil {
				return nil, err
			}
		}
		return d.zstd, d.zstd.Reset(packed)
	}
	return nil, fmt.Errorf("its compression is %.40q, not gzip, zlib or zstd", compression)
}

func (d *decoder) close() {
	if d.zstd != nil {
		d.zstd.Close()
	}
}

type binaryRows struct {
	input  io.Reader
	buffer []byte
}

func (b *binaryRows) next(row []picture.GID) error {
	b.buffer = slices.Grow(b.buffer[:0], 4*len(row))[:4*len(row)]
	if _, err := io.ReadFull(b.input, b.buffer); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errFewer
	} else if err != nil {
		return err
	}
	for i := range row {
		row[i] = picture.GID(binary.LittleEndian.Uint32(b.buffer[4*i:]))
	}
	return nil
}

func (b *binaryRows) end() error {
	switch _, err := io.ReadFull(b.input, make([]byte, 1)); {
	case err == nil:
		return errMore
	case errors.Is(err, io.EOF):
		return nil
	default:
		return err
	}
}

// csvRows holds the text that is still to be read.
type csvRows struct{ rest []byte }

func (c *csvRows) next(row []picture.GID) error {
	text, at := c.rest, 0
	for i := range row {
		for at < len(text) && text[at] <= ' ' {
			at++
		}
		start, gid := at, uint64(0)
		for ; at < len(text) && text[at]-'0' <= 9 && gid <= math.MaxUint32; at++ {
			gid = gid*10 + uint64(text[at]-'0')
		}
		digits := at - start
		for at < len(text) && text[at] <= ' ' {
			at++
		}
		if start == len(text) {
			return errFewer
		}
		if digits == 0 || gid > math.MaxUint32 || at < len(text) && text[at] != ',' {
			c.rest = text[start:]
			field, _, _ := bytes.Cut(c.rest, []byte(","))
			return fmt.Errorf("%.20q is not a tile number", field)
		}
		row[i], at = picture.GID(gid), min(at+1, len(text))
	}
	c.rest = text[at:]
	return nil
}

func (c *csvRows) end() error {
	if c.rest = bytes.TrimLeft(c.rest, " \t\r\n"); len(c.rest) > 0 {
		return errMore
	}
	return nil
}
