// Package testbrowser drives Chromium in tests of pages.
package testbrowser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// patience only ends a test that has hung. Software rendering is slow.
const patience = 3 * time.Minute

// Tab is a page in a Chromium of its own.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// Require returns the path of Chromium, or skips the test.
func Require(t testing.TB) string {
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

// Open starts a browser that can reach only this machine. An exception in a page, or a
// breach of its content security policy, fails the test.
func Open(t testing.TB) Tab {
	t.Helper()
	// chromedp adds --no-sandbox, and only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(Require(t)), chromedp.WindowSize(900, 640), chromedp.IgnoreCertErrors,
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
	return Tab{t, ctx}
}

// Context returns the tab's context, for chromedp.
func (b Tab) Context() context.Context { return b.ctx }

// Run does an action, and fails the test if that fails.
func (b Tab) Run[T any](action chromedp.Action[T]) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

// Await waits until a script's value is truthy.
func (b Tab) Await(script string) {
	b.t.Helper()
	for {
		if done, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+script+")")); err != nil {
			b.t.Fatalf("waiting for %s: %v", script, err)
		} else if done {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// AwaitText waits until the page shows some text.
func (b Tab) AwaitText(text string) {
	b.t.Helper()
	b.Await(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// Key sends a key event.
func (b Tab) Key(event input.DispatchKeyEventType, code, key string) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: event, Code: code, Key: key}); err != nil {
		b.t.Fatal(err)
	}
}

// Photograph saves a screenshot, which go test -artifacts keeps.
func (b Tab) Photograph(name string) {
	b.t.Helper()
	if err := os.WriteFile(filepath.Join(b.t.ArtifactDir(), name+".png"), b.Run(chromedp.CaptureScreenshot()), 0o600); err != nil {
		b.t.Fatal(err)
	}
}
