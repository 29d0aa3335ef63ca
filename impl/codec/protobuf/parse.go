package protobuf

import (
	"cmp"
	"fmt"
	"math"
	"sync"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/slab"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

type settings struct {
	quirks   quirk.Set
	budget   limit.Budget
	defaults bool
}

// A decoder works in two linear passes, because a message's fields may come in
// any order and in parts: parse lists what is on the wire, and render groups it.
type decoder struct {
	reader
	settings
	// tape has an entry for each value on the wire; a message's own follow it.
	tape []entry
	// chosen is a stack of indexes into tape: the fields of the messages being rendered.
	chosen []int32
	// runs counts the runs of one field on the wire, each of which makes at most one member.
	runs int
	room slab.Slab[value.Member]
	// insideAny is the failure in opening an Any, which any failure outside it outranks.
	insideAny error
}

type entry struct {
	field *field
	bits  uint64 // a scalar, or for a string or bytes its start<<32 | end
	next  int32  // the index after this entry and everything inside it
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

func newDecoder(buf []byte, pos int, s settings) *decoder {
	d := decoders.Get().(*decoder)
	d.settings, d.tape, d.chosen, d.runs = s, d.tape[:0], d.chosen[:0], 0
	d.reader = newReader(buf, pos, s.quirks.Has(quirk.ProtobufLenientWire))
	return d
}

func (d *decoder) release() {
	d.buf, d.room, d.insideAny = nil, slab.Slab[value.Member]{}, nil
	decoders.Put(d)
}

func decode(m *message, buf []byte, pos int, s settings) (value.Value, error) {
	d := newDecoder(buf, pos, s)
	defer d.release()
	// Before the buffer, protobufjs finds one unknown field after another.
	const unknownField = 11 // bytes
	if pos < 0 {
		d.fail(d.budget.Spend(-pos / unknownField))
		d.pos %= unknownField
	}
	whole := d.parseWhole(m)
	d.room = slab.Expecting[value.Member](d.runs)
	v := d.render(m, whole)
	return v, cmp.Or(d.err, d.insideAny)
}

// parseWhole parses the rest of the buffer, and returns it as a message in one part.
func (d *decoder) parseWhole(m *message) []int32 {
	root := len(d.tape)
	d.tape = append(d.tape, entry{})
	d.parse(m, int64(len(d.buf)), noEndTag)
	d.tape[root].next = int32(len(d.tape))
	d.chosen = append(d.chosen, int32(root))
	return d.chosen[len(d.chosen)-1:]
}

const noEndTag = math.MaxUint64

// parse lists a message's fields, up to end or to a group's end tag.
func (d *decoder) parse(m *message, end int64, endTag uint64) {
	d.fail(d.budget.Enter())
	first, closed := len(d.tape), false
	// protobuf-first-group: the stub that generates a type's decoder does not pass the end tag on.
	if d.firstUse(m) {
		endTag = noEndTag
	}
	for previous := uint64(0); d.err == nil && int64(d.pos) < end; {
		tag := d.tag(maxFieldNumber)
		if tag != previous {
			d.runs, previous = d.runs+1, tag
		}
		if closed = tag == endTag; closed {
			break
		}
		f, wire := m.field(tag>>3), tag&7
		switch {
		case f == nil:
			d.skipField(tag)
		case f.repeated && wire == wireBytes && f.wire != wireBytes && f.wire != wireStartGroup:
			d.parsePacked(f)
		case wire == f.wire || d.lenient: // protobuf-lenient-wire: the wire type is not looked at
			d.parseValue(f, tag)
		default:
			d.skipField(tag)
		}
	}
	if endTag != noEndTag && !closed && !d.lenient {
		d.outOfRange(1)
	}
	// protobuf-no-merge: each part must have the required fields by itself.
	if len(m.required) > 0 && d.quirks.Has(quirk.ProtobufNoMerge) {
		base := len(d.chosen)
		d.choose(int32(first), int32(len(d.tape)))
		d.checkRequired(m, d.sorted(base))
		d.chosen = d.chosen[:base]
	}
	d.budget.Leave()
}

// firstUse notes a use of m under protobuf-first-group, and reports whether there was none before.
func (d *decoder) firstUse(m *message) bool {
	return d.err == nil && d.quirks.Has(quirk.ProtobufFirstGroup) && !m.used.Load() && !m.used.Swap(true)
}

// The largest field number, and the largest that protobuf-go passes over in an unknown group.
const (
	maxFieldNumber   = 1<<29 - 1
	maxSkippedNumber = math.MaxInt32
)

func (d *decoder) tag(maxNumber uint64) uint64 {
	start, tag := d.pos, d.word()
	if number := tag >> 3; (number == 0 || number > maxNumber) && !d.lenient && d.err == nil {
		d.fail(fmt.Errorf("invalid field number at byte %d", start))
	}
	return tag
}

// enter reads a length, and confines a strict reader to it.
func (d *decoder) enter() (end int64, outer int) {
	length := d.length()
	if outer = d.end; d.lenient {
		return int64(d.pos) + length, outer
	}
	if length > int64(d.end-d.pos) {
		d.outOfRange(length)
	} else {
		d.end = d.pos + int(length)
	}
	return int64(d.end), outer
}

func (d *decoder) parsePacked(f *field) {
	end, outer := d.enter()
	for d.err == nil && int64(d.pos) < end {
		d.parseValue(f, 0)
	}
	d.end = outer
}

func (d *decoder) parseValue(f *field, tag uint64) {
	if d.fail(d.budget.Spend(1)); d.err != nil {
		return
	}
	at := len(d.tape)
	d.tape = append(d.tape, entry{field: f})
	switch f.kind {
	case protoreflect.MessageKind:
		end, outer := d.enter()
		d.parse(f.message, end, noEndTag)
		d.end = outer
	case protoreflect.GroupKind:
		endTag := tag&^7 | wireEndGroup
		// protobuf-lenient-wire: the end tag is kept signed, so a large one never matches.
		if d.lenient && endTag > math.MaxInt32 {
			endTag = noEndTag
		}
		d.parse(f.message, int64(d.end), endTag)
	default:
		d.tape[at].bits = d.scalarBits(f.kind)
	}
	d.tape[at].next = int32(len(d.tape))
}

func (d *decoder) scalarBits(kind protoreflect.Kind) uint64 {
	switch kind {
	case protoreflect.Int64Kind, protoreflect.Uint64Kind, protoreflect.Sint64Kind:
		return d.uint64()
	case protoreflect.Fixed32Kind, protoreflect.Sfixed32Kind, protoreflect.FloatKind:
		return d.fixed32()
	case protoreflect.Fixed64Kind, protoreflect.Sfixed64Kind:
		return d.fixed64(8)
	case protoreflect.DoubleKind:
		return d.fixed64(4)
	case protoreflect.StringKind, protoreflect.BytesKind:
		length := d.length()
		// protobuf-lenient-wire: a string that runs past the end is cut short.
		if d.lenient && kind == protoreflect.StringKind {
			length = min(length, int64(d.end-d.pos))
		}
		start := d.pos
		d.skip(length)
		return uint64(start)<<32 | uint64(d.pos)
	default:
		return d.word()
	}
}

func (d *decoder) skipField(tag uint64) {
	switch wire := tag & 7; wire {
	case wireVarint:
		d.skipVarint()
	case wireFixed64:
		d.skip(8)
	case wireBytes:
		d.skip(d.length())
	case wireFixed32:
		d.skip(4)
	case wireStartGroup:
		d.fail(d.budget.Enter())
		for d.err == nil {
			// protobuf-lenient-wire: any group's end tag will do.
			inner := d.tag(maxSkippedNumber)
			if inner&7 == wireEndGroup && (d.lenient || inner>>3 == tag>>3) {
				break
			}
			d.skipField(inner)
		}
		d.budget.Leave()
	default:
		d.fail(&js.Error{Class: "Error", Text: fmt.Sprintf("invalid wire type %d at offset %d", wire, d.pos)})
	}
}
