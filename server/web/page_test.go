package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"github.com/farfield-engine/farfield/internal/testbrowser"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server/gate"
	"github.com/farfield-engine/farfield/server/web"
)

const loopback = "127.0.0.1:0"

// openGate serves the pages at listen, and returns a join address on loopback.
func openGate(t testing.TB, listen string, pages http.Handler, play func(transport.Conn, gate.Peer)) transport.Address {
	t.Helper()
	g, err := gate.Listen(gate.Config{Listen: listen, Data: t.TempDir(), Pages: pages})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = g.Close() })
	g.Serve(play)
	address := g.Address()
	address.Host = "127.0.0.1"
	return address
}

// stallingWriter sends the start of an answer, and drops the rest when told to.
type stallingWriter struct {
	http.ResponseWriter
	left int
	drop <-chan struct{}
}

func (w *stallingWriter) Write(p []byte) (int, error) {
	if w.left -= len(p); w.left < 0 {
		<-w.drop
		panic(http.ErrAbortHandler)
	}
	return w.ResponseWriter.Write(p)
}

func TestPageShowsProgressAndFailure(t *testing.T) {
	b := testbrowser.Open(t)
	b.Run(chromedp.Navigate(openGate(t, loopback, web.Handler(fstest.MapFS{}), nil).String()))
	b.AwaitText("go generate ./server/web")
	b.Photograph("unbuilt")

	// A module of one custom section, 1 MiB long.
	pages := web.Handler(builtWith(append([]byte("\x00asm\x01\x00\x00\x00\x00\x80\x80\x40"), make([]byte, 1<<20)...)))
	drop := make(chan struct{})
	stalling := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pages.ServeHTTP(&stallingWriter{w, 600 << 10, drop}, r)
	})
	b.Run(chromedp.Navigate(openGate(t, loopback, stalling, nil).String()))
	b.Await(`Math.abs(document.querySelector("progress").value - 0.55) < 0.05`)
	b.Photograph("loading")
	close(drop)
	b.AwaitText("could not be loaded")
	b.Photograph("failed")
}

func TestOnlyOurOwnPageReachesTheServer(t *testing.T) {
	b := testbrowser.Open(t)
	var players, adminRequests atomic.Int32
	game := openGate(t, loopback, web.Handler(fstest.MapFS{}), func(conn transport.Conn, _ gate.Peer) {
		players.Add(1)
		// The rest of what the page sends is still unread at the close.
		if _, err := conn.Read(); err == nil {
			_ = conn.Write([]byte("last words"))
		}
	})
	admin := httptest.NewServer(gate.SameOrigin(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { adminRequests.Add(1) }), true))
	defer admin.Close()
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><a href="%s">Join</a>`, game)
	}))
	defer other.Close()
	converse := chromedp.Evaluate[string](fmt.Sprintf(`new Promise((done) => {
		let heard = "nothing";
		const socket = new WebSocket("ws://127.0.0.1:%d/play");
		socket.binaryType = "arraybuffer";
		socket.onopen = () => { for (let i = 0; i < 50; i++) socket.send(new Uint8Array(1000)); };
		socket.onmessage = (event) => heard = new TextDecoder().decode(event.data);
		socket.onclose = (event) => done(heard + ", " + event.code);
	})`, game.Port), chromedp.EvalAwaitPromise)

	b.Run(chromedp.Navigate(other.URL))
	if got := b.Run(converse); got != "nothing, 1006" || players.Load() != 0 {
		t.Errorf("another origin heard %s, and made %d connections", got, players.Load())
	}
	b.Run(chromedp.Evaluate[string](fmt.Sprintf(`fetch(%q, {mode: "no-cors"}).then(String, String)`, admin.URL), chromedp.EvalAwaitPromise))
	if adminRequests.Load() != 0 {
		t.Error("another origin reached the admin address")
	}

	if _, err := chromedp.RunResponse(b.Context(), chromedp.Click(chromedp.CSS("a"))); err != nil {
		t.Fatal(err)
	}
	b.AwaitText("Farfield")
	if got := b.Run(converse); got != "last words, 1000" {
		t.Errorf("our own page heard %s", got)
	}
	if b.Run(chromedp.Navigate(admin.URL)); adminRequests.Load() == 0 {
		t.Error("the operator could not reach the admin address")
	}
}
