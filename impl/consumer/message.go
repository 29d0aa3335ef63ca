package consumer

import (
	"context"
	"iter"
	"slices"
	"time"
)

// A Message is a record with its key, value and headers decoded. It shares
// nothing that can be changed with any other, and may be kept.
type Message[K, V any] struct {
	Position
	Timestamp time.Time

	// Key is zero, and HasKey false, if the record's key is null or empty.
	Key    K
	HasKey bool
	// Value is nil, and Tombstone true, if the record's value is null.
	Value     *V
	Tombstone bool
	// Headers are in order, repeated names included.
	Headers []Header

	// Record has the rest: the schema metadata, and the key and value as they came.
	Record *Record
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
// A record that fails comes with its own error, in a message that has only its
// Position, Timestamp and Record, and the rest follow. Once ctx is done, each
// comes with ctx's error.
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
	key   Decoder[K]
	value Decoder[V]
}

func (mr *messageReader[K, V]) read(ctx context.Context, r *Record) (*Message[K, V], error) {
	both := new(struct {
		Message[K, V]
		value V
	})
	m := &both.Message
	err := mr.decode(ctx, r, m, &both.value)
	if err != nil {
		m = new(Message[K, V])
	}
	m.Position, m.Timestamp, m.Record = r.Position(), time.UnixMilli(r.Timestamp).UTC(), r
	return m, err
}

func (mr *messageReader[K, V]) decode(ctx context.Context, r *Record, m *Message[K, V], value *V) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	if m.HasKey = !r.key.IsNullish() && !r.keyIsEmpty(); m.HasKey {
		if err := mr.key.read(ctx, Payload{record: r, original: r.key, metadata: r.KeySchemaMetadata, isTypedKey: true}, &m.Key); err != nil {
			return err
		}
	}
	if m.Tombstone = r.value.IsNullish(); !m.Tombstone {
		m.Value = value
		if err := mr.value.read(ctx, Payload{record: r, original: r.value, metadata: r.ValueSchemaMetadata}, value); err != nil {
			return err
		}
	}
	m.Headers, err = r.Headers()
	return err
}
