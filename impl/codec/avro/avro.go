// Package avro decodes Avro keys and values for the consumer.
//
// [Into] reads them into your own types. [New] gives them in the shape that
// avro-js does: a union is an object named after its branch, with null bare;
// bytes and fixed are buffers; logical types are ignored.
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
const schemaQuirks = quirk.AvroDefaultRechecked | quirk.AvroLongFloat | quirk.AvroNamespaceLeak | quirk.AvroReservedNames | quirk.PayloadInErrors | quirk.ProtoKeyDropped

// A Codec decodes payloads that were written with one schema.
type Codec struct {
	schema  string
	framing frame.Format
	writers map[string]*Codec // by schema id
	// The schema is compiled at the first read, once for each set of quirks.
	plain    func() (*node, error)
	quirkful sync.Map // quirk.Set to a function like plain
}

// An Option adjusts a [Codec], or a decoder from [Into].
type Option func(*Codec)

// WithFraming says that producers put a registry's header before each payload.
// Avro can begin with any byte, so this cannot be detected. Records from which
// Lambda has removed the header are read as they are.
func WithFraming(format frame.Format) Option { return func(c *Codec) { c.framing = format } }

// WithWriterSchemas gives the schemas that producers write with, by their ids in
// the registry: Confluent's in decimal, or Glue's schema version UUIDs. The id ""
// stands for records that have none.
//
// A record's id comes from its schema metadata or its frame. One that is not
// here fails with a [*consumer.KafkaConsumerMissingSchemaError], so list the
// current schema too. [Into] resolves each schema against its own; a [Codec]
// gives a record as it was written.
func WithWriterSchemas(byID map[string]string) Option {
	return func(c *Codec) {
		if c.writers == nil {
			c.writers = make(map[string]*Codec, len(byID))
		}
		for id, schema := range byID {
			c.writers[strings.ToLower(id)] = New(schema)
		}
	}
}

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
	return sync.OnceValues(func() (*node, error) { return (&compiler{quirks: quirks}).compile(schema) })
}

// Err returns what is wrong with the schema, if anything.
func (c *Codec) Err() error {
	if strings.TrimSpace(c.schema) == "" {
		return errors.New("the schema is empty")
	}
	for id, writer := range c.writers {
		if err := writer.Err(); err != nil {
			return fmt.Errorf("the writer schema with the id %q: %w", id, err)
		}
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
		return value.Undefined(), c.decodeError(payload, err)
	}
	return decoded, nil
}

func (c *Codec) decodeError(payload consumer.Payload, err error) error {
	if err == nil || errors.Is(err, consumer.ErrMissingSchema) {
		return err
	}
	return payload.DecodeError("Avro", err, "schema", c.schema)
}

func (c *Codec) decode(payload consumer.Payload) (value.Value, error) {
	root, err := c.compiled(payload.Quirks())
	if err != nil {
		return value.Undefined(), err
	}
	writer, body, err := c.open(payload)
	if err == nil && writer != c {
		root, err = writer.compiled(payload.Quirks())
	}
	if err != nil {
		return value.Undefined(), err
	}
	d := decoder{buf: body, quirks: payload.Quirks(), budget: payload.Limits().Budget()}
	decoded, err := d.whole(root)
	return decoded, c.withFrameHint(err, payload, body)
}

// open returns what follows any frame, and the codec whose schema wrote it.
func (c *Codec) open(payload consumer.Payload) (writer *Codec, body []byte, err error) {
	whole, err := payload.Bytes()
	if err != nil {
		return nil, nil, err
	}
	framing := c.framing.On(payload)
	if body, err = framing.Strip(whole, payload.Limits()); err != nil || len(c.writers) == 0 {
		return c, body, err
	}
	id := framing.SchemaID(whole)
	if payload.HasSchemaID() {
		id = payload.Metadata().SchemaID
	}
	if writer = c.writers[strings.ToLower(id)]; writer != nil {
		return writer, body, nil
	}
	if id == "" && !payload.HasSchemaID() {
		return c, body, nil
	}
	return nil, nil, payload.UnknownSchemaError(id, "avro.WithWriterSchemas")
}

func (c *Codec) withFrameHint(err error, payload consumer.Payload, body []byte) error {
	if err == nil || c.framing != frame.None || payload.Quirks().Has(quirk.PayloadInErrors) {
		return err
	}
	if likely := frame.Detect(body).On(payload); likely != frame.None {
		return fmt.Errorf("%w; the payload begins as a %s frame does: if it is one, set the framing (avro.WithFraming, or --framing)", err, likely)
	}
	return err
}
