// Soundgen synthesises the demo's sounds into a content folder. Run it with
//
//	go generate ./internal/soundgen
package main

//go:generate go run . ../../assets/demo/content

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: soundgen CONTENT-FOLDER")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "soundgen:", err)
		os.Exit(1)
	}
}

// tracks returns every sound by its path in the content.
func tracks() map[string]*track {
	all := map[string]*track{"music/air.wav": music()}
	for _, group := range []map[string]*track{effects(), cues(), steps(), ambience()} {
		for name, k := range group {
			all["sounds/"+name+".wav"] = k
		}
	}
	return all
}

func write(content string) error {
	for name, k := range tracks() {
		path := filepath.Join(content, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, k.encode(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// encode returns a 16-bit mono WAV file.
func (k *track) encode() []byte {
	le, size := binary.LittleEndian, uint32(2*len(k.samples))
	file := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	const formatBytes, pcmMono, twoBytesOf16Bits = 16, 1 | 1<<16, 2 | 16<<16
	for _, field := range []uint32{formatBytes, pcmMono, uint32(k.rate), 2 * uint32(k.rate), twoBytesOf16Bits} {
		file = le.AppendUint32(file, field)
	}
	file = le.AppendUint32(append(file, "data"...), size)
	for _, sample := range k.samples {
		file = le.AppendUint16(file, uint16(int16(math.Round(sample*math.MaxInt16))))
	}
	return file
}
