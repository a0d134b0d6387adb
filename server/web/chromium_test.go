package web_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server/gate"
)

// patience only ends a test that has hung. Software rendering is slow.
const patience = 3 * time.Minute

// tab is a page in a Chromium of its own.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func findChromium(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("browser tests are not short")
	}
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	return path
}

func newTab(t *testing.T) tab {
	t.Helper()
	// chromedp adds --no-sandbox, and only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(t)), chromedp.WindowSize(900, 640), chromedp.IgnoreCertErrors,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	messages, logged := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(logged)
		for message, err := range messages {
			if err != nil {
				return
			}
			if t.Log("console:", message); message.IsException() || strings.Contains(message.Text, "Content Security Policy") {
				t.Error("the page broke:", message)
			}
		}
	}()
	t.Cleanup(func() {
		cancel()
		<-logged
	})
	return tab{t, ctx}
}

func run[T any](b tab, action chromedp.Action[T]) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

// await waits until a script's value is truthy.
func (b tab) await(script string) {
	b.t.Helper()
	for !run(b, chromedp.Evaluate[bool]("Boolean("+script+")")) {
		time.Sleep(50 * time.Millisecond)
	}
}

func (b tab) awaitText(text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

func (b tab) key(event input.DispatchKeyEventType, code, key string) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: event, Code: code, Key: key}); err != nil {
		b.t.Fatal(err)
	}
}

// photograph saves a screenshot, which go test -artifacts keeps.
func (b tab) photograph(name string) {
	b.t.Helper()
	if err := os.WriteFile(filepath.Join(b.t.ArtifactDir(), name+".png"), run(b, chromedp.CaptureScreenshot()), 0o600); err != nil {
		b.t.Fatal(err)
	}
}

// openGate serves the pages at listen, and returns a join address on loopback.
func openGate(t *testing.T, listen string, pages http.Handler, play func(transport.Conn, gate.Peer)) transport.Address {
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
