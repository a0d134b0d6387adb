package web_test

import (
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/keyring"
	"github.com/farfield-engine/farfield/internal/testbrowser"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/web"
)

// watcher is a player who stands at the start and looks on.
type watcher struct {
	*client.Client
	t   testing.TB
	tab testbrowser.Tab
}

func watch(t testing.TB, b testbrowser.Tab, address transport.Address) watcher {
	token, err := keyring.Open(t.TempDir()).Token(address.Server(), "Watcher")
	if err != nil {
		t.Fatal(err)
	}
	c := client.Connect(b.Context(), client.Config{Dial: address.Dial, Name: "Watcher", Token: token, Invitation: address.Invitation})
	t.Cleanup(c.Close)
	return watcher{c, t, b}
}

// await waits until Ash is in sight and wanted, or out of sight if
// wanted is nil. It polls, because motion is sent only when it changes.
func (w watcher) await(wanted func(client.Thing) bool) client.Thing {
	w.t.Helper()
	for ; w.tab.Context().Err() == nil; time.Sleep(20 * time.Millisecond) {
		things := w.Things(nil)
		switch i := slices.IndexFunc(things, isAsh); {
		case i < 0 && wanted == nil:
			return client.Thing{}
		case i >= 0 && wanted != nil && wanted(things[i]):
			return things[i]
		}
	}
	w.t.Fatalf("gave up waiting for Ash; the watcher's status is %+v", w.Status())
	return client.Thing{}
}

func isAsh(thing client.Thing) bool { return thing.Name == "Ash" }

func present(client.Thing) bool { return true }

// serveGame builds the browser client, and serves it with the demo.
func serveGame(t testing.TB, listen string) (address transport.Address, built string) {
	testbrowser.Require(t)
	built = t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "go", "run", "./build", built).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	s, err := server.Start(server.Config{Content: demo.Content(), Data: t.TempDir(), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return openGate(t, listen, web.Handler(os.DirFS(built)), s.Serve), built
}

func TestPlayInABrowser(t *testing.T) {
	// Off loopback, so that TLS and the invitation are part of it.
	address, _ := serveGame(t, "0.0.0.0:0")
	b := testbrowser.Open(t)
	w := watch(t, b, address)

	b.Run(chromedp.Navigate(strings.Replace(address.String(), "#", "?name=Ash#", 1)))
	start := w.await(present)
	b.Await(`localStorage.getItem("farfield.name") == "Ash" && document.activeElement.tagName == "CANVAS"`)
	b.Key(input.DispatchKeyEventTypeKeyDown, "KeyD", "d")
	w.await(func(ash client.Thing) bool { return ash.Pos.X > start.Pos.X+2 })
	b.Key(input.DispatchKeyEventTypeKeyUp, "KeyD", "d")
	w.await(func(ash client.Thing) bool { return ash.Velocity.IsZero() })
	b.Photograph("playing")

	// On the next visit the name is in the box, and the token is still there.
	b.Run(chromedp.Navigate("about:blank"))
	w.await(nil)
	b.Run(chromedp.Navigate(address.String()))
	b.Await(`document.activeElement.tagName == "CANVAS" && document.querySelector("main").hidden`)
	for range 5 {
		b.Run(chromedp.Evaluate[float64]("new Promise(requestAnimationFrame)", chromedp.EvalAwaitPromise))
	}
	b.Photograph("asking")
	for b.Context().Err() == nil && !slices.ContainsFunc(w.Things(nil), isAsh) {
		// Nothing outside the canvas says when the form is ready for it.
		b.Key(input.DispatchKeyEventTypeKeyDown, "Enter", "Enter")
		time.Sleep(250 * time.Millisecond)
		b.Key(input.DispatchKeyEventTypeKeyUp, "Enter", "Enter")
		time.Sleep(250 * time.Millisecond)
	}
	if again := w.await(present); again.Ref != start.Ref {
		t.Errorf("Ash was %v, and came back as %v", start.Ref, again.Ref)
	}
}

// BenchmarkFirstLoad times a new browser from opening the page until the server has
// its player, and then the same browser coming back.
func BenchmarkFirstLoad(b *testing.B) {
	address, built := serveGame(b, "127.0.0.1:0")
	game, err := os.Stat(filepath.Join(built, web.GameFile))
	if err != nil {
		b.Fatal(err)
	}
	tab := testbrowser.Open(b)
	w := watch(b, tab, address)
	for _, visit := range []string{"first", "second"} {
		tab.Run(chromedp.Navigate("about:blank"))
		w.await(nil)
		began := time.Now()
		tab.Run(chromedp.Navigate(address.Origin() + "/?name=Ash"))
		w.await(present)
		b.ReportMetric(time.Since(began).Seconds(), "s/"+visit+"-visit")
	}
	b.ReportMetric(float64(game.Size())/(1<<20), "MiB-fetched")
	b.ReportMetric(0, "ns/op")
}
