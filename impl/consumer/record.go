package consumer

import (
	"context"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/jsonscan"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// A Record is one Kafka message of an [Event].
//
// As in the reference, the event's members are not checked: one that is absent
// or of another type leaves its field here zero, and [Record.Fields] has it as
// it came.
type Record struct {
	Topic     string
	Partition int32
	Offset    int64
	// Timestamp is in milliseconds since the Unix epoch.
	Timestamp int64
	// TimestampType is "CREATE_TIME" or "LOG_APPEND_TIME".
	TimestampType string
	// The schema metadata is nil unless the event source mapping has a registry.
	// Records may share one.
	KeySchemaMetadata, ValueSchemaMetadata *SchemaMetadata

	config        *Config
	key, value    value.Value
	text, headers string // JSON
	packedHeaders []byte // nil unless they are of the usual shape
}

// SchemaMetadata is what Lambda's registry integration says of a key or value.
type SchemaMetadata struct {
	// DataFormat is "AVRO", "JSON" or "PROTOBUF".
	DataFormat string
	// SchemaID is a Confluent id in decimal, or a Glue schema version's UUID.
	SchemaID string

	original value.Value
	hasID    bool
}

// Original returns the metadata as the event has it: undefined if m is nil.
func (m *SchemaMetadata) Original() value.Value {
	if m == nil {
		return value.Undefined()
	}
	return m.original
}

// Position returns the record's topic, partition and offset.
func (r *Record) Position() Position { return Position{r.Topic, r.Partition, r.Offset} }

// Key decodes the key. An absent or empty key is undefined, and a null one null.
func (r *Record) Key(ctx context.Context) (value.Value, error) {
	if r.keyIsEmpty() {
		return value.Undefined(), ctx.Err()
	}
	return r.read(ctx, &r.config.Key, Payload{record: r, quirks: r.config.Quirks, use: payloadUse{key: true}})
}

func (r *Record) keyIsEmpty() bool {
	text, ok := r.key.Text()
	return ok && text == ""
}

// Value decodes the value. An absent value is undefined and a null one null:
// either is a tombstone. An empty one is decoded.
func (r *Record) Value(ctx context.Context) (value.Value, error) {
	return r.read(ctx, &r.config.Value, Payload{record: r, quirks: r.config.Quirks})
}

func (r *Record) read(ctx context.Context, field *Field, payload Payload) (value.Value, error) {
	if err := ctx.Err(); err != nil {
		return value.Undefined(), err
	}
	if original := payload.original(); original.IsNullish() {
		return original, nil
	}
	codec := field.Codec
	if codec == nil {
		codec = textCodec{}
	}
	decoded, err := codec.Decode(ctx, payload)
	if err != nil {
		return value.Undefined(), payload.readError(err)
	}
	if field.Parser == nil {
		return decoded, nil
	}
	parsed, err := field.Parser(ctx, decoded)
	if err != nil {
		return value.Undefined(), payload.parserError(err)
	}
	return parsed, nil
}

// OriginalKey returns the key as the event has it: base64 text, null or undefined.
func (r *Record) OriginalKey() value.Value { return r.key }

// OriginalValue returns the value as the event has it: base64 text, null or undefined.
func (r *Record) OriginalValue() value.Value { return r.value }

// OriginalHeaders returns the headers as the event has them: arrays of numbers.
func (r *Record) OriginalHeaders() value.Value { return parseValid(r.config, r.headers) }

// Fields returns the members that pass through untouched, unknown ones included:
// all but the key, the value, the headers and the schema metadata.
func (r *Record) Fields() value.Value {
	isPart := func(name string) bool {
		switch name {
		case "key", "value", "headers", "keySchemaMetadata", "valueSchemaMetadata",
			"originalKey", "originalValue", "originalHeaders": // the reference overwrites these three
			return true
		}
		return false
	}
	s := jsonscan.Scanner{Text: r.text, Budget: envelopeLimits(r.config).Budget()}
	if s.Peek() != '{' {
		return value.Record(js.Entries(parseValid(r.config, r.text))...)
	}
	members := make([]value.Member, 0, keyMember)
	for more := s.Open('}'); more; more = s.More('}') {
		name := s.Name()
		// The headers are most of the text, and have been scanned once.
		if s.Peek(); r.headers != "" && r.headers[0] == '[' && isPart(name) && strings.HasPrefix(s.Text[s.Pos:], r.headers) {
			s.Pos += len(r.headers)
		} else if text := s.Skip(); !isPart(name) {
			members = append(members, value.Member{Name: name, Value: parseValid(r.config, text)})
		}
	}
	return value.Object(members...)
}
