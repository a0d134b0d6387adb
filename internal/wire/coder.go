package wire

import (
	"bytes"
	"fmt"
	"math"
	"math/bits"
	"reflect"

	"google.golang.org/protobuf/encoding/protowire"
)

// coder encodes one type. Every value that it is given is addressable.
type coder struct {
	encode func(*encoder, reflect.Value)
	decode func(*decoder, reflect.Value)
}

// generated is a protobuf message, which has an encoding already.
type generated interface {
	MarshalVT() ([]byte, error)
	UnmarshalVT([]byte) error
}

func (c *Codec) compile(t reflect.Type) (*coder, error) {
	if known := c.coders[t]; known != nil {
		return known, nil
	}
	// A type that contains itself finds this, to be filled in by the time it is used.
	made := new(coder)
	c.coders[t] = made
	fmt.Fprintf(&c.schema, "%v:%v;", t, t.Kind())
	var err error
	switch kind, zero := t.Kind(), reflect.Zero(t); {
	case kind == reflect.Pointer && t.Implements(reflect.TypeFor[generated]()):
		*made = optional(protobufCoder())
	case zero.CanInt() || zero.CanUint() || zero.CanFloat() || kind == reflect.Bool || kind == reflect.String:
		*made = scalarCoder(zero)
	case kind == reflect.Interface:
		*made = coder{func(e *encoder, v reflect.Value) { c.encodeAny(e, v.Elem()) }, c.decodeAny}
	case kind == reflect.Struct:
		*made, err = c.structCoder(t)
	case kind == reflect.Pointer:
		*made, err = c.pointerCoder(t)
	case kind == reflect.Slice || kind == reflect.Array:
		*made, err = c.listCoder(t)
	case kind == reflect.Map:
		*made, err = c.mapCoder(t)
	default:
		err = fmt.Errorf("it holds a %v", t)
	}
	return made, err
}

func scalarCoder(zero reflect.Value) coder {
	switch {
	case zero.CanInt():
		return coder{
			func(e *encoder, v reflect.Value) { e.uint(protowire.EncodeZigZag(v.Int())) },
			func(d *decoder, v reflect.Value) { v.SetInt(protowire.DecodeZigZag(d.uint())) },
		}
	case zero.CanUint():
		return coder{
			func(e *encoder, v reflect.Value) { e.uint(v.Uint()) },
			func(d *decoder, v reflect.Value) { v.SetUint(d.uint()) },
		}
	case zero.CanFloat():
		// Reversed, a round number is a short one.
		return coder{
			func(e *encoder, v reflect.Value) { e.uint(bits.ReverseBytes64(math.Float64bits(v.Float()))) },
			func(d *decoder, v reflect.Value) { v.SetFloat(math.Float64frombits(bits.ReverseBytes64(d.uint()))) },
		}
	case zero.Kind() == reflect.Bool:
		return coder{
			func(e *encoder, v reflect.Value) { e.uint(protowire.EncodeBool(v.Bool())) },
			func(d *decoder, v reflect.Value) { v.SetBool(d.uint() != 0) },
		}
	}
	return coder{
		func(e *encoder, v reflect.Value) { e.data = protowire.AppendString(e.data, v.String()) },
		func(d *decoder, v reflect.Value) { v.SetString(string(d.bytes())) },
	}
}

// optional puts a flag first, so that c never meets a zero value.
func optional(c coder) coder {
	return coder{
		func(e *encoder, v reflect.Value) {
			if e.uint(protowire.EncodeBool(!v.IsZero())); !v.IsZero() {
				e.nested(&c, v)
			}
		},
		func(d *decoder, v reflect.Value) {
			if d.uint() != 0 {
				d.nested(&c, v)
			}
		},
	}
}

