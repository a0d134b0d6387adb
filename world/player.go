package world

import (
	"context"
	"errors"
	"fmt"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/streaming"
)

// Player is whoever controls an avatar. The world's goroutine calls its methods,
// which must not wait or call the world.
type Player interface {
	// Entered comes first, when the avatar is in the world.
	Entered()
	// Feed passes on an encoded feed of a cell in reach. It must not keep the slice.
	Feed([]byte)
	// Tell passes on what a system sent to this player alone.
	Tell(note any)
	// Dropped comes last, if the world ends the login or refuses it.
	Dropped(error)
}

// ErrReplaced is why a player is dropped when their character logs in again.
var ErrReplaced = errors.New("this character has logged in somewhere else")

// presence is a character that is in the world, or on its way in or out.
type presence struct {
	avatar ref.Num
	name   string
	// player is nil once it has left.
	player Player
	login  uint64
	// present says that the avatar is in region.
	present bool
	region  grid.Region
	claim   streaming.Claim
	// teleporting says that the ground is loading for a teleport.
	teleporting bool
	// watching are the cells whose feeds it gets.
	watching []*Cell
	sojourn
}

// Enter logs a character in, once the ground around it has loaded. If it is in
// the world already, player takes over from whoever had it.
func (w *World) Enter(character ref.Num, player Player) {
	if w.cluster != nil {
		w.cluster.apply(character, player)
		return
	}
	p := w.players[character]
	known := p != nil
	if !known {
		if err := w.admitting(); err != nil {
			player.Dropped(err)
			return
		}
		p = &presence{avatar: character}
		w.players[character] = p
	} else if p.player != nil {
		p.player.Dropped(ErrReplaced)
	}
	w.logins++
	p.player, p.login = player, w.logins
	delete(w.leaving, p)
	switch {
	case p.present:
		w.unwatchAll(p)
		w.Send(ToAvatar(character), &login{character, p.login})
		player.Entered()
	case !known:
		w.fetch(p)
	}
}

// admitting returns why logins are refused now, or nil.
func (w *World) admitting() error {
	if w.cluster != nil && w.cluster.draining {
		return ErrClosed
	}
	if w.saves.failing != nil {
		return ErrCannotSave
	}
	return w.strain(streaming.NoArrivals)
}

// fetch reads a character from the save, once its last logout is committed.
func (w *World) fetch(p *presence) {
	written := w.store.Submitted()
	w.background.run(func(ctx context.Context) func() {
		err := w.store.Wait(ctx, written)
		var rows []store.Row
		var parcels []parcel
		if err == nil {
			rows, err = w.store.Tree(ctx, p.avatar)
		}
		if err == nil && (len(rows) == 0 || rows[0].Record != assets.PlayerRecord) {
			err = fmt.Errorf("the save has no character %v", p.avatar)
		}
		if err == nil {
			parcels, err = w.appendRows(nil, rows)
		}
		return func() {
			if err != nil {
				w.log.Error("cannot read a character", "ref", p.avatar, "error", err)
				w.drop(p, errors.New("the server could not read this character"))
				return
			}
			w.bringIn(p, parcels, rows[0].Spot)
		}
	})
}

func (w *World) bringIn(p *presence, parcels []parcel, to grid.Spot) {
	w.travel(to, func(landing grid.Spot, release func(), err error) {
		defer release()
		switch start := w.generator.Start(); {
		case w.players[p.avatar] != p:
		case errors.Is(err, ErrNowhere) && to != start:
			w.log.Info("a character's place has gone, so it goes to the start", "name", parcels[0].Name, "space", to.Space, "position", to.Pos)
			w.bringIn(p, parcels, start)
		case err != nil:
			w.drop(p, err)
		default:
			space, _ := w.generator.Space(landing.Space)
			w.want(p, streaming.Around(landing.Cell(), int32(w.settings.Radius), space.Bounds))
			if p.name = parcels[0].Name; w.cluster != nil {
				w.cluster.sendIn(p, parcels, landing)
				return
			}
			w.land(p, parcels, landing)
			p.player.Entered()
		}
	})
}

// land puts an avatar that is logging in on loaded ground.
func (w *World) land(p *presence, parcels []parcel, landing grid.Spot) {
	cell := w.Cell(landing.Cell())
	r := cell.region
	parcels[0].Pos = landing.Pos
	r.unpack(parcels, cell)
	p.present, p.region = true, r.id
	r.drift(r.registry.get(p.avatar))
	r.note(r.registry.get(p.avatar), LoggedIn)
	(&login{p.avatar, p.login}).Deliver(r)
}

