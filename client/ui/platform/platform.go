// Package platform is what differs between a desktop and a browser: where the
// player's own files go, and the clipboard.
package platform

import "runtime"

// Folder holds a player's files, which have names with slashes. The empty one keeps
// only what is exported, in the working directory. A browser ignores the path, and
// uses local storage.
type Folder string

// InBrowser reports whether the game is in a page, which it cannot close.
const InBrowser = runtime.GOOS == "js"