func protobufCoder() coder {
	return coder{
		func(e *encoder, v reflect.Value) {
			data, _ := v.Interface().(generated).MarshalVT() // Generated encoders return no errors of their own.
			e.bytes(data)
		},
		func(d *decoder, v reflect.Value) {
			v.Set(reflect.New(v.Type().Elem()))
			if v.Interface().(generated).UnmarshalVT(d.bytes()) != nil {
				d.fail(ErrMalformed)
			}
		},
	}
}

func (c *Codec) pointerCoder(t reflect.Type) (coder, error) {
	target, err := c.compile(t.Elem())
	return optional(coder{
		func(e *encoder, v reflect.Value) { target.encode(e, v.Elem()) },
		func(d *decoder, v reflect.Value) {
			v.Set(reflect.New(t.Elem()))
			target.decode(d, v.Elem())
		},
	}), err
}

func (c *Codec) structCoder(t reflect.Type) (coder, error) {
	type field struct {
		index int
		*coder
	}
	var fields []field
	for i := range t.NumField() {
		f := t.Field(i)
		if f.Tag.Get("wire") == "-" {
			continue
		}
		fmt.Fprintf(&c.schema, "%s %v,", f.Name, f.Type)
		inner, err := c.compile(f.Type)
		if err != nil {
			return coder{}, fmt.Errorf("field %s: %w", f.Name, err)
		}
		fields = append(fields, field{i, inner})
	}
	return coder{
		func(e *encoder, v reflect.Value) {
			if len(fields) == 0 {
				e.uint(0) // Every value takes a byte, which bounds what a length can claim.
			}
			for _, f := range fields {
				f.encode(e, opened(v.Field(f.index)))
			}
		},
		func(d *decoder, v reflect.Value) {
			if len(fields) == 0 {
				d.uint()
			}
			for _, f := range fields {
				f.decode(d, opened(v.Field(f.index)))
			}
		},
	}, nil
}

// opened returns a field in a form that can be read and set even if it is unexported.
func opened(field reflect.Value) reflect.Value {
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// listCoder reads an empty slice back as nil.
func (c *Codec) listCoder(t reflect.Type) (coder, error) {
	if t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]() {
		return coder{
			func(e *encoder, v reflect.Value) { e.bytes(v.Bytes()) },
			func(d *decoder, v reflect.Value) {
				if b := d.bytes(); len(b) > 0 {
					v.SetBytes(bytes.Clone(b))
				}
			},
		}, nil
	}
	item, err := c.compile(t.Elem())
	return coder{
		func(e *encoder, v reflect.Value) {
			e.uint(uint64(v.Len()))
			for i := range v.Len() {
				e.nested(item, v.Index(i))
			}
		},
		func(d *decoder, v reflect.Value) {
			n := d.length()
			if t.Kind() == reflect.Slice && n > 0 {
				v.Set(reflect.MakeSlice(t, n, n))
			} else if n != v.Len() {
				d.fail(ErrMalformed)
			}
			for i := range v.Len() {
				d.nested(item, v.Index(i))
			}
		},
	}, err
}

// mapCoder tells a nil map from an empty one, which its receiver may write to.
func (c *Codec) mapCoder(t reflect.Type) (coder, error) {
	key, err := c.compile(t.Key())
	if err != nil || t.Key().Kind() == reflect.Interface {
		return coder{}, fmt.Errorf("it holds a %v, whose keys cannot be encoded", t)
	}
	item, err := c.compile(t.Elem())
	return optional(coder{
		func(e *encoder, v reflect.Value) {
			e.uint(uint64(v.Len()))
			for k, value := range v.Seq2() {
				key.encode(e, addressable(k))
				item.encode(e, addressable(value))
			}
		},
		func(d *decoder, v reflect.Value) {
			v.Set(reflect.MakeMap(t))
			for n := d.length(); n > 0 && d.err == nil; n-- {
				k, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
				key.decode(d, k)
				item.decode(d, value)
				v.SetMapIndex(k, value)
			}
		},
	}), err
}
