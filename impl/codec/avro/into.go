package avro

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	twmb "github.com/twmb/avro"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/internal/redact"
)

// Into returns a decoder that reads Avro into a T, with github.com/twmb/avro's
// tags and types: a timestamp or date is a time.Time, a decimal a *big.Rat.
//
// The schema is the reader's. Payloads are taken to be written with it too,
// unless [WithWriterSchemas] says otherwise: then each is resolved against it.
//
// T may leave fields out. Into fails if T has a field that the schema lacks, or
// one that cannot be nil where the schema allows null, since either would read
// as zero. It also fails on a schema that is invalid or cannot be resolved.
func Into[T any](schema string, options ...Option) (consumer.Decoder[T], error) {
	c := New(schema, options...)
	readers, err := c.resolve(reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	return func(_ context.Context, payload consumer.Payload, into *T) error {
		if err := payload.ExpectFormat("Avro", "AVRO"); err != nil {
			return err
		}
		writer, body, err := c.open(payload)
		if err == nil {
			err = c.withFrameHint(readers[writer].read(payload, body, into), payload, body)
		}
		return c.decodeError(payload, err)
	}, nil
}

// A structReader reads what one schema wrote.
type structReader struct {
	written  *node
	resolved *twmb.Schema
	options  []twmb.Opt
}

// resolve returns a reader for c's own schema, and one for each of its writers'.
func (c *Codec) resolve(target reflect.Type) (map[*Codec]*structReader, error) {
	if strings.TrimSpace(c.schema) == "" {
		return nil, &consumer.KafkaConsumerMissingSchemaError{Message: "the Avro schema is empty"}
	}
	schema, root, err := parse(c.schema)
	if err != nil {
		return nil, fmt.Errorf("the Avro schema is invalid: %w", err)
	}
	if err := (fitting{}).check(target, root, target.String()); err != nil {
		return nil, fmt.Errorf("the Avro schema does not fit: %w", err)
	}
	// Each payload is a buffer of its own, so values may point into it. The
	// defaults that resolving adds are shared, so there they must be copies.
	readers := map[*Codec]*structReader{c: {root, schema, []twmb.Opt{twmb.SkipUnknown(), twmb.AliasInput()}}}
	for id, writer := range c.writers {
		resolved, written, err := parse(writer.schema)
		if err == nil {
			err = checkUnits(resolved, schema)
		}
		if err == nil {
			resolved, err = twmb.Resolve(resolved, schema)
		}
		if err != nil {
			return nil, fmt.Errorf("the Avro writer schema with the id %q: %w", id, err)
		}
		readers[writer] = &structReader{written, resolved, []twmb.Opt{twmb.SkipUnknown()}}
	}
	return readers, nil
}

// parse compiles the canonical form, which has the layout alone. That leaves
// defaults to the library, which follows a later specification than avro-js.
func parse(text string) (*twmb.Schema, *node, error) {
	schema, err := twmb.Parse(spellOutDefaults(strings.TrimPrefix(text, "\uFEFF")))
	if err != nil {
		return nil, nil, err
	}
	root, err := (&compiler{canonical: true}).compile(string(schema.Canonical()))
	return schema, root, err
}

func (r *structReader) read(payload consumer.Payload, body []byte, into any) error {
	// The library takes any byte for a boolean, passes over skipped blocks unread,
	// and counts no items. So the payload is checked first, as the codec would.
	fresh := decoder{buf: body, budget: payload.Limits().Budget()}
	c := checker{decoder: fresh}
	if c.skip(r.written); c.end() != nil {
		return c.err
	}
	if !c.unusual {
		// A failure may be over a map's entry that a later one replaces.
		if _, err := r.resolved.Decode(body, into, r.options...); err == nil {
			return nil
		}
	}
	decoded, err := fresh.whole(r.written)
	if err != nil {
		return err
	}
	if _, err := r.resolved.Decode(rewrite(nil, r.written, decoded), into, r.options...); err != nil {
		return explain(err)
	}
	return nil
}

// explain words the library's error without the payload, which it quotes.
func explain(err error) error {
	message := redact.Text(err)
	if e, ok := errors.AsType[*twmb.SemanticError](err); ok && e.Err != nil {
		bare := *e
		bare.Err = errors.New(redact.Text(e.Err))
		message = bare.Error()
	}
	return redact.Error(strings.TrimPrefix(message, "avro: "), err)
}
