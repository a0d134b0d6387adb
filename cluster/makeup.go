package cluster

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
)

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// difference names the parts in which two makeups differ.
func difference(ours, theirs map[string]string) string {
	all := maps.Clone(ours)
	maps.Copy(all, theirs)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return ours[name] == theirs[name] })
	return strings.Join(names, " and ")
}
