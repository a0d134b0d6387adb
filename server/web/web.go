// Package web serves the browser client: a page, and cmd/game compiled to
// WebAssembly. From a checkout, run
//
//	go generate ./server/web
//
// before building the server, or the page can only say that it is missing.
package web

//go:generate go run ./build page/built

import (
	"bytes"
	"embed"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// The files of a built client.
const (
	// GameFile is the program, compressed with gzip.
	GameFile = "game.wasm.gz"
	// RuntimeFile is the script that runs it, from the toolchain that compiled it.
	RuntimeFile = "wasm_exec.js"
)

// policy lets the page load nothing from elsewhere, and no other page frame it. The
// sound library makes its worklet from a blob, which only a running script can do.
const policy = "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

const (
	htmlType   = "text/html; charset=utf-8"
	scriptType = "text/javascript; charset=utf-8"
)

//go:embed page
var embedded embed.FS

// Embedded returns the client that was built before this program was, which is
// an empty folder if none was.
func Embedded() fs.FS {
	built, _ := fs.Sub(embedded, "page/built") // It fails only for a malformed name.
	return built
}

// Handler serves the page, and the client in built, which must not change. Every
// link is relative, so a proxy may put it under any path.
func Handler(built fs.FS) http.Handler {
	routes := map[string]http.Handler{
		"/":          text(embedded, "page/unbuilt.html", htmlType),
		"/style.css": text(embedded, "page/style.css", "text/css; charset=utf-8"),
		"/icon.svg":  text(embedded, "page/icon.svg", "image/svg+xml"),
	}
	if game, runtime := compressedGame(built), text(built, RuntimeFile, scriptType); game != nil && runtime != nil {
		routes["/"] = withoutForeignName(text(embedded, "page/index.html", htmlType))
		routes["/load.js"] = text(embedded, "page/load.js", scriptType)
		routes["/"+RuntimeFile] = runtime
		routes["/game.wasm"] = game
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("X-Content-Type-Options", "nosniff")
		// Browsers keep the files but ask each time, so an upgrade reaches them at once.
		h.Set("Cache-Control", "no-cache")
		switch route := routes[r.URL.Path]; {
		case route == nil:
			http.NotFound(w, r)
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			h.Set("Allow", "GET, HEAD")
			http.Error(w, "these pages can only be read", http.StatusMethodNotAllowed)
		default:
			route.ServeHTTP(w, r)
		}
	})
}

// withoutForeignName drops ?name= from a link on another site. A name skips the
// question, so that site could otherwise make its visitors join.
func withoutForeignName(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if site := r.Header.Get("Sec-Fetch-Site"); r.URL.RawQuery != "" && (site == "cross-site" || site == "same-site") {
			w.Header().Set("Location", "./") // http.Redirect would make it absolute.
			w.WriteHeader(http.StatusSeeOther)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// text serves a small file from memory. It returns nil if there is no such file.
func text(folder fs.FS, name, contentType string) http.Handler {
	content, err := fs.ReadFile(folder, name)
	if err != nil {
		return nil
	}
	tag := entityTag(crc32.ChecksumIEEE(content), uint32(len(content)))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("ETag", tag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	})
}

// compressedGame streams the program as it is stored, so that it never enters
// the heap. It returns nil if there is none.
func compressedGame(built fs.FS) http.Handler {
	file, err := openSeeker(built, GameFile)
	if err != nil {
		return nil
	}
	defer file.Close()
	// A gzip file ends with the checksum and length of what it holds.
	var trailer struct{ Sum, Size uint32 }
	end, err := file.Seek(-8, io.SeekEnd)
	if err != nil || binary.Read(file, binary.LittleEndian, &trailer) != nil {
		return nil
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Vary", "Accept-Encoding")
		// Unpacking it for whoever asks would be a cheap way to keep the server busy.
		if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			http.Error(w, "the game is served only compressed: send Accept-Encoding: gzip", http.StatusNotAcceptable)
			return
		}
		file, err := openSeeker(built, GameFile)
		if err != nil {
			http.Error(w, "the game's file has gone: build the browser client again", http.StatusInternalServerError)
			return
		}
		defer file.Close()
		h.Set("Content-Type", "application/wasm")
		h.Set("Content-Encoding", "gzip")
		h.Set("Content-Length", strconv.FormatInt(end+8, 10))
		h.Set("ETag", entityTag(trailer.Sum, trailer.Size))
		// The page counts bytes after the browser has unpacked them.
		h.Set("Unpacked-Length", fmt.Sprint(trailer.Size))
		http.ServeContent(w, r, "", time.Time{}, file)
	})
}

func openSeeker(folder fs.FS, name string) (io.ReadSeekCloser, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	seeker, ok := file.(io.ReadSeekCloser)
	if !ok {
		_ = file.Close()
		return nil, fs.ErrInvalid
	}
	return seeker, nil
}

func entityTag(sum, size uint32) string { return fmt.Sprintf(`"%08x-%x"`, sum, size) }
