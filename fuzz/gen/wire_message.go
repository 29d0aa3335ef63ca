package gen

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/diff/layout"
	"github.com/kafkaparity/kafkaparity/reference/franz"
)

// Wire returns a draw of the wire suite: many cases, since each takes microseconds.
func Wire(s *Source) (cases []*diff.Case) {
	for range 12 {
		cases = append(cases, Message(s, pick(s, franz.Kinds()...)), Batches(s))
	}
	partitions := max(int64(s.magnitude(pick(s, 4, 31))), 1)
	return append(cases, WrittenBatch(s), wireCase(layout.Partition, map[string]int64{"partitions": partitions}, s.binary(s.length())))
}

// MutateWire returns variations on a kept input.
func MutateWire(s *Source, kept *diff.Case) []*diff.Case {
	return varyWire(kept, func(b []byte) []byte {
		if kept.Probe.Op == layout.Batches {
			return s.damageBatches(b)
		}
		return s.damageMessage(b)
	})
}

// BlindWire is to the wire suite what [Blind] is to the others.
func BlindWire(s *Source, seed *diff.Case) []*diff.Case { return varyWire(seed, s.scramble) }

func varyWire(c *diff.Case, vary func([]byte) []byte) (cases []*diff.Case) {
	// Writing is asked only of batches that are whole.
	for i := 0; i < 24 && c.Probe.Op != layout.Write; i++ {
		cases = append(cases, wireCase(c.Probe.Op, c.Probe.Params, vary(c.Probe.Bytes)))
	}
	return cases
}

func wireCase(op string, params map[string]int64, b []byte) *diff.Case {
	return &diff.Case{Suite: diff.Wire, Probe: &diff.Probe{Op: op, Params: params, Bytes: b}}
}

// Message returns a message that kmsg wrote, now and then damaged.
func Message(s *Source, kind franz.Kind) *diff.Case {
	s.beginPayload()
	c := WholeMessage(s, kind)
	switch body, choice := c.Probe.Bytes, s.Intn(12); {
	case choice >= 8:
		c.Probe.Bytes = s.damageMessage(body)
	case choice == 6 && !kind.New().IsFlexible():
		c.Probe.Bytes = s.emptyToNull(body, pick(s, "\x00\x00\x00\x00", "\x00\x00"), 0xFF)
	case choice == 6:
		c.Probe.Bytes = s.emptyToNull(body, "\x01", 0)
	case choice == 7 && kind.New().IsFlexible() && body[len(body)-1] == 0:
		// Two empty tags in place of none, in an order that kmsg may never write.
		c.Probe.Bytes = slices.Concat(body[:len(body)-1], []byte{2, byte(s.between(4, 6)), 0, byte(s.between(4, 6)), 0})
	}
	return c
}

// emptyToNull fills one place that looks like an empty field's length, if there is any, as a null one's is.
func (s *Source) emptyToNull(body []byte, empty string, null byte) []byte {
	var places []int
	for at := range body {
		if bytes.HasPrefix(body[at:], []byte(empty)) {
			places = append(places, at)
		}
	}
	if len(places) > 0 {
		copy(body[pick(s, places...):], bytes.Repeat([]byte{null}, len(empty)))
	}
	return body
}

// WholeMessage returns a message as kmsg wrote it.
func WholeMessage(s *Source, kind franz.Kind) *diff.Case {
	s.left = max(s.left, 12)
	m := kind.New()
	s.fillStruct(reflect.ValueOf(m).Elem(), kind.Layout())
	return MessageCase(kind, m.AppendTo(nil))
}

// MessageCase returns the case that reads body as a message of that kind.
func MessageCase(kind franz.Kind, body []byte) *diff.Case {
	return wireCase(kind.Op, map[string]int64{"api": int64(kind.API), "version": int64(kind.Version)}, body)
}

func (s *Source) fillStruct(v reflect.Value, l *layout.Layout) {
	if withDefaults, ok := reflect.TypeAssert[interface{ Default() }](v.Addr()); ok && !v.FieldByName("Version").IsValid() {
		withDefaults.Default()
	}
	for _, f := range l.Fields {
		// A tagged field is written only when it is not at its default.
		if !s.OneIn(6) {
			s.fill(v.Field(f.Index), f)
		}
	}
	if tags := v.FieldByName(layout.TagsField); tags.IsValid() && s.OneIn(6) {
		const firstUnassigned = 4
		for range s.between(1, 3) {
			id := max(uint32(s.magnitude(pick(s, 3, 32))), firstUnassigned)
			tags.Addr().Interface().(*kmsg.Tags).Set(id, s.binary(s.length()))
		}
	}
}

func (s *Source) fill(v reflect.Value, f layout.Field) {
	switch kind := v.Kind(); {
	case f.Nullable && s.OneIn(4):
		v.SetZero()
	case kind == reflect.Struct:
		s.fillStruct(v, f.Of)
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		s.fill(v.Elem(), layout.Field{})
	case kind == reflect.Bool:
		v.SetBool(s.OneIn(2))
	case kind == reflect.String:
		v.SetString(string(s.textOf(min(s.length(), math.MaxInt16), true)))
	case v.CanInt():
		v.SetInt(pick(s, s.integer(v.Type().Bits()), s.integer(v.Type().Bits()), -1))
	case kind == reflect.Array:
		copy(v.Bytes(), s.binary(v.Len()))
	case v.Type().Elem().Kind() == reflect.Uint8:
		v.SetBytes(append([]byte{}, s.binary(s.length())...))
	default:
		n := s.count()
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			s.fill(v.Index(i), layout.Field{Of: f.Of})
		}
	}
}

// damageMessage also knows of fixed-width lengths.
func (s *Source) damageMessage(body []byte) []byte {
	if !s.OneIn(3) {
		return s.damage(body)
	}
	length := binary.BigEndian.AppendUint32(nil, uint32(pick(s, -1, -2, 0, s.integer(32))))[pick(s, 0, 2):]
	at := s.Intn(len(body) + 1)
	return slices.Concat(body[:at], length, body[min(at+len(length), len(body)):])
}
