package ui

import (
	"testing"

	"github.com/farfield-engine/farfield/protocol"
)

func TestGoodsSayWhyTheyCannotBeBought(t *testing.T) {
	const description = "Keeps the sun off."
	for want, option := range map[string]*protocol.Choices_Option{
		description:           {Price: 10, Detail: description},
		"You need 5 more.":    {Price: 15, Detail: description, Disabled: true},
		"Kept for a Courier.": {Price: 15, Detail: "Kept for a Courier.", Disabled: true},
		"":                    {Price: -20, Disabled: true},
	} {
		if got, _ := remark(option, description, 10); got != want {
			t.Errorf("%v: got %q, want %q", option, got, want)
		}
	}
}
