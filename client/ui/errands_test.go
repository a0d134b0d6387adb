package ui

import (
	"testing"
	"time"

	"github.com/farfield-engine/farfield/client"
)

func TestRefusalBecomesOneToastThatExpires(t *testing.T) {
	var e errands
	answers, ended := make(chan client.Outcome, 2), 0
	for range 2 {
		e.Await(answers, func(client.Outcome) { ended++ })
	}
	if e.poll(0); ended != 0 {
		t.Fatal("an action ended before its answer")
	}
	for range 2 {
		answers <- client.Outcome{Err: client.Refusal("that is out of reach")}
	}
	if e.poll(time.Second); ended != 2 || len(e.toasts) != 1 || e.toasts[0].text != "That is out of reach." {
		t.Errorf("%d ended, with toasts %+v", ended, e.toasts)
	}
	if e.poll(time.Second + toastLife); len(e.toasts)+len(e.waiting) != 0 {
		t.Errorf("left over: %+v", e)
	}
}
