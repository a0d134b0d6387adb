package world

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// ErrCannotSave is why changes and logins are refused while writes fail.
var ErrCannotSave = errors.New("the world cannot be saved just now, so nothing can be changed until it can")

// Touch saves an instance with the rest of this tick's changes.
func (r *Region) Touch(inst *Instance) {
	r.vacate(inst)
	r.review(inst)
	r.save(inst)
}

func (r *Region) save(inst *Instance) {
	root := inst.Root()
	if inst.temporary || root.temporary || root.visitor {
		return
	}
	root.cell.changedAt, r.pending = r.Now(), true
	// A saved instance's holders and contents are all saved, so that loading
	// never has to piece a tree together from the content and the save.
	top := inst
	if !root.stored {
		top = root
	}
	for held := range top.Tree() {
		if !held.stored && !held.temporary {
			r.dirty[held] = struct{}{}
		}
	}
	r.dirty[inst] = struct{}{}
}

// vacate notes that an instance's place has changed or is about to.
func (r *Region) vacate(inst *Instance) {
	root := inst.Root()
	root.cell.changedAt, r.pending = r.Now(), true
	if inst != root {
		r.revise(root)
	}
}

func (r *Region) revise(root *Instance) { root.edit().revision = r.world.revision.Add(1) }

// Reweigh charges the budget for a change to a component that need not be saved.
func (r *Region) Reweigh(inst *Instance) { r.review(inst) }

// needsTombstone reports whether the save or the content would bring an instance back.
func needsTombstone(num ref.Num, stored bool) bool { return stored || num.Kind() != ref.Made }

// bury records that an instance is gone for good.
func (r *Region) bury(num ref.Num, stored bool) {
	if needsTombstone(num, stored) {
		r.rows = append(r.rows, store.Row{Ref: num})
	}
	r.memory.noteDeleted(num)
}

// write queues an instance's row now, if it has changed.
func (r *Region) write(inst *Instance) {
	if _, dirty := r.dirty[inst]; !dirty {
		return
	}
	r.rows = append(r.rows, r.rowOf(inst))
	inst.stored, inst.drifted, inst.moved = true, false, false
	inst.Root().cell.changedAt = r.Now()
	delete(r.dirty, inst)
}

func (r *Region) flush() {
	if len(r.dirty) == 0 {
		return // Even an empty map takes time to range over.
	}
	for inst := range r.dirty {
		if !r.locked(func(l *lock) bool { return l.paying && l.pinned == inst }) {
			r.write(inst)
		}
	}
}

// Changeable returns why instances cannot be created or changed now, or nil.
func (r *Region) Changeable() error {
	if r.world.saves.failing != nil {
		return ErrCannotSave
	}
	return r.world.strain(streaming.NoChanges)
}

// ErrBudget is wrapped by every refusal for want of memory.
var ErrBudget = errors.New("over budget")

type budgetError streaming.Pressure

func (e budgetError) Error() string { return streaming.Pressure(e).String() }
func (budgetError) Unwrap() error   { return ErrBudget }

// strain returns an error if the pressure on the budget has reached a level.
func (w *World) strain(level streaming.Pressure) error {
	if w.streamer.Pressure() >= level {
		return budgetError(level)
	}
	return nil
}

// Trouble returns what players should be told is holding them back, or nil.
func (w *World) Trouble() error {
	if w.saves.failing != nil {
		return ErrCannotSave
	}
	return w.strain(max(w.streamer.Pressure(), streaming.NoArrivals))
}

// saves turns each tick's rows, from all regions, into one batch.
type saves struct {
	rows  []store.Row
	blobs map[blob.Hash][]byte
	// ledger is what a node of a cluster has to say about ownership.
	ledger store.Ledger
	// collectAt is the tick from which a batch also collects unused blobs.
	collectAt tick.Tick
	// afterSubmit runs once this tick's batch is queued, and afterCommit once it
	// and all before it are committed.
	afterSubmit, afterCommit []func()
	uncommitted              []submission
	// settled is the last tick that is known to be committed.
	settled tick.Tick
	failing error
	round   round
	// loadsWait raises loadsAfter, the batch that every load must wait for, to
	// this tick's.
	loadsWait  bool
	loadsAfter atomic.Uint64
}

type submission struct {
	tick tick.Tick
	seq  store.Seq
	then []func()
}

func (w *World) submit() {
	s := &w.saves
	reserve, reserving := w.counter.extend()
	if reserving {
		s.afterCommit = append(s.afterCommit, func() { w.counter.limit.Store(uint64(reserve)) })
	}
	if len(s.rows) > 0 || len(s.blobs) > 0 || reserving || !s.ledger.Empty() {
		batch := store.Batch{Tick: w.Now(), Rows: s.rows, Blobs: s.blobs, Ledger: s.ledger}
		if s.ledger = (store.Ledger{}); reserving {
			batch.Reserve = reserve
		}
		if w.Now() >= max(s.collectAt, blobGrace) {
			batch.CollectBefore, s.collectAt = w.Now()-blobGrace, w.Now()+blobGrace
		}
		w.store.Submit(batch)
	}
	if len(s.rows) > 0 || len(s.afterCommit) > 0 {
		s.uncommitted = append(s.uncommitted, submission{w.Now(), w.store.Submitted(), s.afterCommit})
	}
	if s.loadsWait {
		s.loadsAfter.Store(uint64(w.store.Submitted()))
	}
	for _, then := range s.afterSubmit {
		then()
	}
	s.rows, s.blobs, s.afterSubmit, s.afterCommit, s.loadsWait = nil, nil, nil, nil, false
}

func (w *World) noteCommits() {
	s := &w.saves
	if s.failing = w.store.Failing(); s.failing == nil && w.cluster != nil {
		s.failing = w.cluster.peers.Trouble()
	}
	for len(s.uncommitted) > 0 && s.uncommitted[0].seq <= w.store.Committed() {
		for _, then := range s.uncommitted[0].then {
			then()
		}
		s.uncommitted[0] = submission{}
		s.uncommitted = s.uncommitted[1:]
	}
	s.settled = w.Now() - 1
	if len(s.uncommitted) > 0 {
		s.settled = s.uncommitted[0].tick - 1
	}
}

// cannotSave adds the store's reason, for the log.
func cannotSave(err error) error { return fmt.Errorf("%w (%w)", ErrCannotSave, err) }
