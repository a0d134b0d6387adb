package ui

import (
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/platform"
)

// session is the window's side of a visit.
type session struct {
	window *window
	visit  *Visit
	lobby  *lobby
	pause  pause
	scene  *scene.Scene
	// shown is the content that the scene and the speaker have.
	shown *delivery
	// play is nil until the lobby's client has logged in and has the content.
	play     *play
	explorer explorer
	// begun says that the world has been seen.
	begun bool
	// announced is the client that the visit has been told is in.
	announced *client.Client
	telling   sync.WaitGroup
}

// newSession takes the look of a character that may be new, or nil.
func newSession(w *window, visit *Visit, costume *assets.Costume) *session {
	var ways []way
	if w.config.Title != nil {
		ways = append(ways, way{"Leave to title", toTitle})
	}
	if !platform.InBrowser {
		ways = append(ways, way{"Quit", quit})
	}
	return &session{window: w, visit: visit, scene: new(scene.Scene), pause: pause{ways: ways}, lobby: newLobby(visit, w.config.Cache, costume, ways)}
}

func (n *session) inWorld() bool {
	return n.play != nil && n.play.view.ready && n.play.view.status.Phase == client.Playing
}

func (n *session) update(s *kit.Screen) exit {
	w, status := n.window, n.lobby.status()
	if n.play != nil && (n.play.client != n.lobby.client || n.explorer != explorerOf(status.Welcome)) {
		n.stopPlaying()
	}
	d := n.lobby.delivery(status)
	if d != nil && d.err == nil {
		if d != n.shown {
			n.adopt(d, status)
		}
		if n.play == nil {
			n.play = newPlay(n.lobby.client, w.config, n.visit, d.edition, n.scene, w.speaker)
			n.explorer = explorerOf(status.Welcome)
		}
	}
	if n.play != nil {
		n.play.view.content, n.play.paused, n.play.hints = n.shown.hash, n.pause.open, w.desk.Hints
		n.play.update(s, w.size)
	}
	if n.inWorld() {
		n.enter(status)
	}
	if n.pause.open && status.Phase != client.Ended {
		return n.pause.show(s, n)
	}
	n.pause.open = n.begun && status.Phase != client.Ended && s.Pressed(input.Pause)
	return n.explain(s, d, status)
}

// adopt switches the window to other content.
func (n *session) adopt(d *delivery, status client.Status) {
	n.shown = d
	n.scene.Become(d.scene)
	n.window.speaker.Use(d.edition, d.edition.Music)
	if n.play != nil {
		n.play.sight.use(d.edition)
	}
	title := d.edition.Title
	if !n.visit.Solo {
		title += " – " + status.Welcome.Name
	}
	n.window.brand(title, d.icon, d.font)
}

// enter does what follows the first sight of the world.
func (n *session) enter(status client.Status) {
	if n.announced == n.lobby.client {
		return
	}
	n.begun, n.announced = true, n.lobby.client
	n.window.foyer.strike()
	if entered := n.visit.Entered; entered != nil {
		n.telling.Go(func() { n.window.notices.fail(entered(status.Welcome.GetName())) })
	}
}

// explain shows whatever keeps the player from the world, or from their last edit.
func (n *session) explain(s *kit.Screen, d *delivery, status client.Status) exit {
	if d != nil && d.err != nil && status.Phase != client.Ended {
		return n.lobby.showUnusable(s, d.err)
	}
	wanted := n.lobby.show(s, status, n.play != nil && n.play.view.ready, n.begun)
	if n.lobby.asksPause {
		n.pause.open = true
	}
	for _, source := range [...]struct {
		heading string
		read    func() error
	}{{"The last good version is still running", n.visit.Fault}, {"The edit is running, but has faults", n.visit.Warning}} {
		if source.read == nil {
			continue
		}
		if fault := source.read(); fault != nil {
			showFault(s, source.heading, fault)
			break
		}
	}
	return wanted
}

func (n *session) draw(dst *ebiten.Image, now time.Duration) {
	if n.play == nil {
		dst.Fill(kit.Night)
		return
	}
	n.play.draw(dst, now)
	if n.pause.open {
		kit.Dim(dst, 0.55)
	}
}

func (n *session) stopPlaying() {
	if n.play != nil {
		n.play.close()
		n.play = nil
	}
}

// end frees what the drawing goroutine must, and returns the rest of the work, which
// may take a while.
func (n *session) end() (finish func() error) {
	n.stopPlaying()
	n.scene.Become(new(scene.Scene))
	return func() error {
		n.lobby.leave()
		if n.telling.Wait(); n.visit.Close == nil {
			return nil
		}
		return n.visit.Close()
	}
}
