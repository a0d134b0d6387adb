package ui

import (
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/overlay"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	fadeTime = 180 * time.Millisecond
	// holdTime is how long the last frame can stand in for one that is not ready.
	holdTime = time.Second
	// figureMargin is how far off screen, in tiles, a tall figure can still show.
	figureMargin = 6
	// A faint light, which only they see, keeps a player from being lost in the dark.
	nightSightTiles, nightSightColour = 4, 0x8c8ca0
	// reportSpan is the time between two of the server's reports.
	reportSpan = 200 * time.Millisecond
)

// view draws the world, and fades it away whenever it could show a hole.
type view struct {
	client *client.Client
	scene  *scene.Scene
	stats  *Stats
	solo   bool
	// content is the hash of the scene's.
	content blob.Hash

	follower follower
	camera   scene.Camera
	// status and aimedAt are those of the frame that camera is for.
	status  client.Status
	aimedAt time.Duration
	// framed has the arrival and the login that the follower was last reset for.
	framed client.Counts
	// ready says that the scene has all that the camera sees.
	ready bool
	// held says that the last frame should stay, as it has since steadyAt.
	held     bool
	steadyAt time.Duration
	// light is 1 for the world in full, and 0 for none of it.
	light float64
	// dimming is the share of the last frame to take away, while that fades because
	// its place is gone.
	dimming float64
	sky     sky
	figures []scene.Figure
}

func (v *view) aim(status client.Status, avatar client.Thing, size image.Point, now time.Duration, leaving bool) {
	elapsed := now - v.aimedAt
	v.status, v.aimedAt = status, now
	reach := float64(status.Welcome.Radius) * grid.CellTiles
	current := blob.From(status.Welcome.Content) == v.content
	if current && status.Phase == client.Playing && status.Arrivals != v.framed.Arrivals {
		v.frame(avatar, scene.Frame(avatar.Space, avatar.Pos, size.X, size.Y, reach))
	}
	v.follower.lend(v.client.Grants().GetCamera(), avatar.Facing)
	v.camera = v.follower.follow(avatar.Spot, size, reach, elapsed)
	v.sky.update(v.client, v.scene, avatar.Spot, elapsed, v.light == 0)
	framed := status.Arrivals == v.framed.Arrivals
	v.ready = current && v.scene.Prepare(v.camera, v.client) && framed

	// A solo server goes away only to come back with edited content.
	reloading := v.solo && (status.Phase == client.Connecting || status.Logins != v.framed.Logins)
	waiting := reloading || status.Phase == client.Playing && framed && !v.ready
	if !waiting {
		v.steadyAt = now
	}
	if v.held = waiting && v.light > 0 && now-v.steadyAt < holdTime; v.held {
		return
	}

	goal, step := 1.0, float64(elapsed)/float64(fadeTime)
	// A script's teleport gives no warning, so what fades is the last frame before it.
	gone := status.Phase == client.Arriving || !v.ready || v.dimming > 0
	if v.dimming = 0; gone && v.light > step {
		v.dimming = max(step, 0.01) / v.light
	}
	switch {
	case gone || leaving:
		goal = 0
	case status.Phase != client.Playing:
		goal = 0.35
	}
	v.light += min(max(goal-v.light, -step), step)
}

// frame resets the camera for an arrival, once the maps around it are known.
func (v *view) frame(avatar client.Thing, cam scene.Camera) {
	// With no fade to hide it, avatars would be seen to dress.
	if !v.scene.Prepare(cam, v.client) || v.held && !v.client.Dressed() {
		return
	}
	before := v.follower
	v.framed, v.follower = v.status.Counts, follower{last: avatar.Pos}
	if tiles, tilePixels := v.scene.Maps(); tilePixels == 0 || len(v.client.Layers(avatar.Cell())) > 0 {
		v.follower.room = findRoom(v.client, v.status.Bounds)
	} else {
		v.follower.room, v.follower.tilePixels = mapRoom(tiles, v.status.Bounds), tilePixels
	}
	if v.held {
		v.follower.lag, v.follower.ahead = before.lag, before.ahead
	} else if v.light > 0 {
		v.dimming = 1
	}
}

// clear reports whether enough of the world shows for it to be labelled.
func (v *view) clear() bool { return v.light > 0.5 && v.dimming == 0 }

func (v *view) draw(dst *ebiten.Image, seen *sight, now time.Duration) {
	if v.dimming > 0 {
		v.veil(dst, v.dimming)
		return
	}
	whole := v.client.HasGround(v.camera.Cells())
	if v.light > 0 {
		v.scene.SetAmbient(v.sky.ambient)
		v.figures = append(v.figures[:0], figure(seen, seen.avatar))
		if self, dark := &v.figures[0], v.sky.ambient.Darkness(); self.Light.Radius == 0 && dark > 0 {
			self.Light = scene.Light{Radius: nightSightTiles, Colour: appearance.Colour(lighting.Ambient(0).Toward(nightSightColour, dark))}
		}
		for _, t := range seen.things {
			if onScreen(v.camera, t.Pos, figureMargin) {
				v.figures = append(v.figures, figure(seen, t))
			}
		}
		v.scene.Draw(dst, v.camera, v.client, v.figures, now)
	}
	// An arrival or a login can take the ground away in the middle of a frame.
	after := v.client.Status()
	playing := v.status.Phase == client.Playing
	if after.Arrivals != v.status.Arrivals || after.Logins != v.status.Logins || !playing && !whole {
		v.light = 0
	} else if playing {
		v.stats.addView(seen.avatar.Pos, !whole)
	}
	if v.light <= 0 {
		dst.Fill(kit.Night)
	} else if v.light < 1 {
		v.veil(dst, 1-v.light)
	}
}

func (v *view) veil(dst *ebiten.Image, share float64) {
	vector.FillRect(dst, 0, 0, float32(v.camera.Width), float32(v.camera.Height), kit.Night.Fade(share), false)
}

// onScreen reports whether pos is within margin tiles of what cam sees.
func onScreen(cam scene.Camera, pos gmath.Vec, margin float64) bool {
	half, offset := halfView(cam), pos.Sub(cam.Centre)
	return math.Abs(offset.X) <= half.X+margin && math.Abs(offset.Y) <= half.Y+margin
}

// Icon returns a picture of a sprite.
func (v *view) Icon(sprite string) *ebiten.Image { return v.scene.Icon(sprite) }

// BodyPoints lists where on the body things can be attached.
func (v *view) BodyPoints() []string {
	if library := v.scene.Library(); library != nil {
		return library.Points()
	}
	return appearance.BodyPoints()
}

// Drawing measures the frames since about the last report.
func (v *view) Drawing() overlay.Drawing {
	f := v.stats.ofFrames()
	return overlay.Drawing{
		FPS: f.FPS, Frame: v.stats.slowest(reportSpan), Textures: v.scene.Textures(),
		FrameP99: time.Duration(f.FrameP99MS * float64(time.Millisecond)),
	}
}
