package web_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/farfield-engine/farfield/server/web"
)

// builtWith stands in for a built client whose program is the given bytes.
func builtWith(program []byte) fstest.MapFS {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	_, _ = packer.Write(program)
	_ = packer.Close()
	return fstest.MapFS{web.GameFile: {Data: packed.Bytes()}, web.RuntimeFile: {Data: []byte("var Go = class {};")}}
}

func request(path string, header ...string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, path, nil)
	r.Header.Set("Accept-Encoding", "gzip, br")
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	return r
}

func get(handler http.Handler, path string, header ...string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, request(path, header...))
	return answer
}

func TestPageSaysHowToBuildAMissingClient(t *testing.T) {
	for _, missing := range []string{web.GameFile, web.RuntimeFile} {
		built := builtWith(nil)
		delete(built, missing)
		if page := get(web.Handler(built), "/").Body.String(); !strings.Contains(page, "go generate ./server/web") {
			t.Errorf("without %s, the page is:\n%s", missing, page)
		}
	}
}

func TestGameIsServedCompressed(t *testing.T) {
	handler := web.Handler(builtWith([]byte("program")))
	answer := get(handler, "/game.wasm")
	for name, want := range map[string]string{
		"Content-Type": "application/wasm", "Content-Encoding": "gzip", "Unpacked-Length": "7", "Content-Length": strconv.Itoa(answer.Body.Len()),
	} {
		if got := answer.Header().Get(name); got != want {
			t.Errorf("%s is %q, not %q", name, got, want)
		}
	}
	unpacker, err := gzip.NewReader(answer.Body)
	if err != nil {
		t.Fatal(err)
	}
	if program, err := io.ReadAll(unpacker); string(program) != "program" {
		t.Errorf("the program is %q, %v", program, err)
	}
	if code := get(handler, "/game.wasm", "Accept-Encoding", "identity").Code; code != http.StatusNotAcceptable {
		t.Errorf("a client without gzip got %d", code)
	}
}

func TestBrowsersKeepFilesUntilTheyChange(t *testing.T) {
	handler := web.Handler(builtWith([]byte("one")))
	for _, path := range []string{"/", "/load.js", "/wasm_exec.js", "/style.css", "/icon.svg", "/game.wasm"} {
		first := get(handler, path)
		if !strings.HasPrefix(first.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s has no policy", path)
		}
		if again := get(handler, path, "If-None-Match", first.Header().Get("ETag")); first.Code != http.StatusOK || again.Code != http.StatusNotModified {
			t.Errorf("%s answered %d and then %d", path, first.Code, again.Code)
		}
	}
	old := get(handler, "/game.wasm").Header().Get("ETag")
	if code := get(web.Handler(builtWith([]byte("two"))), "/game.wasm", "If-None-Match", old).Code; code != http.StatusOK {
		t.Errorf("a new build answered %d", code)
	}
}

func TestAnotherSiteCannotChooseTheName(t *testing.T) {
	handler := web.Handler(builtWith(nil))
	if to := get(handler, "/?name=ash", "Sec-Fetch-Site", "cross-site").Header().Get("Location"); to != "./" {
		t.Errorf("a link with a name led to %q", to)
	}
	if get(handler, "/", "Sec-Fetch-Site", "cross-site").Code != http.StatusOK || get(handler, "/?name=ash", "Sec-Fetch-Site", "none").Code != http.StatusOK {
		t.Error("a join link or a typed name was turned away")
	}
}

func TestServingDoesNotCopyTheGame(t *testing.T) {
	program := make([]byte, 8<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(program)
	handler, answer := web.Handler(builtWith(program)), httptest.NewRecorder()
	answer.Body = nil // Discard it.
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	handler.ServeHTTP(answer, request("/game.wasm"))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; answer.Code != http.StatusOK || allocated > 1<<20 {
		t.Errorf("the answer was %d, and allocated %d bytes", answer.Code, allocated)
	}
}
