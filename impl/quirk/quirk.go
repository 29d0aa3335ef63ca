// Package quirk names the defects of @aws-lambda-powertools/kafka that the Go
// consumer reproduces on request.
//
// With no quirks, the default, a read gives the right value or an error. With
// [All] it gives what the TypeScript consumer gives, wrong values included.
// PARITY.md has an example of each.
package quirk

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// A Set is any number of quirks, joined with |.
type Set uint32

// The quirks. Their numeric values may change; store their names.
const (
	// AvroDefaultRechecked refuses a schema in which a record's default leaves out
	// a field whose own default is bytes or a union's.
	AvroDefaultRechecked Set = 1 << iota
	// AvroLenientWire accepts oversized varints, any non-zero boolean and
	// negative lengths, and reads on past the end of the payload.
	AvroLenientWire
	// AvroLongFloat reads Avro longs through a float64.
	AvroLongFloat
	// AvroNamespaceLeak resolves names against the last namespace attribute
	// seen, not against the enclosing type.
	AvroNamespaceLeak
	// AvroReservedNames refuses Avro names that mean something in JavaScript.
	AvroReservedNames
	// ConfluentIndexGuess guesses the length of Confluent's message indexes.
	ConfluentIndexGuess
	// HeadersRequired fails on absent headers and on null header values.
	HeadersRequired
	// JSONNumberRounding rounds JSON integers to a float64.
	JSONNumberRounding
	// NodeBase64LowByte takes a character past U+00FF in base64 for its low byte.
	NodeBase64LowByte
	// NodeBufferIndex throws on some of the entries that [ProtoKeyDropped] loses from a map of maps of bytes.
	NodeBufferIndex
	// NodeSlicePastEnd throws where [AvroLenientWire] would step back from past the payload's end.
	NodeSlicePastEnd
	// PayloadInErrors words errors and diagnostics as the reference does: with
	// the whole payload, and without the record's position.
	PayloadInErrors
	// ProtoKeyDropped loses map entries whose key is __proto__.
	ProtoKeyDropped
	// ProtobufAnyGuess takes an Any's type to be whatever has a similar name.
	ProtobufAnyGuess
	// ProtobufDefaultMisread rounds 64-bit defaults, and decodes a bytes default
	// that looks like base64.
	ProtobufDefaultMisread
	// ProtobufFirstGroup misses the end of the first group of each type that a codec reads.
	ProtobufFirstGroup
	// ProtobufLenientWire ignores wire types and the ends of strings and
	// messages, and misreads 32-bit varints of six to nine bytes.
	ProtobufLenientWire
	// ProtobufLongMapKey gives a 64-bit map key as eight raw characters.
	ProtobufLongMapKey
	// ProtobufMapValueRequired fails on a map entry that omits its message.
	ProtobufMapValueRequired
	// ProtobufMetadataRequired fails on a record with no schema metadata.
	ProtobufMetadataRequired
	// ProtobufNoMerge keeps only the last part of a message sent in parts.
	ProtobufNoMerge
	// ProtobufOneofKept keeps every member of a oneof, not only the last.
	ProtobufOneofKept
	// RegistryFrameKept decodes a Confluent or Glue frame as part of the payload.
	RegistryFrameKept

	// None gives right values.
	None Set = 0
	// All equals the reference on Node 26.15.
	All = Known &^ OlderNode
	// OlderNode is what Node 20, 22 and 24 add to [All].
	OlderNode = NodeBase64LowByte | NodeBufferIndex | NodeSlicePastEnd
	// Known is every quirk that has a name.
	Known Set = 1<<len(names) - 1
)

var names = [...]string{
	"avro-default-rechecked",
	"avro-lenient-wire",
	"avro-long-float",
	"avro-namespace-leak",
	"avro-reserved-names",
	"confluent-index-guess",
	"headers-required",
	"json-number-rounding",
	"node-base64-low-byte",
	"node-buffer-index",
	"node-slice-past-end",
	"payload-in-errors",
	"proto-key-dropped",
	"protobuf-any-guess",
	"protobuf-default-misread",
	"protobuf-first-group",
	"protobuf-lenient-wire",
	"protobuf-long-map-key",
	"protobuf-map-value-required",
	"protobuf-metadata-required",
	"protobuf-no-merge",
	"protobuf-oneof-kept",
	"registry-frame-kept",
}

// Parse reads names, "all" and "none", separated by commas, in any letter case.
func Parse(list string) (Set, error) {
	var set Set
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		name = strings.TrimSpace(name)
		switch i := slices.Index(names[:], name); {
		case i >= 0:
			set |= 1 << i
		case name == "all":
			set |= All
		case name != "none" && name != "":
			return None, fmt.Errorf("unknown quirk %q: want all, none or any of %s", name, strings.Join(names[:], ", "))
		}
	}
	return set, nil
}

// Has reports whether every quirk of q is in s.
func (s Set) Has(q Set) bool { return s&q == q }

// Each yields the quirks of s one at a time, in the order of their names.
func (s Set) Each() iter.Seq[Set] {
	return func(yield func(Set) bool) {
		for rest := s & Known; rest != 0 && yield(rest&-rest); {
			rest &= rest - 1
		}
	}
}

// Names lists the quirks of s.
func (s Set) Names() []string {
	var list []string
	for q := range s.Each() {
		list = append(list, names[bits.TrailingZeros32(uint32(q))])
	}
	return list
}

// String gives s in the form that [Parse] reads.
func (s Set) String() string {
	switch {
	case s == None:
		return "none"
	case s.Has(All):
		return strings.Join(append([]string{"all"}, (s&^All).Names()...), ",")
	default:
		return strings.Join(s.Names(), ",")
	}
}

// MarshalText implements [encoding.TextMarshaler].
func (s Set) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Set) UnmarshalText(text []byte) (err error) {
	*s, err = Parse(string(text))
	return err
}
