package typedsuite

import (
	"context"
	"errors"
	"reflect"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/apipb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/typepb"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

type message = consumer.Message[any, any]

func observeTyped(ctx context.Context, c *diff.Case) (o diff.Observation) {
	key, keyErr := decoderOf(c.Key)
	value, valueErr := decoderOf(c.Value)
	if err := errors.Join(keyErr, valueErr); err != nil {
		return diff.Observation{Steps: []diff.Step{{At: "setup", Error: thrown(err)}}}
	}
	messages, errs, err := invoke(ctx, c, key, value)
	if err != nil {
		return diff.Observation{Steps: []diff.Step{{At: "event", Error: thrown(err)}}}
	}
	// They are written out only now, so that one which a later record spoiled would show.
	keys, values := make([]any, len(messages)), make([]any, len(messages))
	for i, m := range messages {
		if keys[i] = m.Key; !m.Tombstone && errs[i] == nil {
			values[i] = *m.Value
		}
	}
	keySteps, valueSteps := stepsOf(ctx, c, diff.ReadKey, keys), stepsOf(ctx, c, diff.ReadValue, values)
	o.Steps, o.Payloads = []diff.Step{{At: "event", Value: "null"}}, payloadsOf(ctx, c)
	for i, m := range messages {
		if errs[i] != nil {
			keySteps[i].Error = thrown(errs[i])
		}
		headers := []byte{'['}
		for _, header := range m.Headers {
			text := diff.AppendText(nil, header.Text())
			if header.Value == nil {
				text = []byte("null")
			}
			headers = appendHeader(headers, header.Name, string(text))
		}
		o.Steps = appendMessage(o.Steps, c, i, []diff.Step{keySteps[i], valueSteps[i], {Value: diff.Datum(headersDatum(headers))}})
	}
	return o
}

func invoke(ctx context.Context, c *diff.Case, key, value consumer.Decoder[any]) (messages []*message, errs []error, err error) {
	handle := func(_ context.Context, m *message) error {
		messages, errs = append(messages, m), append(errs, nil)
		return nil
	}
	onError := func(_ context.Context, _ *consumer.Record, err error) error {
		messages, errs = append(messages, new(message)), append(errs, err)
		return nil
	}
	_, err = consumer.Each(key, value, handle, consumer.WithErrorHandler(onError), consumer.WithLimits(c.Limits)).Invoke(ctx, []byte(c.Event))
	if ctx.Err() != nil {
		return nil, nil, ctx.Err() // and a call may still be appending
	}
	return messages, errs, err
}

// payloadsOf lets the pipeline count distinct records, and a projection see their text.
func payloadsOf(ctx context.Context, c *diff.Case) (payloads [][2]string) {
	event, err := consumer.New(consumer.Config{}).Parse(ctx, []byte(c.Event))
	if err != nil {
		return nil
	}
	for _, r := range event.Records {
		key, _ := r.OriginalKey().Text()
		value, _ := r.OriginalValue().Text()
		payloads = append(payloads, [2]string{key, value})
	}
	return payloads
}

func thrown(err error) *diff.Error {
	var name limit.Name
	if over, ok := errors.AsType[*limit.Error](err); ok {
		name = over.Limit
	}
	return errorOf(consumer.ErrorName(err), err.Error(), name)
}

func decoderOf(field diff.Field) (consumer.Decoder[any], error) {
	switch field.Type {
	case "json":
		if field.Message == "" {
			return json.Into[any](), nil
		}
		return intoType(json.Into[any](), goType(shape.ParseAvro(field.Schema), "json")), nil
	case "avro":
		return avroDecoder(field)
	case "protobuf":
		return protobufDecoder(field)
	}
	return boxed(consumer.Text), nil
}

func boxed[T any](decode consumer.Decoder[T]) consumer.Decoder[any] {
	return func(ctx context.Context, payload consumer.Payload, into *any) error {
		made := new(T)
		*into = made
		return decode(ctx, payload, made)
	}
}

// intoType stands in for a type argument, which must be known to the compiler:
// both libraries read into what a pointer in an interface points to.
func intoType(decode consumer.Decoder[any], t reflect.Type) consumer.Decoder[any] {
	return func(ctx context.Context, payload consumer.Payload, into *any) error {
		*into = reflect.New(t).Interface()
		return decode(ctx, payload, into)
	}
}

func avroDecoder(field diff.Field) (consumer.Decoder[any], error) {
	schema, options := field.Schema, []avro.Option{avro.WithFraming(field.Framing)}
	if field.Message == gen.IntoEvolved {
		schema = evolve(field.Schema)
		options = append(options, avro.WithWriterSchemas(map[string]string{"1": field.Schema, "2": schema}))
	}
	decode, err := avro.Into[any](schema, options...)
	if field.Message == "" {
		return decode, err
	}
	return intoType(decode, goType(shape.ParseAvro(schema), "avro")), err
}

func protobufDecoder(field diff.Field) (consumer.Decoder[any], error) {
	switch field.Message {
	case "google.protobuf.Type":
		return boxed(protobuf.Into[typepb.Type]()), nil
	case "google.protobuf.Struct":
		return boxed(protobuf.Into[structpb.Struct]()), nil
	case "google.protobuf.Api":
		return boxed(protobuf.Into[apipb.Api]()), nil
	case "google.protobuf.FileDescriptorProto":
		return boxed(protobuf.Into[descriptorpb.FileDescriptorProto]()), nil
	}
	descriptor, err := shape.Message(field)
	if err == nil {
		descriptor, err = withExtensionsAsFields(descriptor)
	}
	decode := protobuf.Into[dynamicpb.Message]()
	return func(ctx context.Context, payload consumer.Payload, into *any) error {
		made := dynamicpb.NewMessage(descriptor)
		*into = made
		return decode(ctx, payload, made)
	}, err
}

// stepsOf writes out decoded keys or values. A Protobuf message is marshalled
// afresh for the dynamic codec to print, which alone knows protobufjs's names.
func stepsOf(ctx context.Context, c *diff.Case, read diff.Read, decoded []any) []diff.Step {
	field, steps := *c.Field(read), make([]diff.Step, len(decoded))
	if field.Type != "protobuf" {
		for i, v := range decoded {
			steps[i].Value = diff.Datum(appendGo(nil, reflect.ValueOf(v)))
		}
		return steps
	}
	records, given := make([]string, len(decoded)), shape.Records(c.Event)
	for i, v := range decoded {
		if records[i] = "{}"; v != nil {
			if i < len(given) {
				payload, _ := shape.Payload(given[i].Get(string(read)))
				dropMergedKeys(v.(proto.Message), payload)
			}
			wire, _ := proto.MarshalOptions{AllowPartial: true}.Marshal(v.(proto.Message)) // what is missing shows as a difference
			records[i] = gen.Record(shape.Quote(wire), "")
		}
	}
	printing := gen.ValueCase(field)
	printing.Event, printing.Limits = shape.Event(records...), limit.Limits{}
	project := projectionOf(field)
	for i, step := range dynamic(ctx, printing).Steps[1:] {
		// Printing fails on a bad Any, which only it opens. Whether a limit comes first depends on the bytes as they came.
		if step.Error != nil {
			original := *c
			original.Reads, original.Order = []diff.Read{read}, nil
			if first := dynamic(ctx, &original).Steps[1+i]; first.Error != nil {
				step = first
			}
		}
		steps[i] = project.step(step, "")
	}
	return steps
}
