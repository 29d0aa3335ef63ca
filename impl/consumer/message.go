package consumer

import (
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/internal/slab"
)

// A Message is a record with its key, value and headers decoded. It may be kept,
// and does not keep the event in memory.
type Message[K, V any] struct {
	Position
	Timestamp time.Time
	// TimestampType is "CREATE_TIME" or "LOG_APPEND_TIME".
	TimestampType string

	// Key is zero, and HasKey false, if the record's key is null or empty.
	Key    K
	HasKey bool
	// Tombstone is true, and Value nil, if the record's value is null.
	Tombstone bool
	Value     *V
	// Headers are in order, repeated names included.
	Headers []Header

	// The schema metadata is nil unless the event source mapping has a registry.
	// Messages may share one.
	KeySchemaMetadata, ValueSchemaMetadata *SchemaMetadata
}

// Header returns the last header of that name, or the zero Header.
func (m *Message[K, V]) Header(name string) Header {
	for _, header := range slices.Backward(m.Headers) {
		if header.Name == name {
			return header
		}
	}
	return Header{}
}

// Messages decodes the event's records in turn.
//
// There is one message for each of [Event.Records]. A record that fails comes
// with its own error and no key, value or headers, and the rest follow. Once ctx
// is done, each comes with ctx's error.
func Messages[K, V any](ctx context.Context, event *Event, key Decoder[K], value Decoder[V]) iter.Seq2[*Message[K, V], error] {
	return func(yield func(*Message[K, V], error) bool) {
		reader := messageReader[K, V]{key: key, value: value}
		for _, record := range event.Records {
			if !yield(reader.read(ctx, record)) {
				return
			}
		}
	}
}

// A messageReader serves one goroutine.
type messageReader[K, V any] struct {
	key      Decoder[K]
	value    Decoder[V]
	messages slab.Slab[Message[K, V]]
	headers  headerSlabs
	names    []string // of the latest headers
	scratch  []byte
}

func (mr *messageReader[K, V]) read(ctx context.Context, r *Record) (*Message[K, V], error) {
	m := &mr.messages.Take(1)[0]
	err := mr.decode(ctx, r, m)
	if err != nil {
		*m = Message[K, V]{}
	}
	m.Position, m.Timestamp, m.TimestampType = r.Position(), time.UnixMilli(r.Timestamp).UTC(), r.TimestampType
	m.KeySchemaMetadata, m.ValueSchemaMetadata = r.KeySchemaMetadata, r.ValueSchemaMetadata
	return m, err
}

func (mr *messageReader[K, V]) decode(ctx context.Context, r *Record, m *Message[K, V]) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	if m.HasKey = !r.key.IsNullish() && !r.keyIsEmpty(); m.HasKey {
		if err := mr.key.read(ctx, Payload{record: r, reusable: &mr.scratch, use: payloadUse{key: true}}, &m.Key); err != nil {
			return err
		}
	}
	if m.Tombstone = r.value.IsNullish(); !m.Tombstone {
		m.Value = new(V)
		if err := mr.value.read(ctx, Payload{record: r, reusable: &mr.scratch}, m.Value); err != nil {
			return err
		}
	}
	m.Headers, _, err = r.readHeaders(&mr.headers)
	mr.detachNames(m.Headers)
	return err
}

// detachNames replaces names that point into the event with copies.
func (mr *messageReader[K, V]) detachNames(headers []Header) {
	for i := range headers {
		if i == len(mr.names) {
			mr.names = append(mr.names, "")
		}
		if mr.names[i] != headers[i].Name {
			mr.names[i] = strings.Clone(headers[i].Name)
		}
		headers[i].Name = mr.names[i]
	}
}
