package operator

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/world/store"
)

func sameWorld(a, b store.Meta) bool {
	return a.Seed == b.Seed && a.Flat == b.Flat && a.Generator == b.Generator
}

// passOn gives the copy of a backup what a restore must not undo. It reports false
// if the present save has nothing to give: it cannot be read, or is another world.
func (d *Desk) passOn(ctx context.Context, copyDir string) (passed bool, err error) {
	present, err := store.OpenReader(d.Data())
	if err != nil {
		return false, nil // A missing or damaged save is what backups are for.
	}
	defer present.Close()
	staged, err := store.OpenExisting(copyDir)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, staged.Close()) }()
	if !sameWorld(staged.Meta(), present.Meta()) {
		return false, nil
	}
	rights, unread := presentRights(ctx, present, staged.Reader)
	if unread != nil {
		rights = store.Batch{}
	}
	// A RefNum stands for one thing for ever: in logs, in other backups, and in presentRights.
	rights.Reserve = present.Meta().Reserve
	return unread == nil, staged.Wait(ctx, staged.Submit(rights))
}

// presentRights returns what gives a backup the present rulings, operators and
// tokens. Undoing a vandal's work must not let the vandal back in.
func presentRights(ctx context.Context, present, backup *store.Reader) (b store.Batch, err error) {
	var errs [4]error
	var was, now []store.Character
	b.Repealed, errs[0] = backup.Rulings(ctx)
	b.Rulings, errs[1] = present.Rulings(ctx)
	was, errs[2] = backup.Characters(ctx)
	now, errs[3] = present.Characters(ctx)
	old := make(map[string]store.Character, len(was))
	for _, c := range was {
		old[c.Key] = c
	}
	for _, c := range now {
		o := old[c.Key]
		if o.Ref == c.Ref && (o.Operator != c.Operator || !slices.EqualFunc(o.TokenHashes, c.TokenHashes, bytes.Equal)) {
			b.Characters = append(b.Characters, c)
		}
	}
	return b, errors.Join(errs[:]...)
}
