// Package diskspace tells how much room a disk has.
package diskspace

// Free returns how many bytes this user can still write to the disk of a folder.
func Free(dir string) (uint64, error) { return free(dir) }
