package script

import (
	lua "github.com/yuin/gopher-lua"
)

const (
	// maxPages is how many one call can open.
	maxPages = 32
	// maxPageName is in bytes.
	maxPageName = 64
)

// Page names a table that is kept for a player. The one with no name is the instance's
// own, and the others are the player's journal, which all scripts share.
type Page struct {
	Player Handle
	Name   string
}

func (v *vm[H]) playerState(*lua.LState) int {
	args := Args{&v.sandbox, "player_state"}
	v.needHandler(args.function)
	return v.open(args, Page{Player: args.Handle(1)})
}

func (v *vm[H]) journal(*lua.LState) int {
	args := Args{&v.sandbox, "journal"}
	v.needHandler(args.function)
	page := Page{args.Handle(1), args.At(2).Text(maxPageName)}
	if !moduleName.MatchString(page.Name) {
		args.Fail("name the page in lower-case letters, digits, _ and -")
	}
	return v.open(args, page)
}

func (v *vm[H]) open(args Args, page Page) int {
	if v.pages[page] == nil {
		if len(v.pages) == maxPages {
			args.Fail("a handler can open at most %d players' states and journal pages", maxPages)
		}
		text, err := v.call.Page(page)
		if err != nil {
			args.Fail("%v", err)
		}
		v.pages[page] = v.decode(text)
	}
	v.l.Push(v.pages[page])
	return 1
}

func (v *vm[H]) encodePages() map[Page]string {
	if len(v.pages) == 0 {
		return nil
	}
	texts := make(map[Page]string, len(v.pages))
	for page, table := range v.pages {
		if page.Name == "" {
			texts[page] = v.encode("a player's state", table, MaxPlayerState)
		} else {
			texts[page] = v.encode("the page "+page.Name, table, MaxState)
		}
	}
	return texts
}
