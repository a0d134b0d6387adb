package operator_test

import (
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/server/operator"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

func TestADayAtTheConsole(t *testing.T) {
	withRig(t, func(r *rig) {
		ann := r.join("Ann O'Hara")
		r.join("Bob")
		r.say("\ufeffLIST\r\n\r\n# a note\r\n", "Ann O'Hara  player  16,16  0,0", "2 players online.")
		r.say("/announce Don't  panic", "Told 2 players.")
		r.say(`teleport "ann o'hara" -100, 40`, "is at -100,40.")
		r.say("teleport Bob Ann O'Hara", "Bob is at -100,40.")
		r.say("teleport Bob interior:0:0:1", "Bob is at 4,4@interior:0:0:1.")
		r.say("teleport Bob exterior", "Bob is at 16,16.")

		_, err := ann.Move(ref.Num(ann.Inventory()[0].Ref), 0, 0).Wait(r.Context())
		r.ok(err)
		r.say("clear -4,1", "gem      5", "Deleted 5 things in cell -4,1, which is tiles -128,32 to -97,63.")
		r.say("budget 64MiB\nstatus", "The budget is 64 MiB", " of 64 MiB", "All is well.")
		r.say("promote Ann O'Hara\noperators", "1 operator.")
		secret := strings.TrimSpace(r.say("code Bob"))
		r.say("ban bob for good\nban Bbo\nblock 192.0.2.9\nbans", "1 player had to leave", "No character has that name", "for good", "2 bans and 1 block.")
		r.say("allow Cat\nallow-list on\nallow-list", "The list is off", "Cat ", "is on, and has 1 name.")
		if r.say("stop"); len(r.stopped) != 1 || r.stopped[0] != nil {
			t.Errorf("stopped with %v", r.stopped)
		}
		// The answer means that the save is free.
		save, err := store.OpenExisting(r.data)
		r.ok(err)
		r.ok(save.Close())

		log := r.check("", r.logged(), []string{`command=ban arguments="[bob for good]" via=console`, "command=code"})
		if strings.Contains(log, secret) || strings.Contains(log, "command=list") {
			t.Errorf("the log has a code, or a command that only looked:\n%s", log)
		}
	})
}

func TestEachMistakeNamesItsRemedy(t *testing.T) {
	withRig(t, func(r *rig) {
		r.join("Ann")
		for line, want := range map[string]string{
			"kcik Ann":                              `did you mean "kick"?`,
			"quit":                                  `did you mean "stop"?`,
			"xylophone":                             "help lists them",
			"backup postgres://ann:secret@db/world": "cannot be a URL",
			"restore " + r.data:                     "the save itself",
			"kick":                                  "NAME is missing: write kick NAME [REASON]",
			"list all":                              "takes no arguments",
			`kick "Ann`:                             "not closed",
			"ban <b>":                               "is not a name",
			"unban Ann":                             "is not banned",
			"teleport Ann NaN,1":                    "is not a place",
			"teleport Ann 1,2@attic":                "is not a space",
			"teleport Ann Bob":                      "neither a place nor a player",
			"clear 1.5,2":                           "whole numbers",
			"clear 1,2 everything":                  "only the word all",
			"budget lots":                           "write it like 64MiB",
			"budget 1KiB":                           "raise it to at least",
			"allow-list Ann":                        "use allow NAME",
			"restore yesterday":                     "there is no backup",
			"announce " + strings.Repeat("a", 1000): "a line of chat is",
			"announce " + strings.Repeat("a", 9000): "a command is less than",
		} {
			r.refused(line, want)
		}
		if out, _ := r.console(strings.Repeat("x", 3*operator.MaxLine) + " stop\nlist"); !strings.Contains(out, "1 player") || r.stopped != nil {
			t.Errorf("after a long line: %q", out)
		}
	})
}

func TestHelpCoversEveryCommand(t *testing.T) {
	withRig(t, func(r *rig) {
		for _, c := range operator.Commands() {
			r.say("help", c.Usage(), c.Help)
			r.say("help "+c.Name, c.Usage(), c.Detail)
		}
	})
}

func TestCommandsOnAStoppedSave(t *testing.T) {
	withRig(t, func(r *rig) {
		r.join("Ann")
		r.join("Bob")
		r.join("Cat")
		r.open(operator.Config{})
		r.say("promote Ann\nban Bob\nreclaim Cat", "Once the server runs")
		r.refused("kick Ann", "no server is running")

		r.serve()
		if !r.join("Ann").Status().Welcome.Operator {
			t.Error("Ann is no operator")
		}
		for name, want := range map[string]string{"Bob": "banned", "Cat": "is taken"} {
			if _, err := r.try(name); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s got %v", name, err)
			}
		}
	})
}

func TestACommandThatCannotReachTheServerSaysHow(t *testing.T) {
	withRig(t, func(r *rig) {
		r.say("backup")
		elsewhere, err := operator.Open(operator.Config{Data: r.data})
		r.ok(err)
		for name, arg := range map[string]string{"ban": "Ann", "restore": r.backups()[0]} {
			if _, err := elsewhere.Run(r.Context(), "test", name, arg); err == nil || !strings.Contains(err.Error(), "use its console") {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}

func TestACommandThatWillTakeHoldLaterIsLogged(t *testing.T) {
	withRig(t, func(r *rig) {
		r.disk.Full.Store(true)
		r.refused("ban Ann", "once it can save again")
		r.disk.Full.Store(false)
		time.Sleep(2 * time.Second)
		r.check(r.say("bans", "1 ban "), r.logged(), []string{"command=ban"})
	})
}

func FuzzConsole(f *testing.F) {
	for _, seed := range []string{"help kick", `teleport "a b" 1,2@map:x`, "/", `""`, "\ufeff\r\n?", "clear 1e9,-0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if cell, err := operator.ParseCell(text); err == nil && max(cell.X, cell.Y, -cell.X, -cell.Y) > grid.EdgeTiles {
			t.Errorf("%q is %v", text, cell)
		}
		// A closed desk reads commands, and carries none out.
		desk, _ := operator.Open(operator.Config{Data: t.TempDir()})
		_ = desk.Close()
		var out, complaints strings.Builder
		if desk.Console(t.Context(), strings.NewReader(text), &out, &complaints); strings.ContainsRune(out.String()+complaints.String(), '\x1b') {
			t.Errorf("%q put an escape on the terminal", text)
		}
	})
}
