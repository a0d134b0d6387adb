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

const (
	sampleRate = 22050
	// loudness is the peak of every sound. It leaves room for several at once.
	loudness = 0.45
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: soundgen CONTENT-FOLDER")
		os.Exit(2)
	}
	if err := write(filepath.Join(os.Args[1], "sounds")); err != nil {
		fmt.Fprintln(os.Stderr, "soundgen:", err)
		os.Exit(1)
	}
}

func write(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for name, samples := range sounds() {
		if err := os.WriteFile(filepath.Join(folder, name+".wav"), encode(samples), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// encode returns a 16-bit mono WAV file.
func encode(samples []float64) []byte {
	le, size := binary.LittleEndian, uint32(2*len(samples))
	file := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	const formatBytes, pcmMono, twoBytesOf16Bits = 16, 1 | 1<<16, 2 | 16<<16
	for _, field := range []uint32{formatBytes, pcmMono, sampleRate, 2 * sampleRate, twoBytesOf16Bits} {
		file = le.AppendUint32(file, field)
	}
	file = le.AppendUint32(append(file, "data"...), size)
	for _, sample := range samples {
		file = le.AppendUint16(file, uint16(int16(math.Round(sample*math.MaxInt16))))
	}
	return file
}
