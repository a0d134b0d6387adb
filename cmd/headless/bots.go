package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"time"

	"github.com/farfield-engine/farfield/internal/bots"
	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/protocol/transport"
)

type botsCommand struct {
	contentFlag
	Connect  string        `help:"The server's join address." default:"${listen}"`
	Count    int           `help:"How many bots." default:"10"`
	Pattern  string        `help:"How they behave: ${patterns}." default:"walk"`
	Duration time.Duration `help:"How long they play once all are in place." default:"30s"`
	Prefix   string        `help:"The start of their names. The same prefix gives the same characters." default:"bot"`
	Ledger   string        `help:"A file that gather appends each confirmed pick-up to." placeholder:"FILE" type:"path"`
	JSON     bool          `help:"Print the summary as one line of JSON."`
}

func (c *botsCommand) Run(ctx context.Context) error {
	address, err := transport.ParseAddress(c.Connect)
	if err != nil {
		return err
	}
	log := cli.Logger(slog.LevelInfo)
	content, err := c.openContent(ctx, log)
	if err != nil {
		return err
	}
	defer content.Close()
	config := bots.Config{
		Dial: address.Dial, DialNode: address.DialNode, Invitation: address.Invitation, Content: content, Count: c.Count,
		Pattern: c.Pattern, Duration: c.Duration, Prefix: c.Prefix, Log: log,
	}
	if c.Ledger != "" {
		ledger, err := os.OpenFile(c.Ledger, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return err
		}
		defer ledger.Close()
		config.Ledger = ledger
	}
	debug.SetGCPercent(bots.GCPercent)
	s, err := bots.Run(ctx, config)
	switch {
	case s == bots.Summary{}:
	case c.JSON:
		err = errors.Join(err, json.NewEncoder(os.Stdout).Encode(s))
	case s.Connected > 0:
		fmt.Printf("%d connected, %d refused, %d errors, %d actions confirmed, %d crossings, %d interiors\n"+
			"each received %.0f B/s and saw %.1f others; input p99 %d ms; missing ground %d times\n"+
			"slowest outfit %d ms, %d outfit mismatches, %d attachment faults\n",
			s.Connected, s.Refused, s.Errors, s.Actions, s.Crossings, s.Interiors,
			s.BytesPerBotSecond, s.OthersSeen, s.InputP99MS, s.MissingGround,
			s.OutfitMaxMS, s.OutfitMismatches, s.AttachmentFaults)
	}
	return err
}
