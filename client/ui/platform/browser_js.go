package platform

import (
	"errors"
	"fmt"
	"path"
	"syscall/js"
)

// Where says where a file is, for a player.
func (Folder) Where(string) string { return "this browser's local storage" }

// Read returns up to limit bytes of a text file, and none if it does not exist.
func (Folder) Read(name string, limit int64) ([]byte, error) {
	item, err := storage("getItem", "farfield."+name)
	if err != nil || !item.Truthy() {
		return nil, err
	}
	text := item.String()
	return []byte(text[:min(int64(len(text)), limit)]), nil
}

// Write replaces a text file.
func (Folder) Write(name string, content []byte) error {
	_, err := storage("setItem", "farfield."+name, string(content))
	return err
}

func storage(method string, args ...any) (_ js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser forbids local storage (%v)", thrown)
		}
	}()
	// Unlike Value.Get, a call turns what the getter throws into a panic.
	return js.Global().Get("Reflect").Call("get", js.Global(), "localStorage").Call(method, args...), nil
}

// Export gives the player a file to keep, and says where it went.
func (Folder) Export(name string, content []byte) (where string, err error) {
	const lifeMillis = 60_000
	page := js.Global()
	bytes := page.Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(bytes, content)
	urls := page.Get("URL")
	url := urls.Call("createObjectURL", page.Get("Blob").New([]any{bytes}))
	page.Call("setTimeout", urls.Get("revokeObjectURL"), lifeMillis, url)
	link := page.Get("document").Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", path.Base(name))
	link.Call("click")
	return "your downloads, as " + path.Base(name), nil
}

// Clipboard returns the text on the clipboard. It may wait for the player's consent.
func Clipboard() (string, error) {
	errForbidden := errors.New("the browser does not let the game paste: allow it in the site's settings")
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if !clipboard.Truthy() || !clipboard.Get("readText").Truthy() {
		return "", errForbidden
	}
	answer := make(chan js.Value, 1)
	settle := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer <- args[0]
		return nil
	})
	defer settle.Release()
	clipboard.Call("readText").Call("then", settle, settle)
	if text := <-answer; text.Type() == js.TypeString {
		return text.String(), nil
	}
	return "", errForbidden
}
