package consumer

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/kafkaparity/kafkaparity/impl/value"
)

// A Decoder reads a key or value into a zero T. It never sees an absent or null
// one. It must be safe for concurrent use, and may keep the payload's bytes but
// not the Payload.
//
// [Text], [Bytes] and [Primitive] are decoders, and each package under
// impl/codec has an Into that returns one. An error from a decoder of your own
// reaches the handler inside a [*KafkaConsumerDeserializationError].
type Decoder[T any] func(ctx context.Context, payload Payload, into *T) error

// Must returns d, and panics if err is not nil. With it, a bad schema stops the
// function as it starts, before it is given any record.
func Must[T any](d Decoder[T], err error) Decoder[T] {
	if err != nil {
		panic(err)
	}
	return d
}

// Text decodes UTF-8, as [DecodeText] does.
func Text(_ context.Context, payload Payload, into *string) error {
	if err := payload.ExpectFormat("text", "JSON"); err != nil {
		return err
	}
	b, err := payload.CheckedBytes()
	*into = DecodeText(b)
	return err
}

// Bytes gives the payload as it was delivered, whatever its format.
func Bytes(_ context.Context, payload Payload, into *[]byte) (err error) {
	*into, err = payload.CheckedBytes()
	return err
}

// Primitive decodes what Kafka's BooleanSerializer, ShortSerializer,
// IntegerSerializer, LongSerializer, FloatSerializer or DoubleSerializer wrote:
// pass Primitive[int64] for a Java long. Its UUIDSerializer writes [Text].
func Primitive[T bool | int16 | int32 | int64 | float32 | float64](_ context.Context, payload Payload, into *T) error {
	const format = "primitive"
	if err := payload.ExpectFormat(format, ""); err != nil {
		return err
	}
	b, err := payload.CheckedBytes()
	if err != nil {
		return err
	}
	switch size := binary.Size(into); {
	case len(b) != size:
		err = fmt.Errorf("%T takes %d bytes, but the payload has %d", *into, size, len(b))
	case size == 1 && b[0] > 1:
		err = errors.New("a boolean is neither 0 nor 1")
	default:
		_, err = binary.Decode(b, binary.BigEndian, into)
	}
	if err != nil {
		return payload.DecodeError(format, err, "", "")
	}
	return nil
}

// Dynamic makes a decoder of a [Codec], for payloads that have no Go type. It
// alone follows the event's [Config.Quirks].
func Dynamic(codec Codec) Decoder[value.Value] {
	return func(ctx context.Context, payload Payload, into *value.Value) (err error) {
		payload.quirks = payload.record.config.Quirks
		*into, err = codec.Decode(ctx, payload)
		return err
	}
}

// Validate returns a decoder that shows validate whatever decode has read, for
// it to refuse or to change. As with a [Parser], returning [Issues] fails the
// record with a [*KafkaConsumerParserError], and any other error reaches the
// handler as it is.
func Validate[T any](decode Decoder[T], validate func(context.Context, *T) error) Decoder[T] {
	return func(ctx context.Context, payload Payload, into *T) error {
		if err := decode(ctx, payload, into); err != nil {
			return err
		}
		err := payload.parserError(validate(ctx, into))
		if err != nil && !errors.Is(err, ErrConsumer) {
			return validatorError{err}
		}
		return err
	}
}

// A validatorError marks an error that says nothing about the payload's format.
type validatorError struct{ error }

func (e validatorError) Unwrap() error { return e.error }

func (d Decoder[T]) read(ctx context.Context, payload Payload, into *T) error {
	err := d(ctx, payload, into)
	if err == nil {
		return nil
	}
	if own, ok := errors.AsType[validatorError](err); ok {
		return own.error
	}
	return payload.readError(err)
}
