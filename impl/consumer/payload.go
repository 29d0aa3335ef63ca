package consumer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/utf"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// A Codec decodes keys or values. It must be safe for concurrent use. An error
// of its own reaches the handler inside a [*KafkaConsumerDeserializationError].
type Codec interface {
	Decode(ctx context.Context, payload Payload) (value.Value, error)
}

type textCodec struct{}

func (textCodec) Decode(_ context.Context, payload Payload) (value.Value, error) {
	b, err := payload.CheckedBytes()
	return value.String(DecodeText(b)), err
}

// DecodeText reads UTF-8 as the WHATWG decoder does: it drops a leading byte
// order mark and replaces each maximal invalid subpart with U+FFFD. It takes
// over b, which must not change afterwards.
func DecodeText(b []byte) string { return strings.TrimPrefix(utf.Adopt(b), "\uFEFF") }

// A Payload is a key or value that is neither absent nor null, as a [Codec] or
// a [Decoder] gets it.
type Payload struct {
	record *Record
	// reusable is a buffer for [Payload.Borrow]. Only a [Decoder]'s payload has one.
	reusable *[]byte
	quirks   quirk.Set
	use      payloadUse
}

type payloadUse struct{ key, borrowed bool }

func (p Payload) original() value.Value {
	if p.use.key {
		return p.record.key
	}
	return p.record.value
}

// Metadata returns the payload's schema metadata, or nil.
func (p Payload) Metadata() *SchemaMetadata {
	if p.use.key {
		return p.record.KeySchemaMetadata
	}
	return p.record.ValueSchemaMetadata
}

// HasSchemaID reports whether Lambda named the schema. It has then removed the
// registry's frame.
func (p Payload) HasSchemaID() bool { return p.Metadata() != nil && p.Metadata().hasID }

// Quirks returns the quirks in force.
func (p Payload) Quirks() quirk.Set { return p.quirks }

// Limits returns the limits in force.
func (p Payload) Limits() limit.Limits {
	text, _ := p.original().Text()
	return p.record.config.Limits.ForPayload(len(text))
}

// Borrow is for a decoder that copies whatever it keeps. The payload that it
// returns may give its bytes in a buffer that the next record writes over.
func (p Payload) Borrow() Payload {
	p.use.borrowed = p.reusable != nil
	return p
}

func (p Payload) scratch(base64 string) []byte {
	if !p.use.borrowed {
		return nil
	}
	*p.reusable = slices.Grow((*p.reusable)[:0], len(base64))
	return *p.reusable
}

// Bytes decodes the payload's base64 as leniently as Node does, into a new slice.
func (p Payload) Bytes() ([]byte, error) {
	if text, ok := p.original().Text(); ok {
		return js.LenientBase64(text, p.scratch(text), p.quirks.Has(quirk.NodeBase64LowByte)), nil
	}
	return js.Buffer(p.original(), new(p.Limits().Budget()))
}

// CheckedBytes is [Payload.Bytes] for padded, standard base64 only.
func (p Payload) CheckedBytes() ([]byte, error) {
	if text, ok := p.original().Text(); ok {
		if b, ok := js.PaddedBase64(text, p.scratch(text)); ok {
			return b, nil
		}
	}
	// The reference checks the length, then the text, of whatever it is given.
	length, err := js.ToNumber(js.Length(p.original()))
	if err != nil {
		return nil, err
	}
	if math.Mod(length*3, 4) != 0 {
		return nil, js.TypeError("Incorrect padding on base64 string.")
	}
	if text, err := js.ToString(p.original()); err != nil || text == "" {
		return nil, err
	}
	return nil, js.TypeError("Invalid base64 string.")
}

// DecodeError returns the error for a payload that is not valid in format.
// Only [quirk.PayloadInErrors] prints the schema, after its label.
func (p Payload) DecodeError(format string, cause error, label, schema string) error {
	message := "Failed to deserialize " + format + " message: " + ErrorName(cause) + ": " + cause.Error()
	// payload-in-errors: the whole payload goes to the logs.
	if p.Quirks().Has(quirk.PayloadInErrors) {
		data, err := js.ToString(p.original())
		// A payload that cannot be printed fails for that, but never in place of a limit.
		if _, overLimit := errors.AsType[*limit.Error](cause); err != nil && !overLimit {
			return err
		}
		message += ", message: " + data + ", " + label + ": " + schema
	}
	return &KafkaConsumerDeserializationError{p.baseError(message, cause)}
}

// ExpectFormat returns an error if Lambda gives the payload a dataFormat other
// than the one that a decoder of that name reads.
func (p Payload) ExpectFormat(name, dataFormat string) error {
	metadata := p.Metadata()
	if metadata == nil || metadata.DataFormat == "" || strings.EqualFold(metadata.DataFormat, dataFormat) {
		return nil
	}
	remedy := "use that format's decoder"
	switch {
	case strings.EqualFold(metadata.DataFormat, "JSON"):
		remedy += ", or set the mapping's EventRecordFormat to SOURCE if Lambda converted the record"
	case dataFormat == "JSON":
		remedy += ", or set the mapping's EventRecordFormat to JSON"
	}
	return p.DecodeError(name, fmt.Errorf("the record's dataFormat is %.16q: %s", metadata.DataFormat, remedy), "", "")
}

// UnknownSchemaError returns the error for a schema id that a codec has no
// schema for. The option is the one that would supply it.
func (p Payload) UnknownSchemaError(id, option string) error {
	return &KafkaConsumerMissingSchemaError{p.baseError(fmt.Sprintf("No schema has the id %.40q: add it to %s", id, option), nil)}
}

// MissingSchemaError returns the error for a codec that has no schema.
func (p Payload) MissingSchemaError(format string) error {
	message := "Schema string is required for " + strings.ToLower(format) + " deserialization"
	return &KafkaConsumerMissingSchemaError{p.baseError(message, nil)}
}

// Diagnose reports trouble that does not fail the read.
func (p Payload) Diagnose(ctx context.Context, message string, cause error) {
	// payload-in-errors: the whole payload goes to the logs.
	if p.Quirks().Has(quirk.PayloadInErrors) {
		data, _ := js.ToString(p.original())
		message += ": " + data
	}
	p.record.config.OnDiagnostic(ctx, Diagnostic{p.locate(message), cause, p.record.Position()})
}
