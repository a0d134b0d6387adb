package sound

import "github.com/ebitengine/purego"

// hushALSA keeps ALSA from printing a dozen lines about each device that a machine
// lacks. It returns the function that undoes this.
func hushALSA() (undo func()) {
	library, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return func() {}
	}
	setHandler, err := purego.Dlsym(library, "snd_lib_error_set_handler")
	if err != nil {
		return func() {}
	}
	purego.SyscallN(setHandler, purego.NewCallback(func() {}))
	return func() { purego.SyscallN(setHandler, 0) }
}
