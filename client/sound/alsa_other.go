//go:build !linux

package sound

func hushALSA() (undo func()) { return func() {} }
