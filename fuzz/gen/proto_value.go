package gen

import (
	"encoding/binary"
	"math"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// A protoWriter encodes messages of one file.
type protoWriter struct {
	*Source
	file protoreflect.FileDescriptor
}

// protoPayload returns a message, in any legal encoding or with flaws.
func (s *Source) protoPayload(message protoreflect.MessageDescriptor) []byte {
	payload := protoWriter{s, message.ParentFile()}.message(nil, message)
	if s.flawOdds > 0 && s.OneIn(2) {
		return s.damage(payload)
	}
	return payload
}

func (w protoWriter) message(dst []byte, message protoreflect.MessageDescriptor) []byte {
	if message.FullName() == "google.protobuf.Any" && !w.OneIn(8) {
		return w.any(dst)
	}
	var chosen []protoreflect.FieldDescriptor
	fields, omitOdds := message.Fields(), 25
	if w.telling {
		omitOdds = 5
	}
	for i := range fields.Len() {
		fd := fields.Get(i)
		essential := fd.Cardinality() == protoreflect.Required || message.IsMapEntry()
		if essential && w.left > -20 && !w.OneIn(omitOdds) || !essential && w.left > 0 && w.Intn(fields.Len()+2) < 4 {
			chosen, w.left = append(chosen, fd), w.left-1
		}
	}
	if extensions := w.file.Extensions(); extensions.Len() > 0 && w.left > 0 && extensions.Get(0).ContainingMessage() == message && w.OneIn(2) {
		chosen, w.left = append(chosen, extensions.Get(0)), w.left-1
	}
	// A field may come again, and in any order.
	for len(chosen) > 0 && w.left > -2 && w.OneIn(5) {
		chosen, w.left = append(chosen, pick(w.Source, chosen...)), w.left-1
	}
	if w.OneIn(5) {
		shuffle(w.Source, chosen)
	}
	for _, fd := range chosen {
		if w.OneIn(20) {
			dst = w.unknown(dst, w.freeNumber(message))
		}
		dst = w.field(dst, fd)
	}
	if w.OneIn(15) {
		dst = w.unknown(dst, w.freeNumber(message))
	}
	return dst
}

func (w protoWriter) any(dst []byte) []byte {
	w.left--
	held := w.file.Messages().Get(w.Intn(w.file.Messages().Len()))
	name := string(held.FullName())
	if w.OneIn(2) {
		name = pick(w.Source, "", "", ".", ".", "..") + pick(w.Source, name, string(held.Name()), string(held.Name()), "q.M", "p", "p.q", "E", "p.q.E", name+".f1", "f1", "Nope", "S", "Call", "", "value", "Any", "google.protobuf.Any", "toString", "google")
	}
	dst = protowire.AppendString(append(dst, 0x0A), pick(w.Source, "type.googleapis.com/", "a/b/", "/", "")+name)
	if w.OneIn(8) {
		return dst
	}
	return protowire.AppendBytes(append(dst, 0x12), w.message(nil, held))
}

func (w protoWriter) freeNumber(message protoreflect.MessageDescriptor) uint64 {
	n := max(w.magnitude(29), 1)
	for message.Fields().ByNumber(protoreflect.FieldNumber(n)) != nil {
		n = n%(1<<29-1) + 1
	}
	return n
}

func (w protoWriter) varint(dst []byte, n uint64, most int) []byte {
	if w.flaw() && w.OneIn(4) {
		return w.appendBrokenVarint(dst)
	}
	return w.appendVarint(dst, n, most)
}

func (w protoWriter) tag(dst []byte, number uint64, wire protowire.Type) []byte {
	if w.flaw() && w.OneIn(3) {
		number, wire = pick(w.Source, number, number, 0, 1<<29, number+1<<29), protowire.Type(w.Intn(8))
	}
	return w.varint(dst, number<<3|uint64(wire), pick(w.Source, 5, 5, 5, 10))
}

func (w protoWriter) delimited(dst []byte, number uint64, body []byte) []byte {
	size := uint64(len(body))
	if w.flaw() {
		size = pick(w.Source, size+1, max(size, 1)-1, size+uint64(w.Intn(9)), size+1<<32, w.magnitude(64))
	}
	return append(w.varint(w.tag(dst, number, protowire.BytesType), size, pick(w.Source, 5, 5, 5, 10)), body...)
}

func (w protoWriter) endGroup(dst []byte, number uint64) []byte {
	if w.flaw() {
		return pick(w.Source, dst, w.tag(dst, number+1, protowire.EndGroupType))
	}
	return w.tag(dst, number, protowire.EndGroupType)
}

// unknown writes a field of any wire type.
func (w protoWriter) unknown(dst []byte, number uint64) []byte {
	switch w.Intn(5) {
	case 0:
		return w.varint(w.tag(dst, number, protowire.VarintType), w.magnitude(64), 10)
	case 1:
		return append(w.tag(dst, number, protowire.Fixed32Type), w.binary(4)...)
	case 2:
		return append(w.tag(dst, number, protowire.Fixed64Type), w.binary(8)...)
	case 3:
		return w.delimited(dst, number, w.binary(w.length()))
	}
	dst = w.tag(dst, number, protowire.StartGroupType)
	for range w.count() {
		dst = w.unknown(dst, max(w.magnitude(29), 1))
	}
	return w.endGroup(dst, number)
}

func (w protoWriter) field(dst []byte, fd protoreflect.FieldDescriptor) []byte {
	number := uint64(fd.Number())
	if w.flaw() && w.OneIn(2) {
		return w.unknown(dst, number)
	}
	n := 1
	if fd.Cardinality() == protoreflect.Repeated {
		n = w.count()
	}
	// A reader must take a list packed or not, however it was declared.
	if _, wire := w.scalar(nil, fd); fd.IsList() && wire != protowire.BytesType && w.OneIn(2) {
		var run []byte
		for range n {
			run, _ = w.scalar(run, fd)
		}
		return w.delimited(dst, number, run)
	}
	for range n {
		if fd.Kind() == protoreflect.GroupKind {
			dst = w.endGroup(w.message(w.tag(dst, number, protowire.StartGroupType), fd.Message()), number)
		} else if fd.Kind() == protoreflect.MessageKind {
			dst = w.delimited(dst, number, w.message(nil, fd.Message()))
		} else if body, wire := w.scalar(nil, fd); wire == protowire.BytesType {
			dst = w.delimited(dst, number, w.chars(fd))
		} else {
			dst = append(w.tag(dst, number, wire), body...)
		}
	}
	return dst
}

func (w protoWriter) chars(fd protoreflect.FieldDescriptor) []byte {
	switch {
	case fd.Kind() == protoreflect.BytesKind:
		return w.binary(w.length())
	case fd.ContainingMessage().IsMapEntry() && fd.Number() == 1:
		return []byte(w.key())
	}
	return w.text(true)
}

// scalar appends a number for the field and gives its wire type, or else only gives BytesType.
func (w protoWriter) scalar(dst []byte, fd protoreflect.FieldDescriptor) ([]byte, protowire.Type) {
	var n uint64
	switch kind := fd.Kind(); kind {
	case protoreflect.StringKind, protoreflect.BytesKind, protoreflect.MessageKind, protoreflect.GroupKind:
		return dst, protowire.BytesType
	case protoreflect.FloatKind:
		return binary.LittleEndian.AppendUint32(dst, w.float32Bits()), protowire.Fixed32Type
	case protoreflect.DoubleKind:
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(w.float())), protowire.Fixed64Type
	case protoreflect.Fixed32Kind, protoreflect.Sfixed32Kind:
		return binary.LittleEndian.AppendUint32(dst, uint32(w.integer(32))), protowire.Fixed32Type
	case protoreflect.Fixed64Kind, protoreflect.Sfixed64Kind:
		return binary.LittleEndian.AppendUint64(dst, uint64(w.integer(64))), protowire.Fixed64Type
	case protoreflect.BoolKind:
		n = uint64(w.Intn(2))
	case protoreflect.EnumKind:
		values := fd.Enum().Values()
		n = uint64(values.Get(w.Intn(values.Len())).Number())
	case protoreflect.Int32Kind:
		n = uint64(w.integer(32))
	default:
		if n = w.magnitude(32); strings.HasSuffix(kind.String(), "64") {
			n = uint64(w.integer(64))
		}
	}
	// A producer's schema may have had a wider type here.
	if w.OneIn(10) {
		n = w.magnitude(64)
	}
	return w.varint(dst, n, 10), protowire.VarintType
}
