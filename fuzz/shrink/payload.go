package shrink

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
)

// A slot is a key or value in a case.
type slot struct {
	c              *diff.Case
	read           diff.Read
	record, member diff.Tree
	payload        []byte
}

func slots(c *diff.Case) (all []slot) {
	for _, record := range shape.Records(c.Event) {
		for _, read := range sides {
			member := record.Get(string(read))
			if payload, ok := shape.Payload(member); ok && slices.Contains(c.ReadsOrAll(), read) {
				all = append(all, slot{c, read, record, member, payload})
			}
		}
	}
	return all
}

func (s slot) field() diff.Field { return *s.c.Field(s.read) }

func (s slot) with(payload []byte) *diff.Case {
	return edit(s.c, func(c *diff.Case) { c.Event = shape.Replace(c.Event, s.member, shape.Quote(payload)) })
}

// bare returns a case of this one payload as a value, with no frame and no schema id.
func (s slot) bare(field diff.Field, payload []byte) *diff.Case {
	metadata := ""
	if field.Type == "protobuf" {
		metadata = `,"valueSchemaMetadata":{}`
	}
	field.Framing = frame.None
	return edit(s.c, func(c *diff.Case) {
		c.Key, c.Value, c.Reads, c.Order = diff.Field{}, field, []diff.Read{diff.ReadValue}, nil
		c.Event = shape.Event(`{"value":` + shape.Quote(payload) + metadata + "}")
	})
}

// Parts yields, each as a case of its own, the values that a case's payloads hold
// whole, and a printed case unprinted. If one of them diverges alone, its cause is at work in the case too.
func Parts(c *diff.Case) iter.Seq[*diff.Case] {
	return func(yield func(*diff.Case) bool) {
		if c.Printed && !yield(edit(c, func(c *diff.Case) { c.Printed = false })) {
			return
		}
		for _, s := range slots(c) {
			field, body := s.field(), s.body()
			if !yield(s.bare(field, body)) {
				return
			}
			for part, payload := range partsOf(field, body) {
				if !yield(s.bare(part, payload)) {
					return
				}
			}
		}
	}
}

// body returns the payload without any frame or indexes that are well-formed.
func (s slot) body() []byte {
	body, registry := s.payload, frame.None
	if id, ok := s.record.Get(string(s.read) + "SchemaMetadata").Get("schemaId").Unquoted(); ok {
		if registry = frame.Confluent; len(id) > 10 {
			registry = frame.Glue
		}
	} else if field := s.field(); field.Type != "" && (field.Type != "avro" || field.Framing != frame.None) {
		if stripped, err := frame.Detect(body).Strip(body, s.c.Limits); err == nil {
			registry, body = frame.Detect(body), stripped
		}
	}
	if n, err := registry.IndexLength(body); err == nil && s.field().Type == "protobuf" {
		return body[n:]
	}
	return body
}

func partsOf(field diff.Field, body []byte) iter.Seq2[diff.Field, []byte] {
	return func(yield func(diff.Field, []byte) bool) {
		part := field
		switch field.Type {
		case "avro":
			for _, value := range walkAvro(field.Schema, body) {
				if part.Schema = value.Source.Text; len(part.Schema) < len(field.Schema) && !yield(part, body[value.start:value.end]) {
					return
				}
			}
		case "protobuf":
			message, err := shape.Message(field)
			for _, f := range splitFields(body) {
				if err != nil || len(f.whole) < len(body) && !yield(field, f.whole) {
					return
				}
				if fd := message.Fields().ByNumber(f.number); fd != nil && fd.Message() != nil && !fd.IsMap() && f.wire == protowire.BytesType {
					if part.Message = string(fd.Message().FullName()); !yield(part, f.body) {
						return
					}
				}
			}
		}
	}
}

