package client

import (
	"strings"

	"github.com/farfield-engine/farfield/protocol"
)

// Choices returns the question that a script is asking, or nil.
func (c *Client) Choices() *protocol.Choices {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.scripted.choices
}

// Choose answers [Client.Choices] with the index of an option.
func (c *Client) Choose(option int) Pending {
	return c.answer(&protocol.Choose{Option: uint32(option)})
}

// Reply answers [Client.Choices] that have no options with a line of text.
func (c *Client) Reply(text string) Pending { return c.answer(&protocol.Choose{Text: text}) }

func (c *Client) answer(choose *protocol.Choose) Pending {
	c.mu.Lock()
	defer c.mu.Unlock()
	choose.From, c.scripted.choices = c.scripted.choices.GetFrom(), nil
	return c.act(&protocol.Action{Kind: &protocol.Action_Choose{Choose: choose}})
}

// Dismiss leaves [Client.Choices] unanswered.
func (c *Client) Dismiss() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.scripted.choices = nil
}

// Holds returns how many of a record the avatar carries, such as a shop's currency.
func (c *Client) Holds(record string) (count int) {
	for _, item := range c.Inventory() {
		if item.Record == record {
			count += int(item.Count)
		}
	}
	return count
}

// Objective returns what the game suggests doing next, or nil. Show its text through
// [Phrases].
func (c *Client) Objective() *protocol.Objective {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.scripted.objective.GetText() == "" {
		return nil
	}
	return c.scripted.objective
}

// GoHome teleports to the home that the game last gave the player, or else to the
// start. It is the way out for one who is stuck, and works from anywhere.
func (c *Client) GoHome() Pending {
	return c.Act(&protocol.Action{Kind: &protocol.Action_GoHome{GoHome: &protocol.GoHome{}}})
}

// Phrase is a part of an objective's text.
type Phrase struct {
	Text string
	// Action says that Text names one, such as "use", whose key is to be shown instead.
	Action bool
}

// Phrases splits a text at each lower-case word in braces.
func Phrases(text string) (phrases []Phrase) {
	plain := 0
	for at := 0; at < len(text); at++ {
		if text[at] != '{' {
			continue
		}
		name, _, closed := strings.Cut(text[at+1:], "}")
		if !closed || name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") != "" {
			continue
		}
		if at > plain {
			phrases = append(phrases, Phrase{Text: text[plain:at]})
		}
		phrases, plain = append(phrases, Phrase{name, true}), at+len(name)+2
	}
	if plain < len(text) {
		phrases = append(phrases, Phrase{Text: text[plain:]})
	}
	return phrases
}
