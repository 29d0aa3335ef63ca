package gen

import (
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// Limits are those of generated cases. With fewer items, damage that claims
// millions of them is refused at once.
var Limits = limit.Limits{Items: 4000}

// perSchema is how many payloads a schema gets: compiling one costs as much as a hundred reads.
const perSchema = 512

// perCaseBytes gives a wide schema fewer payloads, so that it takes no more than its share of the time.
const perCaseBytes = 80 << 10

// Draw returns a case of that suite, and any cheap ones that go with it.
func Draw(s *Source, suite diff.Suite) []*diff.Case {
	cases := []*diff.Case{Case(s, suite)}
	switch {
	case suite == diff.Consumer:
		cases = append(cases, oddRecords(s), Records(s, diff.Field{}, perSchema, Limits), misspeltEvent(s), misspeltEvent(s))
		for range 14 {
			cases = append(cases, mistypedEvent(s))
		}
		cases = append(cases, strayControlEvent(s), strayControlEvent(s))
		if s.OneIn(4) {
			cases = append(cases, sizedEvent(s))
		}
	case suite == diff.JSON && s.OneIn(8):
		cases = append(cases, inflatedCase(s))
	case suite == diff.Protobuf && s.OneIn(2):
		defaults := func(s *Source) *diff.Case { return Records(s, s.protoDefaults(), 1, Limits) }
		maps := func(s *Source) *diff.Case { return tellingMaps(s, suite) }
		cases = append(cases, pick(s, defaults, maps, boundedProtoCase)(s))
	case suite == diff.Avro:
		if cases = append(cases, smallAvroCases(s)...); s.OneIn(3) {
			cases = append(cases, tellingMaps(s, suite))
		}
	}
	return cases
}

// smallAvroCases let each piece of damage meet each kind of type, at a tenth of the cost.
func smallAvroCases(s *Source) (cases []*diff.Case) {
	const valid, damaged = 5, 8
	for i := range valid + damaged {
		author := s.themedAvroAuthor()
		if i >= valid && !s.OneIn(4) {
			author = s.smallAvroSchema
		}
		c := Records(s, diff.Field{Type: "avro", Schema: author()}, 1, Limits)
		if i >= valid {
			c.Value.Schema, c.Encoded = s.damagedAvroSchema(c.Value.Schema), nil
		}
		cases = append(cases, c)
	}
	return cases
}

// Case returns a case of that suite.
func Case(s *Source, suite diff.Suite) *diff.Case {
	if suite == diff.Consumer {
		return Event(s)
	}
	field, count := Field(s, suite), perSchema
	limits := Limits
	switch {
	case suite == diff.Avro && s.OneIn(2):
		return AvroSchema(s)
	case suite == diff.Protobuf && s.OneIn(12):
		field, count = diff.Field{Type: "protobuf", Decoder: pick(s, "accept", "picky", "picky", "throw")}, count/8
	case suite == diff.JSON && s.OneIn(40):
		return nestedCase(s)
	case s.OneIn(20):
		count, limits = count/8, limit.Limits{Depth: s.between(1, 5), Items: s.between(1, 16)}
	}
	c := Records(s, field, count, limits)
	if s.OneIn(12) {
		c.Printed, c.Encoded = true, nil
	}
	return c
}

// Field returns a configuration for that suite, with a new valid schema if it needs one.
func Field(s *Source, suite diff.Suite) diff.Field {
	switch suite {
	case diff.JSON:
		return diff.Field{Type: "json"}
	case diff.Avro:
		return diff.Field{Type: "avro", Schema: s.avroSchema()}
	case diff.Protobuf:
		return s.protoSchema()
	default:
		return diff.Field{}
	}
}

// AvroSchema returns a case that is about its schema, which is likely to be invalid.
func AvroSchema(s *Source) *diff.Case {
	c := Records(s, Field(s, diff.Avro), 2, Limits)
	if !s.OneIn(6) {
		c.Value.Schema, c.Encoded = s.damagedAvroSchema(c.Value.Schema), nil
	}
	return c
}

// Records returns a case that reads count values under a valid schema. Most come
// by one route, as on a real topic, so that the reference's state builds up.
func Records(s *Source, field diff.Field, count int, limits limit.Limits) *diff.Case {
	usual := s.route()
	if field.Type == "avro" && !usual.integrated && field.Framing == frame.None {
		field.Framing = usual.registry
	}
	// Behind a header, the reference gives one error after another.
	if usual.registry != frame.None && !usual.integrated {
		count = (count + 7) / 8
	}
	c := ValueCase(field)
	c.Limits = limits
	write := s.payloads(field, limits)
	// Small schemas give the same payload again and again, which teaches nothing.
	records, seen := make([]string, 0, count), make(map[string]bool, count)
	for size := 0; count > 0 && size < perCaseBytes; count-- {
		route := usual
		if s.OneIn(32) {
			route = s.route()
		}
		s.beginPayload()
		body, encoded := write()
		payload, metadata, intact := s.deliver(field, route, body)
		text := shape.Quote(payload)
		if s.OneIn(50) {
			text, intact = s.damageBase64(payload), false
		}
		record := Record(text, metadata)
		if size += len(record) + len(field.Schema)/8; seen[record] {
			continue
		}
		if records, seen[record] = append(records, record), true; intact && encoded != "" {
			if c.Encoded == nil {
				c.Encoded = make(map[string]string, count)
			}
			c.Encoded[diff.At(len(records)-1, diff.ReadValue)] = encoded
		}
	}
	c.Event = shape.Event(records...)
	return c
}

// Payload returns one payload for field, with no frame.
func Payload(s *Source, field diff.Field) []byte {
	s.beginPayload()
	body, _ := s.payloads(field, Limits)()
	return body
}

// ValueCase returns a case, as yet without an event, that reads values with field.
func ValueCase(field diff.Field) *diff.Case {
	suite := diff.Suite(field.Type)
	if suite == "" {
		suite = diff.Consumer
	}
	return &diff.Case{Suite: suite, Value: field, Reads: []diff.Read{diff.ReadValue}, Limits: Limits}
}

// Record returns a record that has a value, and metadata unless that is empty. Both are JSON.
func Record(value, metadata string) string {
	if metadata == "" {
		return `{"value":` + value + "}"
	}
	return `{"value":` + value + `,"valueSchemaMetadata":` + metadata + "}"
}

// payloads returns what writes a payload for field, and says what it holds if that is known.
func (s *Source) payloads(field diff.Field, limits limit.Limits) func() (body []byte, encoded string) {
	switch field.Type {
	case "json":
		return func() ([]byte, string) { return s.jsonText(), "" }
	case "avro":
		root := shape.ParseAvro(field.Schema)
		return func() ([]byte, string) { return s.avroPayload(root, limits) }
	case "protobuf":
		if field.Decoder != "" {
			return func() ([]byte, string) { return append([]byte{8}, s.binary(s.Intn(4))...), "" }
		}
		// A file that does not compile gets text, and is found out when the case runs.
		if message, err := shape.Message(field); err == nil {
			return func() ([]byte, string) { return s.protoPayload(message), "" }
		}
	}
	return func() ([]byte, string) { return s.text(true), "" }
}