func simplerPayloads(c *diff.Case) iter.Seq[*diff.Case] {
	return func(yield func(*diff.Case) bool) {
		for _, s := range slots(c) {
			offer := func(payload []byte) bool { return yield(s.with(payload)) }
			switch s.field().Type {
			case "json":
				for text := range simplerJSON(string(s.payload)) {
					if !offer([]byte(text)) {
						return
					}
				}
			case "protobuf":
				if body := s.body(); bytes.HasSuffix(s.payload, body) {
					prefix := s.payload[:len(s.payload)-len(body)]
					if !simplerMessage(body, func(body []byte) bool { return offer(slices.Concat(prefix, body)) }) {
						return
					}
				}
			}
			if !simplerBytes(s.payload, offer) {
				return
			}
		}
	}
}

// simplerBytes offers fewer bytes, and then lower ones. Like each function here
// that takes an offer, it reports whether more are wanted.
func simplerBytes(b []byte, offer func([]byte) bool) bool {
	for from, to := range gaps(len(b)) {
		if !offer(without(b, from, to)) {
			return false
		}
	}
	for from, to := range gaps(len(b)) {
		for _, plain := range []byte{0, '0', 'a'} {
			if lowered := bytes.Repeat([]byte{plain}, to-from); bytes.Compare(lowered, b[from:to]) < 0 && !offer(slices.Concat(b[:from], lowered, b[to:])) {
				return false
			}
		}
	}
	for i := range min(len(b), 16) {
		for n := range smaller(uint64(b[i])) {
			if !offer(slices.Concat(b[:i], []byte{byte(n)}, b[i+1:])) {
				return false
			}
		}
	}
	return true
}

// smaller yields numbers below n, as a binary search for the least would try them.
func smaller(n uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		if n > 0 && !yield(0) {
			return
		}
		for bit := 63; bit >= 0; bit-- {
			if step := uint64(1) << bit; step <= n && !yield(n-step) {
				return
			}
		}
	}
}

// A wireField is one field of a Protobuf message.
type wireField struct {
	number           protowire.Number
	wire             protowire.Type
	whole, tag, body []byte
}

// splitFields parts a message into fields. What is malformed stays together, as the last.
func splitFields(message []byte) (fields []wireField) {
	for len(message) > 0 {
		number, wire, size := protowire.ConsumeField(message)
		if size < 0 {
			return append(fields, wireField{whole: message, wire: -1})
		}
		_, _, tagSize := protowire.ConsumeTag(message)
		f := wireField{number, wire, message[:size], message[:tagSize], message[tagSize:size]}
		if wire == protowire.BytesType {
			f.body, _ = protowire.ConsumeBytes(f.body)
		}
		fields, message = append(fields, f), message[size:]
	}
	return fields
}

func simplerMessage(message []byte, offer func([]byte) bool) bool {
	fields := splitFields(message)
	pieces := make([][]byte, len(fields))
	for i, f := range fields {
		pieces[i] = f.whole
	}
	for from, to := range gaps(len(pieces)) {
		if !offer(slices.Concat(without(pieces, from, to)...)) {
			return false
		}
	}
	for i, f := range fields {
		replace := func(value []byte) bool {
			return offer(slices.Concat(slices.Concat(pieces[:i]...), f.tag, value, slices.Concat(pieces[i+1:]...)))
		}
		resize := func(body []byte) bool { return replace(protowire.AppendBytes(nil, body)) }
		switch f.wire {
		case protowire.BytesType:
			if !simplerMessage(f.body, resize) || !simplerBytes(f.body, resize) {
				return false
			}
		case protowire.VarintType:
			if !smallerVarint(f.body, replace) {
				return false
			}
		default:
		}
	}
	return true
}

func smallerVarint(encoded []byte, offer func([]byte) bool) bool {
	n, size := binary.Uvarint(encoded)
	if plain := binary.AppendUvarint(nil, n); size > len(plain) && !offer(plain) {
		return false
	}
	for less := range smaller(n) {
		if !offer(binary.AppendUvarint(nil, less)) {
			return false
		}
	}
	return true
}
