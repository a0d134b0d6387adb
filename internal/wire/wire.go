// Package wire encodes plain Go values for another process of the same program.
//
// It exists because the messages between regions are private types, which gob and
// JSON would silently strip of their unexported fields. Both ends must have declared
// the same types in the same order, which [Codec.Schema] lets them check, so the
// encoding carries no names and has no versions.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// ErrMalformed means that data is not what a codec of the same schema wrote.
var ErrMalformed = errors.New("malformed message")

// maxDepth is how deeply values may nest. It also ends a cycle of pointers.
const maxDepth = 64

// Codec encodes the types that it was made with. Any goroutine may use it.
type Codec struct {
	declared []reflect.Type
	numbers  map[reflect.Type]int
	coders   map[reflect.Type]*coder
	schema   strings.Builder
}

// Custom is an encoding of its own for one type.
type Custom struct {
	of    reflect.Type
	coder coder
}

// As encodes a T that is not plain data, such as an error or a pointer into a cache,
// as some bytes. Neither function sees T's zero value.
func As[T any](encode func(T) []byte, decode func([]byte) (T, error)) Custom {
	return Custom{reflect.TypeFor[T](), optional(coder{
		func(e *encoder, v reflect.Value) { e.bytes(encode(v.Interface().(T))) },
		func(d *decoder, v reflect.Value) {
			if value, err := decode(d.bytes()); err != nil {
				d.fail(err)
			} else {
				v.Set(reflect.ValueOf(&value).Elem())
			}
		},
	})}
}

// New returns a codec for the types of some values, which are all that an interface may
// hold. It refuses a type that has a function or a channel in it, unless that is in a
// field with the tag `wire:"-"`, which is left out.
func New(values []any, customs ...Custom) (*Codec, error) {
	c := &Codec{numbers: map[reflect.Type]int{}, coders: map[reflect.Type]*coder{}}
	for _, custom := range customs {
		c.coders[custom.of] = &custom.coder
	}
	for _, value := range append(values[:len(values):len(values)], false, 0, 0.0, "") {
		t := reflect.TypeOf(value)
		if c.numbers[t] != 0 {
			continue
		}
		c.declared = append(c.declared, t)
		c.numbers[t] = len(c.declared)
		fmt.Fprintf(&c.schema, "%d=%v;", len(c.declared), t)
		if _, err := c.compile(t); err != nil {
			return nil, fmt.Errorf("%v is not plain data: %w", t, err)
		}
	}
	return c, nil
}

// Schema describes every type that the codec knows. Codecs with equal schemas
// understand each other.
func (c *Codec) Schema() string { return c.schema.String() }

// Append adds the encoding of a declared value to data, or after an error adds nothing.
func (c *Codec) Append(data []byte, value any) ([]byte, error) {
	e := encoder{data: data}
	if c.encodeAny(&e, reflect.ValueOf(value)); e.err != nil {
		return data, e.err
	}
	return e.data, nil
}

// Decode returns the first value in data, which shares no memory with it, and the rest.
func (c *Codec) Decode(data []byte) (value any, rest []byte, err error) {
	d := decoder{data: data}
	if c.decodeAny(&d, reflect.ValueOf(&value).Elem()); d.err != nil {
		return nil, nil, d.err
	}
	return value, d.data, nil
}

func (c *Codec) encodeAny(e *encoder, v reflect.Value) {
	if !v.IsValid() {
		e.uint(0)
		return
	}
	number := c.numbers[v.Type()]
	if number == 0 {
		e.err = fmt.Errorf("the type %v has not been declared as a message", v.Type())
		return
	}
	e.uint(uint64(number))
	e.nested(c.coders[v.Type()], addressable(v))
}

func (c *Codec) decodeAny(d *decoder, into reflect.Value) {
	switch number := d.uint(); {
	case number == 0:
	case number > uint64(len(c.declared)) || !c.declared[number-1].AssignableTo(into.Type()):
		d.fail(ErrMalformed)
	default:
		v := reflect.New(c.declared[number-1]).Elem()
		d.nested(c.coders[v.Type()], v)
		into.Set(v)
	}
}

type encoder struct {
	data  []byte
	depth int
	err   error
}

func (e *encoder) uint(n uint64) { e.data = binary.AppendUvarint(e.data, n) }

func (e *encoder) bytes(b []byte) {
	e.uint(uint64(len(b)))
	e.data = append(e.data, b...)
}

func (e *encoder) nested(c *coder, v reflect.Value) {
	if e.depth++; e.depth > maxDepth {
		e.err = fmt.Errorf("a %v is nested more than %d deep", v.Type(), maxDepth)
	} else if e.err == nil {
		c.encode(e, v)
	}
	e.depth--
}

// decoder reads only zeros once it has failed.
type decoder struct {
	data  []byte
	depth int
	err   error
}

func (d *decoder) fail(err error) {
	if d.data = nil; d.err == nil {
		d.err = err
	}
}

func (d *decoder) uint() uint64 {
	n, size := binary.Uvarint(d.data)
	if size <= 0 {
		d.fail(ErrMalformed)
		return 0
	}
	d.data = d.data[size:]
	return n
}

// length reads a count of things that each take at least a byte.
func (d *decoder) length() int {
	n := d.uint()
	if n > uint64(len(d.data)) {
		d.fail(ErrMalformed)
		return 0
	}
	return int(n)
}

func (d *decoder) bytes() []byte {
	n := d.length()
	b := d.data[:n]
	d.data = d.data[n:]
	return b
}

func (d *decoder) nested(c *coder, v reflect.Value) {
	if d.depth++; d.depth > maxDepth {
		d.fail(ErrMalformed)
	} else if d.err == nil {
		c.decode(d, v)
	}
	d.depth--
}
