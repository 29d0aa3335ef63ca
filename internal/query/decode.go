package query

import (
	"context"
	"encoding/base64"
	"fmt"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/kql"
	"github.com/kafkaparity/kafkaparity/impl/value"
	"github.com/kafkaparity/kafkaparity/internal/input"
	"github.com/kafkaparity/kafkaparity/internal/subject"
)

// A Row is cells to print. A key or value that failed to decode keeps its bytes.
type Row struct {
	Cells                []kql.Cell
	KeyError, ValueError error
}

// A Decoder reads keys and values with the consumer's codecs. The zero Decoder leaves them as bytes.
type Decoder struct{ config consumer.Config }

// NewDecoder returns the decoder for two SPECs.
func NewDecoder(key, value diff.Field) (d Decoder, err error) {
	if d.config.Key.Codec, err = codec(key); err != nil {
		return d, fmt.Errorf("--key: %w", err)
	}
	if d.config.Value.Codec, err = codec(value); err != nil {
		return d, fmt.Errorf("--value: %w", err)
	}
	return d, nil
}

func codec(field diff.Field) (consumer.Codec, error) {
	if err := input.CheckSchema(field); err != nil {
		return nil, err
	}
	return subject.Codec(field)
}

// For returns the function that decodes a statement's rows, in place. What it
// gives is valid until it is called again.
func (d Decoder) For(statement kql.Statement) func(context.Context, []kql.Cell) Row {
	consume, ok := statement.(*kql.Consume)
	if !ok || d.config.Key.Codec == nil && d.config.Value.Codec == nil {
		return func(_ context.Context, cells []kql.Cell) Row { return Row{Cells: cells} }
	}
	r := &reading{Decoder: d, topic: value.String(consume.Topic.Text).AppendJSON(nil)}
	r.config.OnDiagnostic = func(_ context.Context, d consumer.Diagnostic) { r.diagnosed = fmt.Errorf("%s: %w", d.Message, d.Cause) }
	r.consumer = consumer.New(r.config)
	return r.decode
}

// A reading hands each message to the consumer in an event, so that it is decoded as a handler's would be.
type reading struct {
	Decoder
	consumer *consumer.Consumer
	// The JSON codec gives other payloads back as text, which loses bytes, and says so only in this way.
	diagnosed                error
	topic, event, key, value []byte
}

func (r *reading) decode(ctx context.Context, cells []kql.Cell) Row {
	row, key, value := Row{Cells: cells}, &cells[kql.KeyColumn], &cells[kql.ValueColumn]
	r.event = append(append(r.event[:0], `{"records":{"":[{"topic":`...), r.topic...)
	r.event = cells[kql.PartitionColumn].AppendJSON(append(r.event, `,"partition":`...))
	r.event = cells[kql.OffsetColumn].AppendJSON(append(r.event, `,"offset":`...))
	r.add("key", r.config.Key, key)
	r.add("value", r.config.Value, value)
	r.event = append(r.event, `}]}}`...)
	event, err := r.consumer.Parse(ctx, r.event)
	if err != nil {
		row.ValueError = err
		return row
	}
	row.KeyError = r.replace(ctx, key, event.Records[0].Key, &r.key)
	row.ValueError = r.replace(ctx, value, event.Records[0].Value, &r.value)
	return row
}

func (r *reading) add(name string, field consumer.Field, cell *kql.Cell) {
	if field.Codec != nil && cell.Type != kql.Null {
		r.event = append(append(append(r.event, `,"`...), name...), `":"`...)
		r.event = append(base64.StdEncoding.AppendEncode(r.event, cell.Bytes), '"')
	}
}

func (r *reading) replace(ctx context.Context, cell *kql.Cell, read func(context.Context) (value.Value, error), text *[]byte) error {
	r.diagnosed = nil
	switch decoded, err := read(ctx); {
	case err != nil:
		return err
	case r.diagnosed == nil && !decoded.IsUndefined():
		*text = decoded.AppendJSON((*text)[:0])
		*cell = kql.JSONCell(*text)
	}
	return r.diagnosed
}
