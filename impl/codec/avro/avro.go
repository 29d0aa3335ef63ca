// Package avro decodes Avro keys and values for the consumer, in the shape that
// avro-js gives them: a union is an object named after its branch, with null
// bare; bytes and fixed are buffers; logical types are ignored.
package avro

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// schemaQuirks are those that change what a schema means, or how its faults are worded.
const schemaQuirks = quirk.AvroLongFloat | quirk.AvroNamespaceLeak | quirk.AvroReservedNames | quirk.PayloadInErrors | quirk.ProtoKeyDropped

// A Codec decodes payloads that were written with one schema.
type Codec struct {
	schema  string
	framing frame.Format
	// The schema is compiled at the first read, once for each set of quirks.
	plain    func() (*node, error)
	quirkful sync.Map // quirk.Set to a function like plain
}

// An Option adjusts a [Codec].
type Option func(*Codec)

// WithFraming says that producers put a registry's header before each payload.
// Avro can begin with any byte, so this cannot be detected. Records from which
// Lambda has removed the header are read as they are.
func WithFraming(format frame.Format) Option { return func(c *Codec) { c.framing = format } }

// New returns a codec for the schema's JSON text. As in the reference, a schema
// that is empty or invalid fails each read; [Codec.Err] tells sooner.
func New(schema string, options ...Option) *Codec {
	c := &Codec{schema: schema, plain: compileOnce(schema, quirk.None)}
	for _, option := range options {
		option(c)
	}
	return c
}

func compileOnce(schema string, quirks quirk.Set) func() (*node, error) {
	return sync.OnceValues(func() (*node, error) { return compile(schema, quirks) })
}

// Err returns what is wrong with the schema, if anything.
func (c *Codec) Err() error {
	if strings.TrimSpace(c.schema) == "" {
		return errors.New("the schema is empty")
	}
	_, err := c.plain()
	return err
}

func (c *Codec) compiled(quirks quirk.Set) (*node, error) {
	if quirks &= schemaQuirks; quirks == quirk.None {
		return c.plain()
	}
	once, ok := c.quirkful.Load(quirks)
	if !ok {
		once, _ = c.quirkful.LoadOrStore(quirks, compileOnce(c.schema, quirks))
	}
	return once.(func() (*node, error))()
}

// Decode implements [consumer.Codec].
func (c *Codec) Decode(_ context.Context, payload consumer.Payload) (value.Value, error) {
	if c.schema == "" {
		return value.Undefined(), payload.MissingSchemaError("Avro")
	}
	decoded, err := c.decode(payload)
	if err != nil {
		return value.Undefined(), payload.DecodeError("Avro", err, "schema", c.schema)
	}
	return decoded, nil
}

func (c *Codec) decode(payload consumer.Payload) (value.Value, error) {
	root, err := c.compiled(payload.Quirks())
	if err != nil {
		return value.Undefined(), err
	}
	body, err := payload.Bytes()
	if err == nil {
		body, err = c.framing.On(payload).Strip(body, payload.Limits())
	}
	if err != nil {
		return value.Undefined(), err
	}
	d := decoder{reader: reader{buf: body, quirks: payload.Quirks()}, budget: payload.Limits().Budget()}
	decoded, err := d.whole(root)
	if err != nil && c.framing == frame.None && !payload.Quirks().Has(quirk.PayloadInErrors) {
		if likely := frame.Detect(body).On(payload); likely != frame.None {
			err = fmt.Errorf("%w; the payload begins as a %s frame does: if it is one, set the framing", err, likely)
		}
	}
	return decoded, err
}
