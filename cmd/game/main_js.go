// Game plays in a browser, on the server that the page came from.
package main

import (
	"context"
	"fmt"
	"os"
	"syscall/js"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/keyring"
	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/client/ui/platform"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
)

// lastNameFile remembers who played here.
const lastNameFile = "name"

func main() {
	if err := playInPage(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		// The page's script shows it.
		js.Global().Call("dispatchEvent", js.Global().Get("CustomEvent").New("farfield-failure", map[string]any{"detail": err.Error()}))
		os.Exit(1)
	}
}

func playInPage(ctx context.Context) error {
	location := js.Global().Get("location")
	address, err := transport.ParseAddress(location.Get("href").String())
	if err != nil {
		return err
	}
	visit := &ui.Visit{Content: demo.Content()}
	// Where the browser forbids local storage, the keyring explains when the player joins.
	var kept platform.Folder
	last, _ := kept.Read(lastNameFile, 4*protocol.MaxName)
	visit.SuggestedName = string(last)
	visit.Entered = func(name string) error { return kept.Write(lastNameFile, []byte(name)) }
	if asked := js.Global().Get("URLSearchParams").New(location.Get("search")).Call("get", "name"); asked.Truthy() {
		// A name that will not do goes in the box, to be corrected.
		visit.SuggestedName = asked.String()
		visit.Name, _, _ = protocol.CleanName(asked.String())
	}
	keys := keyring.Open("")
	visit.Join = func(login client.Config) (_ *client.Client, err error) {
		if login.Token, err = keys.Token(address.Server(), login.Name); err != nil {
			return nil, err
		}
		login.Dial, login.Invitation = address.Dial, address.Invitation
		return client.Connect(ctx, login), nil
	}
	return ui.Run(ctx, ui.Config{Visit: visit})
}
