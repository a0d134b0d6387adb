package world

import (
	"context"
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/internal/wire"
)

// ownMessages has a value of each of this package's types that goes from node to node
// by itself or in an interface.
func ownMessages() []any {
	return []any{
		heading{}, &broadcast{}, &inquiry{}, &finding{},
		&ownership{}, &invitation{}, &reminder{},
		&letter{}, &returned{}, &handover{}, &verdict{},
		&listing{}, &orders{}, &whereabouts{}, &eviction{}, &told{}, &dismissal{}, &voyage{},
		&watchRequest{}, &farFeed{}, &nearby{},
		&departure{}, &shipments{},
	}
}

// sentinels are the errors that are still themselves on another node. Any other becomes
// its text.
func sentinels() []error {
	return []error{
		errElsewhere, context.Canceled, ErrClosed, ErrReplaced, ErrRegionFailed, ErrCannotSave, ErrNowhere, ErrVisitor, ErrNodeLost,
		ErrGone, ErrBusy, ErrCount, ErrNotContainer, ErrContainerFull, ErrInsideItself, ErrTooDeep, ErrCellFull, ErrNotLoaded, ErrFixed,
	}
}

func (w *World) newCodec() (*wire.Codec, error) { return newCodec(w.rules.Messages, w.record) }

func newCodec(messages []any, record func(id string) (*assets.Record, error)) (*wire.Codec, error) {
	known := sentinels()
	decodeError := func(text []byte) (decoded, _ error) {
		if i := slices.IndexFunc(known, func(err error) bool { return err.Error() == string(text) }); i >= 0 {
			return known[i], nil
		}
		return errors.New(string(text)), nil
	}
	return wire.New(append(ownMessages(), messages...),
		wire.As(func(err error) []byte { return []byte(err.Error()) }, decodeError),
		wire.As(
			func(r *assets.Record) []byte { return []byte(r.ID) },
			func(id []byte) (*assets.Record, error) { return record(string(id)) },
		),
	)
}

// CheckMessages returns an error unless each of the rules' messages is plain data.
func (r Rules) CheckMessages() error {
	_, err := newCodec(r.Messages, nil)
	return err
}
