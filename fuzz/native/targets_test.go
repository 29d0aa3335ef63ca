package native

import (
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/fuzztest"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
)

const seeds = 24

// fuzzText fuzzes a piece of text: as it stands, and as choices for a generator.
func fuzzText(f *testing.F, generate func(*gen.Source) *diff.Case, textOf func(*diff.Case) string, with func(text string) *diff.Case) {
	f.Helper()
	for i := range uint64(seeds) {
		f.Add(textOf(generate(gen.FromSeed(0, i))))
	}
	checker := fuzztest.New(f)
	f.Fuzz(func(t *testing.T, text string) {
		// The runtime has decoded an event before any handler sees it.
		checker.Check(t, with(strings.ToValidUTF8(text, "é")), generate(gen.FromBytes([]byte(text))), generate(fuzztest.Seeded([]byte(text))))
	})
}

func FuzzEvent(f *testing.F) {
	fuzzText(f, gen.Event, func(c *diff.Case) string { return c.Event }, func(event string) *diff.Case {
		return &diff.Case{Suite: diff.Consumer, Event: event, Value: diff.Field{Type: "json"}, Limits: gen.Limits}
	})
}

func FuzzHeaders(f *testing.F) {
	generate := func(s *gen.Source) *diff.Case { return gen.Headers(s, 4) }
	fuzzText(f, generate, func(c *diff.Case) string { return shape.Records(c.Event)[0].Get("headers").Text }, func(headers string) *diff.Case {
		return &diff.Case{Suite: diff.Consumer, Event: shape.Event(`{"headers":` + headers + "}"), Limits: gen.Limits}
	})
}

func FuzzAvroSchema(f *testing.F) {
	fuzzText(f, gen.AvroSchema, func(c *diff.Case) string { return c.Value.Schema }, func(schema string) *diff.Case {
		c := gen.ValueCase(diff.Field{Type: "avro", Schema: schema})
		c.Event = shape.Event(gen.Record(`"AA=="`, ""), gen.Record(shape.Quote(gen.Payload(fuzztest.Seeded([]byte(schema)), c.Value)), ""))
		return c
	})
}

func FuzzText(f *testing.F) { fuzztest.Values(f, "text") }

func FuzzJSON(f *testing.F) { fuzztest.Values(f, "json") }

// fuzzPayloads fuzzes payloads under generated schemas, which a number picks.
func fuzzPayloads(f *testing.F, suite diff.Suite) {
	f.Helper()
	field := func(schema uint16) diff.Field { return gen.Field(gen.FromSeed(0, uint64(schema)), suite) }
	for schema := range uint16(seeds) {
		f.Add(schema, gen.Payload(gen.FromSeed(1, uint64(schema)), field(schema)))
	}
	checker := fuzztest.New(f)
	f.Fuzz(func(t *testing.T, schema uint16, data []byte) {
		checker.Check(t, fuzztest.Around(field(schema), data)...)
	})
}

func FuzzAvroPayload(f *testing.F) { fuzzPayloads(f, diff.Avro) }

func FuzzProtobuf(f *testing.F) { fuzzPayloads(f, diff.Protobuf) }

// FuzzFrames reads a payload twice, for the reference's state, with each codec that knows of frames.
func FuzzFrames(f *testing.F) {
	fields := []diff.Field{
		{Type: "json"},
		{Type: "avro", Schema: `"string"`, Framing: frame.Confluent},
		{Type: "avro", Schema: `"string"`, Framing: frame.Glue},
		{Type: "protobuf", Schema: `syntax = "proto3"; message M { int32 id = 1; string name = 2; }`, Message: "M"},
		{Type: "protobuf", Decoder: "picky"},
	}
	for i := range 4 * len(fields) {
		for _, record := range shape.Records(gen.Records(gen.FromSeed(0, uint64(i)), fields[i%len(fields)], 1, gen.Limits).Event) {
			payload, _ := shape.Payload(record.Get("value"))
			id, _ := record.Get("valueSchemaMetadata").Get("schemaId").Unquoted()
			f.Add(uint8(i), id, payload)
		}
	}
	checker := fuzztest.New(f)
	f.Fuzz(func(t *testing.T, codec uint8, schemaID string, payload []byte) {
		field, metadata := fields[int(codec)%len(fields)], "{}"
		if schemaID != "" {
			metadata = `{"schemaId":` + string(diff.AppendText(nil, schemaID)) + "}"
		}
		c, record := gen.ValueCase(field), gen.Record(shape.Quote(payload), metadata)
		c.Event = shape.Event(record, record)
		checker.Check(t, c, gen.Records(fuzztest.Seeded(payload), field, 24, gen.Limits))
	})
}
