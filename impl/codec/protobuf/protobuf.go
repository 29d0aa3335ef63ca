// Package protobuf decodes Protobuf keys and values for the consumer: into
// generated types with [Into], or into JavaScript-shaped values, from a
// descriptor or with a function of the caller's.
//
// Each way, it finds where the message starts: after the indexes that the
// record's schema metadata implies, or after a Confluent or Glue frame that
// Lambda left on.
package protobuf

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// A Codec decodes payloads of one message type.
type Codec struct {
	name   string
	decode func(consumer.Payload, []byte, int) (value.Value, error)
	guess  *IndexGuess

	defaults bool
	files    []protoreflect.FileDescriptor
}

// An Option adjusts a [Codec].
type Option func(*Codec)

// WithDefaults gives each absent scalar or enum field its default, as reading
// that property does in TypeScript. Members of a oneof, proto3's optional fields
// among them, stay absent, and so does everything inside an Any.
func WithDefaults() Option { return func(c *Codec) { c.defaults = true } }

// WithFiles makes known the extensions and Any types of more files than the
// message's own and its imports.
func WithFiles(files ...protoreflect.FileDescriptor) Option {
	return func(c *Codec) { c.files = append(c.files, files...) }
}

// WithIndexGuess keeps the confluent-index-guess quirk's state in guess.
// Otherwise the whole process shares one, as in the reference.
func WithIndexGuess(guess *IndexGuess) Option { return func(c *Codec) { c.guess = guess } }

// New returns a codec that gives messages as protobufjs's toJSON does: the
// fields that are on the wire, in camelCase and in order of number, with 64-bit
// integers and enums as strings and bytes as base64.
//
// The descriptor comes from generated code, or from package protofile. If it is
// nil, each read fails with a missing-schema error.
func New(descriptor protoreflect.MessageDescriptor, options ...Option) *Codec {
	c := newCodec(options)
	if descriptor == nil {
		return c
	}
	root := compile(descriptor, c.files)
	c.name = string(descriptor.FullName())
	c.decode = func(payload consumer.Payload, buf []byte, pos int) (value.Value, error) {
		return decode(root, buf, pos, settings{payload.Quirks(), payload.Limits().Budget(), c.defaults})
	}
	return c
}

// A DecodeFunc decodes the message in buf[pos:pos+length]. What comes before pos
// is the frame or the indexes. A panic fails the read, as an error does.
//
// Under the confluent-index-guess quirk it may be called twice for one read, and
// pos may be negative.
type DecodeFunc func(buf []byte, pos, length int) (value.Value, error)

// NewFunc returns a codec that calls decode for each read. If that is nil, each
// read fails with a missing-schema error.
func NewFunc(decode DecodeFunc, options ...Option) *Codec {
	c := newCodec(options)
	if decode == nil {
		return c
	}
	c.name = "DecodeFunc"
	c.decode = func(_ consumer.Payload, buf []byte, pos int) (v value.Value, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the decode function panicked: %v", cause)
			}
		}()
		return decode(buf, pos, len(buf)-pos)
	}
	return c
}

func newCodec(options []Option) *Codec {
	c := &Codec{guess: &processGuess}
	for _, option := range options {
		option(c)
	}
	return c
}

// Decode implements [consumer.Codec].
func (c *Codec) Decode(_ context.Context, payload consumer.Payload) (value.Value, error) {
	if c.decode == nil {
		return value.Undefined(), payload.MissingSchemaError("Protobuf")
	}
	buf, err := payload.Bytes()
	if err != nil {
		return value.Undefined(), err
	}
	decoded, err := c.route(payload, buf)
	if err == nil {
		return decoded, nil
	}
	if late, ok := errors.AsType[*printError](err); ok {
		return value.Undefined(), late.cause
	}
	return value.Undefined(), payload.DecodeError("Protobuf", err, "messageType", c.name)
}

// A printError is a failure that the reference meets in toJSON, when it has
// already taken the message for decoded.
type printError struct{ cause error }

func (e *printError) Error() string { return e.cause.Error() }
