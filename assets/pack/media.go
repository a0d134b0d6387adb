package pack

import (
	"path"
	"strings"
)

// headerBytes reaches the name of the codec in an Ogg file's first page.
const headerBytes = 512

// checkMedia reports a font, music or sound that does not begin as its kind does.
// Decoding them would take the client's libraries.
func (p *pack) checkMedia() {
	for _, name := range append(list(p.own, "sounds", ".wav"), p.content.Font, p.content.Music) {
		if name == "" || !p.owns(name) {
			continue
		}
		header, err := readText(p.own, name, headerBytes)
		if kind, ok := recognise(strings.ToLower(path.Ext(name)), string(header)); err == nil && !ok {
			p.add(Fault{File: name, Cause: "the file is not " + kind, Remedy: "export it in that format, which renaming does not do", Minor: true})
		}
	}
}

// recognise names the kind of file that has an extension, and reports whether a header suits it.
func recognise(extension, header string) (kind string, ok bool) {
	at := func(offset int, magic string) bool {
		return strings.HasPrefix(header[min(offset, len(header)):], magic)
	}
	switch extension {
	case ".wav":
		return "a WAV sound", at(0, "RIFF") && at(8, "WAVE")
	case ".ogg":
		return "Ogg Vorbis", at(0, "OggS") && strings.Contains(header, "\x01vorbis")
	case ".mp3":
		return "an MP3", at(0, "ID3") || len(header) > 1 && header[0] == 0xff && header[1]&0xe0 == 0xe0
	}
	return "a TrueType or OpenType font", at(0, "\x00\x01\x00\x00") || at(0, "OTTO") || at(0, "true")
}
