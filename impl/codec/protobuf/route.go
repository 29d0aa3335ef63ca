package protobuf

import (
	"errors"
	"sync/atomic"

	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// route finds where the message starts, and decodes it.
func (c *Codec) route(payload consumer.Payload, buf []byte) (value.Value, error) {
	registry, err := registryOf(payload)
	if err != nil {
		return value.Undefined(), err
	}
	switch quirks := payload.Quirks(); {
	case registry == frame.Confluent && quirks.Has(quirk.ConfluentIndexGuess):
		return c.guessIndexes(payload, buf)
	case registry == frame.Glue && quirks.Has(quirk.ProtobufLenientWire):
		// protobuf-lenient-wire: the index is read as any other 32-bit varint.
		r := newReader(buf, 0, true)
		if r.uint32(); r.err != nil {
			return value.Undefined(), r.err
		}
		return c.decode(payload, buf, r.pos)
	}
	buf, pos, err := findMessage(payload, registry, buf)
	if err != nil {
		return value.Undefined(), err
	}
	return c.decode(payload, buf, pos)
}

// findMessage removes any frame that Lambda left on, and passes the indexes.
func findMessage(payload consumer.Payload, registry frame.Format, buf []byte) (body []byte, pos int, err error) {
	if registry == frame.None {
		registry = frame.Detect(buf).On(payload)
		if buf, err = registry.Strip(buf, payload.Limits()); err != nil {
			return nil, 0, err
		}
	}
	pos, err = registry.IndexLength(buf)
	return buf, pos, err
}

// registryOf tells the registries apart as the reference does: a Confluent id
// has at most ten digits, and Glue's is a UUID.
func registryOf(payload consumer.Payload) (frame.Format, error) {
	metadata := payload.Metadata().Original()
	// protobuf-metadata-required: the reference reads metadata.schemaId unchecked.
	if metadata.IsNullish() && payload.Quirks().Has(quirk.ProtobufMetadataRequired) {
		return frame.None, js.TypeError("the record has no schema metadata")
	}
	if !payload.HasSchemaID() {
		return frame.None, nil
	}
	id := metadata.Get("schemaId")
	if id.IsNullish() {
		return frame.None, js.TypeError("the record's schemaId is null")
	}
	length, err := js.ToNumber(js.Length(id))
	if length > 10 {
		return frame.Glue, err
	}
	return frame.Confluent, err
}

// An IndexGuess is what the confluent-index-guess quirk remembers: which reading
// of the index count last worked. The zero value is a fresh process's.
type IndexGuess struct{ zigzagFirst atomic.Bool }

var processGuess IndexGuess

// guessIndexes is confluent-index-guess: the reference skips as many bytes as
// there are indexes, and finds by trial whether their count is zigzag.
//
// A read takes its order once, so that it tries both readings whatever other
// reads do meanwhile. No lock is held, so a decode function may itself read.
func (c *Codec) guessIndexes(payload consumer.Payload, buf []byte) (value.Value, error) {
	zigzag := c.guess.zigzagFirst.Load()
	first, firstErr := c.tryCount(payload, buf, zigzag)
	if decoded(firstErr) || overLimit(firstErr) {
		return first, firstErr
	}
	second, secondErr := c.tryCount(payload, buf, !zigzag)
	if decoded(secondErr) {
		c.guess.zigzagFirst.Store(!zigzag)
	} else if !overLimit(secondErr) {
		return first, firstErr
	}
	return second, secondErr
}

func (c *Codec) tryCount(payload consumer.Payload, buf []byte, zigzag bool) (value.Value, error) {
	r := newReader(buf, 0, true)
	count := r.uint32()
	if zigzag {
		count = count>>1 ^ -(count & 1)
	}
	if r.skip(int64(int32(count))); r.err != nil {
		return value.Undefined(), r.err
	}
	return c.decode(payload, buf, r.pos)
}

func decoded(err error) bool {
	_, late := errors.AsType[*printError](err)
	return err == nil || late
}

func overLimit(err error) bool {
	_, over := errors.AsType[*limit.Error](err)
	return over
}
