// Package json decodes JSON keys and values for the consumer: into your
// own types with [Into], or into JavaScript-shaped values with [New].
package json

import (
	"context"
	"errors"

	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// A Codec parses payloads as JSON.parse does, except that integers keep every
// digit. It removes a Confluent or Glue frame that Lambda left on.
//
// A payload that is not JSON is given back whole, as text, with a diagnostic.
// One that is past a limit is an error.
type Codec struct{}

// New returns the codec.
func New() Codec { return Codec{} }

// Decode implements [consumer.Codec].
func (Codec) Decode(ctx context.Context, payload consumer.Payload) (value.Value, error) {
	whole, err := payload.CheckedBytes()
	if err != nil {
		return value.Undefined(), err
	}
	parsed, err := parse(payload, whole)
	if err == nil {
		return parsed, nil
	}
	if _, notJSON := errors.AsType[*value.SyntaxError](err); !notJSON {
		return value.Undefined(), payload.DecodeError("JSON", err, "schema", "none")
	}
	payload.Diagnose(ctx, "Failed to parse JSON from base64 value", err)
	return value.String(consumer.DecodeText(whole)), nil
}

func parse(payload consumer.Payload, whole []byte) (value.Value, error) {
	text, err := textOf(payload, whole)
	if err != nil {
		return value.Undefined(), err
	}
	return value.ParseOptions{Quirks: payload.Quirks(), Limits: payload.Limits()}.Parse(text)
}

func textOf(payload consumer.Payload, whole []byte) (string, error) {
	body, err := frame.Detect(whole).On(payload).Strip(whole, payload.Limits())
	return consumer.DecodeText(body), err
}
