package keyring

import (
	"fmt"
	"syscall/js"
)

// keep returns the entry with the given id and where it is, after saving fresh
// as that entry if there was none.
func (k *Keyring) keep(id, fresh string) (entry, where string, err error) {
	// A browser throws when storage is blocked or full.
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("cannot keep a login token (%v): let this site store data in the browser's settings", thrown)
		}
	}()
	// Reflect.get is a call, so what the getter throws becomes a panic. Value.Get
	// would let it unwind the whole program.
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	item := "farfield.token." + id
	if storage.Call("getItem", item).IsNull() {
		storage.Call("setItem", item, fresh)
	}
	return storage.Call("getItem", item).String(), "this site's stored item " + item, nil
}
