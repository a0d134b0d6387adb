// Crowd measures how fast the scene draws many avatars, all dressed differently,
// in the demo's first village. It needs no server.
//
//	go run ./client/scene/crowd -avatars 500
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

const width, height = 1280, 720

type crowd struct {
	scene   *scene.Scene
	land    assets.Generator
	cells   map[grid.Cell][]grid.Layer
	things  []scene.Figure
	people  []scene.Figure
	length  time.Duration
	lineUp  bool
	picture string

	start, last time.Time
	frames      []time.Duration
	done        error
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "crowd:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	content := demo.Content()
	c := &crowd{land: content.Generators[0](1), cells: map[grid.Cell][]grid.Layer{}}
	count := flag.Int("avatars", 500, "how many avatars to draw")
	flag.DurationVar(&c.length, "for", 5*time.Second, "how long to draw them")
	flag.BoolVar(&c.lineUp, "line-up", false, "show portraits of the first few in each direction, to check the art")
	flag.StringVar(&c.picture, "picture", "", "save the last frame in this PNG file")
	flag.Parse()
	if c.scene, err = scene.New(content.FS, nil); err != nil {
		return err
	}
	records := assets.NewRecords(content.FS, func() time.Duration { return 0 })
	if c.people, err = dress(c.scene.Library(), records, *count); err != nil {
		return err
	}
	for _, spawn := range c.land.Land(c.land.Start().Cell(), nil).Spawns {
		record, err := records.Get(spawn.Record)
		if err != nil {
			return err
		}
		c.things = append(c.things, scene.Figure{Sprite: record.Sprite, Pos: spawn.Pos})
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGame(c); err != nil || c.lineUp {
		return err
	}
	if len(c.frames) == 0 {
		return errors.New("no frame was drawn: give it longer")
	}
	slices.Sort(c.frames)
	n := len(c.frames)
	fmt.Printf("%d avatars at %d×%d: %.0f fps; median frame %v, p99 %v, longest %v\n", *count, width, height,
		float64(n)/c.last.Sub(c.start).Seconds(), c.frames[n/2], c.frames[n*99/100], c.frames[n-1])
	return nil
}

func (c *crowd) Layers(cell grid.Cell) []grid.Layer {
	if c.cells[cell] == nil {
		c.cells[cell] = c.land.Land(cell, nil).Layers
	}
	return c.cells[cell]
}

func (c *crowd) Scenery(grid.Cell) []byte { return nil }

func (c *crowd) Layout(int, int) (int, int) { return width, height }

func (c *crowd) Update() error { return c.done }

func (c *crowd) Draw(screen *ebiten.Image) {
	if c.done != nil {
		return
	}
	at := time.Now()
	if c.start.IsZero() {
		c.start = at
	} else {
		c.frames = append(c.frames, at.Sub(c.last).Round(100*time.Microsecond))
	}
	c.last = at
	now := at.Sub(c.start)
	if c.lineUp {
		c.drawLineUp(screen, now)
	} else {
		c.drawVillage(screen, now)
	}
	if now >= c.length {
		if c.done = c.save(screen); c.done == nil {
			c.done = ebiten.Termination
		}
	}
}

// drawVillage has each avatar circle its own place, all of them on the screen.
func (c *crowd) drawVillage(screen *ebiten.Image, now time.Duration) {
	centre := c.land.Start().Pos
	for i := range c.people {
		_, across := math.Modf(float64(i) * 0.7548777)
		_, down := math.Modf(float64(i) * 0.5698403)
		speed := [...]float64{0, motion.WalkSpeed, motion.RunSpeed}[i%3]
		spoke := gmath.RadToVec(gmath.Rad(float64(i) + speed*now.Seconds()))
		f := &c.people[i]
		f.Pos, f.Facing = centre.Add(gmath.Vec{X: 23*across - 11.5, Y: 11*down - 4.7}).Add(spoke), gmath.Vec{X: -spoke.Y, Y: spoke.X}
		f.Velocity = f.Facing.Mulf(speed)
	}
	c.scene.Draw(screen, scene.Frame(grid.Exterior, centre, width, height, 0), c, slices.Concat(c.things, c.people), now)
}

// drawLineUp gives each avatar a column: standing in four directions, running,
// and then on a seat.
func (c *crowd) drawLineUp(screen *ebiten.Image, now time.Duration) {
	const scale, columns, rows = 4, 14, 6
	screen.Fill(color.RGBA{0x7c, 0xb3, 0x50, 0xff})
	headings := [...]gmath.Vec{{Y: 1}, {X: 1}, {Y: -1}, {X: -1}}
	for column, f := range c.people[:min(columns, len(c.people))] {
		for row := range rows {
			feet := gmath.Vec{X: (float64(column) + 0.5) * width / columns, Y: (float64(row)+1)*(height-20)/rows - 4}
			f.Facing, f.Velocity = headings[(row+row/4*column)%4], gmath.Vec{}
			if row == 4 {
				f.Velocity = f.Facing.Mulf(motion.RunSpeed)
			}
			if f.Sitting = row == 5; f.Sitting {
				c.scene.Portrait(screen, scene.Figure{Sprite: [...]string{"camp-stool", "cart"}[column/4%2], Facing: f.Facing}, feet, scale, now)
			}
			c.scene.Portrait(screen, f, feet, scale, now)
		}
	}
}

func (c *crowd) save(screen *ebiten.Image) error {
	if c.picture == "" {
		return nil
	}
	frame := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(frame.Pix)
	file, err := os.Create(c.picture)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, frame), file.Close())
}
