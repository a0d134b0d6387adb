package admin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testbrowser"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/server/admin"
)

func TestTheDashboardInABrowser(t *testing.T) {
	b := testbrowser.Open(t)
	s := listen(t, startServer(t), "0.0.0.0:0")
	ann := client.Connect(b.Context(), client.Config{Name: "Ann O'Hara", Dial: s.server.DialSolo})
	defer ann.Close()
	if err := ann.AwaitPlaying(b.Context()); err != nil {
		t.Fatal(err)
	}
	do := func(format string, args ...any) {
		t.Helper()
		b.Run(chromedp.Evaluate[bool]("{const $ = (s) => document.querySelector(s);" + fmt.Sprintf(format, args...) + "; true}"))
	}
	submit := func(input, text string) {
		t.Helper()
		do("$(%q).value = %q; $(%[1]q).form.requestSubmit()", input, text)
	}
	press := func(label string) {
		t.Helper()
		find := fmt.Sprintf(`[...document.querySelectorAll("button")].find((b) => b.textContent == %q && b.checkVisibility() && !b.disabled)`, label)
		b.Await(find)
		do("%s.click()", find)
	}

	b.Run(chromedp.EmulateViewport(1280, 900))
	b.Run(chromedp.Navigate(s.url))
	b.AwaitText("Enter the admin token")
	submit("#token", "wrong")
	b.AwaitText("not this server's token")
	submit("#token", s.token)
	b.AwaitText("1 player · 9 cells · 4 regions")
	b.AwaitText("of 256 MiB")
	b.AwaitText("feeds")
	// Ann is an operator in the middle of her cells, and so is drawn white there.
	b.Await(`((map) => map.getContext("2d").getImageData(map.width / 2 + 1, map.height / 2 + 1, 1, 1).data.join() == "255,255,255,255")(document.querySelector("#map"))`)

	b.Run(chromedp.Click(chromedp.CSS("#map")))
	press("Teleport")
	submit("#command [name=place]", "interior:0:0:1")
	b.AwaitText("Ann O'Hara is at 4,4@interior:0:0:1")
	if err := ann.Await(b.Context(), func() bool { return ann.Avatar().Space == testworld.Room() }); err != nil {
		t.Fatal(err)
	}

	submit("#go-to", "interior:0:0:1")
	b.AwaitText("1 player · 1 cell · 1 region")
	submit("#search-for", "statue")
	b.AwaitText(markup)
	press("9,9@interior:0:0:1")
	press("Clear")
	press("Run")
	press("Run it")
	b.AwaitText("Deleted 0 things in cell 0,0@interior:0:0:1")
	b.Photograph("wide")

	b.Run(chromedp.EmulateViewport(360, 1800))
	if b.Run(chromedp.Evaluate[bool]("document.documentElement.scrollWidth > innerWidth")) {
		t.Error("a narrow window scrolls sideways")
	}
	b.Photograph("narrow")

	press("Lock")
	b.AwaitText("Locked")
	b.Run(chromedp.Navigate("about:blank"))
	b.Run(chromedp.Navigate(must[*admin.Client](t)(admin.Discover(s.server.Data())).Link()))
	b.Await(`!document.querySelector("main").hidden`)
	if address := b.Run(chromedp.Evaluate[string]("location.href")); strings.Contains(address, s.token) {
		t.Error("the token stayed in the address")
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	b.AwaitText("No answer")
}
