package ui

import (
	"slices"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
)

func TestSpeechMakesOneBubbleEachAndJoinsTheChatInOrder(t *testing.T) {
	at := func(seconds int64) time.Time { return time.Unix(seconds, 0) }
	say := func(ref uint64, text string, seconds int64) client.Speech {
		return client.Speech{Speech: &protocol.Speech{Ref: ref, Text: text}, Heard: at(seconds)}
	}
	speeches := []client.Speech{say(1, "old", 0), say(2, "first", 7), say(2, "second", 9)}
	if got := fresh(speeches, at(10)); len(got) != 1 || got[0].Text != "second" {
		t.Errorf("the bubbles are %v", got)
	}
	var got []string
	for _, row := range interleave([]client.Line{{Chat: &protocol.Chat{Text: "hello"}, Heard: at(8)}}, speeches) {
		got = append(got, row.text)
	}
	if want := []string{"old", "first", "hello", "second"}; !slices.Equal(got, want) {
		t.Errorf("the chat is %q, want %q", got, want)
	}
}
