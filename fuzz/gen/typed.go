package gen

import (
	"encoding/binary"
	"strconv"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// In the typed suite a JSON or Avro field's Message says what it is read into.
// With none that is any.
const (
	// IntoStruct is the Go type that the field's Avro schema describes.
	IntoStruct = "struct"
	// IntoEvolved is that of a later version of the schema.
	IntoEvolved = "evolved"
)

// structSchemas bounds the schemas that become Go types, since a program never
// frees a type. Their values are as new as any.
const structSchemas = 4096

// generatedTypes have generated code in protobuf-go, which takes other paths through it than dynamicpb does.
// go_features imports descriptor, and extends it: protobuf-go always knows that extension, so the oracle must too.
var generatedTypes = [][2]string{{"type", "Type"}, {"struct", "Struct"}, {"api", "Api"}, {"go_features", "FileDescriptorProto"}}

// Typed returns a case of the typed suite. What it says is encoded has the dynamic path's shape.
func Typed(s *Source) (c *diff.Case) {
	const count = 48
	limits := Limits
	if s.OneIn(8) {
		limits = limit.Limits{Depth: s.between(1, 5), Items: s.between(1, 16)}
	}
	switch s.Intn(12) {
	case 0:
		c = Event(s)
		c.Key, c.Value, c.Reads, c.Order, c.Printed = withoutHooks(c.Key), withoutHooks(c.Value), nil, nil, false
	case 1:
		c = Records(s, Field(s, diff.JSON), count, limits)
	case 2:
		c = nestedCase(s)
	case 3, 4:
		c = s.jsonStructs(count, limits)
	case 5:
		if s.OneIn(2) {
			c = Records(s, Field(s, diff.Avro), count, limits)
		} else {
			c = Records(s, diff.Field{Type: "avro", Schema: s.themedAvroAuthor()()}, count/8, limits)
		}
	case 6, 7:
		c = Records(s, diff.Field{Type: "avro", Schema: s.structSchema(), Message: IntoStruct}, count, limits)
	case 8:
		c = s.evolvedRecords(count, limits)
	case 9:
		known := pick(s, generatedTypes...)
		c = Records(s, diff.Field{Type: "protobuf", Schema: `import "google/protobuf/` + known[0] + `.proto";`, Message: "google.protobuf." + known[1]}, count, limits)
	default:
		c = Records(s, withoutHooks(Field(s, diff.Protobuf)), count, limits)
	}
	c.Suite = diff.Typed
	return c
}

// withoutHooks drops what only the dynamic path has.
func withoutHooks(field diff.Field) diff.Field {
	if field.Decoder != "" || field.Type != "json" && field.Schema == "" {
		return diff.Field{}
	}
	field.Parser, field.Defaults = "", false
	return field
}

func (s *Source) structSchema() string {
	return FromSeed(0, uint64(s.Intn(structSchemas))).avroSchema()
}

// evolvedRecords names the schema that wrote them as 1, in their metadata or their frames.
func (s *Source) evolvedRecords(count int, limits limit.Limits) *diff.Case {
	c := ValueCase(diff.Field{Type: "avro", Schema: s.structSchema(), Message: IntoEvolved, Framing: "confluent"})
	write, records := s.payloads(c.Value, limits), make([]string, count)
	for i := range records {
		s.beginPayload()
		if body, _ := write(); s.OneIn(2) {
			records[i] = Record(shape.Quote(body), `{"dataFormat":"AVRO","schemaId":"1"}`)
		} else {
			records[i] = Record(shape.Quote(append(binary.BigEndian.AppendUint32([]byte{0}, 1), body...)), "")
		}
	}
	c.Event, c.Limits = shape.Event(records...), limits
	return c
}

func (s *Source) jsonStructs(count int, limits limit.Limits) *diff.Case {
	c := ValueCase(diff.Field{Type: "json", Schema: s.structSchema(), Message: IntoStruct})
	root, route, records := shape.ParseAvro(c.Value.Schema), s.route(), make([]string, count)
	for i := range records {
		s.beginPayload()
		w := s.jsonWriter(true)
		if w.shaped(root); s.flaw() {
			w.out = s.damageText(w.out)
		}
		payload, metadata, _ := s.deliver(c.Value, route, w.out)
		records[i] = Record(shape.Quote(payload), metadata)
	}
	c.Event, c.Limits = shape.Event(records...), limits
	return c
}

// shaped writes a value that nearly always fits t.
func (w *jsonWriter) shaped(t *shape.AvroType) {
	if w.flaw() {
		w.value()
		return
	}
	switch t.Kind {
	case "boolean":
		w.token(pick(w.Source, "true", "false"))
	case "int":
		w.token(strconv.FormatInt(w.integer(pick(w.Source, 32, 32, 32, 32, 32, 33)), 10))
	case "long":
		w.token(strconv.FormatInt(w.integer(64), 10))
	case "float", "double":
		w.token(w.jsonNumber())
	case "string", "bytes", "enum", "fixed":
		w.string()
	case "union":
		w.shaped(pick(w.Source, t.Parts...))
	case "array":
		w.list("[", "]", w.count(), func(int) { w.shaped(t.Parts[0]) })
	case "map":
		w.list("{", "}", w.count(), func(int) {
			w.name(w.key())
			w.shaped(t.Parts[0])
		})
	case "record":
		w.members(t)
	default:
		w.token("null")
	}
}

// members writes a record's fields in any order, with an unknown one now and then in place of one.
func (w *jsonWriter) members(t *shape.AvroType) {
	order := make([]int, len(t.Parts))
	for i := range order {
		order[i] = i
	}
	if w.left--; w.left < 0 {
		order = nil // so that a recursive type ends
	}
	shuffle(w.Source, order)
	w.list("{", "}", len(order), func(i int) {
		if w.OneIn(12) {
			w.name(w.key())
			w.value()
		} else {
			w.name(t.Labels[order[i]])
			w.shaped(t.Parts[order[i]])
		}
	})
}