// login starts an avatar afresh for a new player.
type login struct {
	avatar ref.Num
	number uint64
}

// Deliver implements [Message].
func (m *login) Deliver(r *Region) {
	if inst := r.registry.get(m.avatar); inst != nil {
		*inst.avatar() = components.AvatarData{SavedAvatar: inst.avatar().SavedAvatar, Login: m.number, Arrival: 1}
		return
	}
	// It was being sent back to a region that failed. The save still has it.
	r.request(func(w *World) {
		if p := w.players[m.avatar]; p != nil {
			w.drop(p, ErrRegionFailed)
		}
	})
}

// Leave logs a character out, unless player no longer has it.
func (w *World) Leave(character ref.Num, player Player) {
	if w.cluster != nil {
		w.cluster.withdraw(character, player)
	}
	p := w.players[character]
	if p == nil || p.player != player {
		return
	}
	p.player = nil
	w.unwatchAll(p)
	if p.present {
		w.leaving[p] = struct{}{}
	} else {
		w.forgetPlayer(p)
	}
}

func (w *World) drop(p *presence, why error) {
	if player := p.player; player != nil {
		w.Leave(p.avatar, player)
		player.Dropped(why)
	}
}

func (w *World) forgetPlayer(p *presence) {
	if w.players[p.avatar] != p {
		return
	}
	w.streamer.Set(&p.claim, streaming.Interest{})
	delete(w.leaving, p)
	delete(w.players, p.avatar)
	if w.cluster != nil {
		w.cluster.forgot(p)
	}
}

// logout is sent to a leaving avatar in every tick, until nothing holds it back.
type logout presence

// Deliver implements [Message].
func (m *logout) Deliver(r *Region) {
	inst := r.registry.get(m.avatar)
	if inst != nil && !r.Busy(inst) {
		for _, f := range r.onLogout {
			f(inst)
		}
	}
	// What ran just now may have started a move. It then runs again later.
	if inst != nil && !r.Busy(inst) {
		r.Touch(inst)
		r.saveDriftedIn(inst)
		for held := range inst.Tree() {
			r.write(held)
		}
		r.release(inst)
	} else if inst != nil || r.sending(m.avatar) {
		return
	}
	r.request(func(w *World) { w.forgetPlayer((*presence)(m)) })
}

// sending reports whether an avatar has left the region in this very tick.
func (r *Region) sending(avatar ref.Num) bool {
	for _, e := range r.outbox {
		if t, ok := e.message.(*transfer); ok && t.avatar() == avatar {
			return true
		}
	}
	return false
}

func (i *Instance) avatar() *components.AvatarData { return i.Get(components.Avatar) }

// Caller names one login of a player, so that an answer never reaches the next.
type Caller struct {
	Avatar ref.Num
	Login  uint64
}

// Caller returns who controls an avatar.
func (i *Instance) Caller() Caller { return Caller{i.ref, i.avatar().Login} }

// Tell sends a note to a player at the end of this tick.
func (r *Region) Tell(to Caller, note any) { r.request(func(w *World) { w.tell(to, note) }) }

// Confirm sends a note to a player once everything up to this tick is committed.
func (r *Region) Confirm(to Caller, note any) {
	r.request(func(w *World) {
		w.saves.afterCommit = append(w.saves.afterCommit, func() { w.tell(to, note) })
	})
}

func (w *World) tell(to Caller, note any) {
	if c := w.cluster; c != nil && homeOf(to.Login) != c.self {
		c.send(homeOf(to.Login), &told{to, note})
	} else if p := w.players[to.Avatar]; p != nil && p.login == to.Login && p.player != nil {
		p.player.Tell(note)
	}
}

// Want sets the cells that are loaded for an avatar, and whose feeds its player
// gets.
func (r *Region) Want(avatar *Instance, interest streaming.Interest) {
	num := avatar.ref
	r.request(func(w *World) {
		if p := w.players[num]; p != nil {
			w.want(p, interest)
		}
	})
}

func (w *World) want(p *presence, interest streaming.Interest) {
	if p.interest = interest; w.cluster.isGuest(p) {
		w.cluster.unreported[p] = struct{}{}
		return
	}
	w.streamer.Set(&p.claim, interest)
	w.behind[p] = struct{}{}
}
