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
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
)

// lastNameItem is where local storage remembers who played here.
const lastNameItem = "farfield.name"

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
	config := ui.Config{Content: demo.Content()}
	if last := storage("getItem", lastNameItem); last.Truthy() {
		config.SuggestedName = last.String()
	}
	if asked := js.Global().Get("URLSearchParams").New(location.Get("search")).Call("get", "name"); asked.Truthy() {
		// A name that will not do goes in the box, to be corrected.
		config.SuggestedName = asked.String()
		config.Name, _, _ = protocol.CleanName(asked.String())
	}
	keys := keyring.Open("")
	config.Join = func(login client.Config) (_ *client.Client, err error) {
		if login.Token, err = keys.Token(address.Server(), login.Name); err != nil {
			return nil, err
		}
		login.Dial, login.Invitation = address.Dial, address.Invitation
		c := client.Connect(ctx, login)
		go func() {
			if c.AwaitPlaying(ctx) == nil {
				storage("setItem", lastNameItem, c.Status().Welcome.GetName())
			}
		}()
		return c, nil
	}
	return ui.Run(ctx, config)
}

// storage calls a method of local storage. Where the browser forbids that, it
// returns undefined, and the keyring explains when the player tries to join.
func storage(method string, args ...any) js.Value {
	defer func() { _ = recover() }()
	// Unlike Value.Get, a call turns what the getter throws into a panic.
	return js.Global().Get("Reflect").Call("get", js.Global(), "localStorage").Call(method, args...)
}
