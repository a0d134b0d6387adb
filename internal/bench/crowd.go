package bench

import (
	"cmp"
	"context"
	"runtime/debug"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/bots"
	"github.com/farfield-engine/farfield/protocol/transport"
)

// playersWarmUp lets the logins' writes end, and every bot take up its walk.
const playersWarmUp = 10 * time.Second

// crowd is the driver's side of the players scenario.
type crowd struct {
	subject *link
	// These are set by watch.
	report Report
	err    error
}

func drivePlayers(ctx context.Context, job Job, subject *link) (Report, error) {
	var join string
	if err := subject.receive(&join); err != nil {
		return nil, err
	}
	address, err := transport.ParseAddress(join)
	if err != nil {
		return nil, err
	}
	defer debug.SetGCPercent(debug.SetGCPercent(bots.GCPercent))
	c := crowd{subject: subject}
	summary, err := bots.Run(ctx, bots.Config{
		Dial: address.Dial, Content: demo.Content(), Count: job.N, Pattern: "groups", Prefix: "bot",
		WarmUp: min(playersWarmUp, 2*job.Duration), Duration: job.Duration, Watch: c.watch, Log: job.Log,
	})
	if err := cmp.Or(ctx.Err(), err, c.err, subject.send(cue{})); err != nil {
		return nil, err
	}
	return c.report.with(Report{
		"input_p99_ms": summary.InputP99MS, "join_s": summary.JoinSeconds, "corrections": summary.Corrections,
		"missing_ground": summary.MissingGround, "reconnects": summary.Reconnects,
		"ok": c.report.OK() && summary.MissingGround == 0 && summary.Reconnects == 0,
	}), nil
}

// watch measures the bots for as long as the server measures itself.
func (c *crowd) watch(clients []*client.Client) {
	frames, bytes := received(clients)
	begin, beginErr := readUsage()
	began := time.Now()
	linkErr := cmp.Or(c.subject.send(cue{}), c.subject.receive(new(cue)))
	wall := time.Since(began)
	end, endErr := readUsage()
	allFrames, allBytes := received(clients)

	var sawGroup int
	for i, bot := range clients {
		size := min(bots.GroupSize, len(clients)-i/bots.GroupSize*bots.GroupSize)
		sawGroup += count(walkersSeen(bot) == size-1)
	}
	playerSeconds := float64(len(clients)) * wall.Seconds()
	c.err = cmp.Or(beginErr, linkErr, endErr)
	c.report = Report{
		"bytes_per_player_s": per(allBytes-bytes, playerSeconds), "frames_per_player_s": per(allFrames-frames, playerSeconds),
		"driver_cores": per(end.cpu-begin.cpu, wall), "saw_whole_group": sawGroup, "ok": sawGroup == len(clients),
	}
}

// received counts frames, and their bytes with the WebSocket's headers. It errs
// on the high side, since a frame under 126 bytes has a header of only two.
func received(clients []*client.Client) (frames, bytes int64) {
	const headerBytes = 4
	for _, bot := range clients {
		counts := bot.Status().Counts
		frames, bytes = frames+counts.FramesReceived, bytes+counts.BytesReceived
	}
	return frames, bytes + frames*headerBytes
}

// walkersSeen counts the other players that a bot sees, and has seen move.
func walkersSeen(bot *client.Client) (n int) {
	for _, thing := range bot.Things(nil) {
		n += count(thing.Record == assets.PlayerRecord && !thing.Facing.IsZero())
	}
	return n
}
