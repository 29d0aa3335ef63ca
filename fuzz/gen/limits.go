package gen

import (
	"bytes"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// No oracle has our limits, so each case here says for itself what must come of it.

// nestedCase returns documents at and around the limits.
func nestedCase(s *Source) *diff.Case {
	c := ValueCase(diff.Field{Type: "json"})
	count := 16
	if c.Limits = (limit.Limits{Depth: s.between(1, 6), Items: s.between(1, 12)}); s.OneIn(4) {
		c.Limits, count = Limits, 2
	}
	c.Encoded = map[string]string{}
	records := make([]string, count)
	for i := range records {
		text, encoded := s.nestedJSON(c.Limits.OrDefaults())
		records[i], c.Encoded[diff.At(i, diff.ReadValue)] = Record(shape.Quote([]byte(text)), ""), encoded
	}
	c.Event = shape.Event(records...)
	return c
}

// boundedProtoCase returns messages at and around the limits. Each value on the wire is an item.
func boundedProtoCase(s *Source) *diff.Case {
	c := ValueCase(diff.Field{Type: "protobuf", Message: "M", Schema: `syntax = "proto3"; message M { M m = 1; repeated bool b = 2; }`})
	c.Limits, c.Encoded = limit.Limits{Depth: s.between(1, 6), Items: s.between(1, 12)}, map[string]string{}
	records := make([]string, 8)
	for i := range records {
		depth, flags := s.between(1, c.Limits.Depth+1), s.between(1, c.Limits.Items+1)
		payload := pick(s, bytes.Repeat([]byte{0x10, 1}, flags), protowire.AppendBytes([]byte{0x12}, bytes.Repeat([]byte{1}, flags)))
		datum := `{"b":[true` + strings.Repeat(",true", flags-1) + "]}"
		for range depth - 1 {
			payload, datum = protowire.AppendBytes([]byte{0x0A}, payload), `{"m":`+datum+"}"
		}
		if depth > c.Limits.Depth || depth-1+flags > c.Limits.Items {
			datum = diff.Malformed
		}
		records[i], c.Encoded[diff.At(i, diff.ReadValue)] = Record(shape.Quote(payload), "{}"), datum
	}
	c.Event = shape.Event(records...)
	return c
}

// inflatedCase returns compressed Glue frames at and around the limit, some with more after their stream.
func inflatedCase(s *Source) *diff.Case {
	c := ValueCase(diff.Field{Type: "json"})
	c.Limits.InflatedBytes, c.Encoded = pick(s, 4+s.size(2000), 4+s.size(2000), 1<<s.between(12, 16)), map[string]string{}
	records := make([]string, 8)
	for i := range records {
		text := `"` + strings.Repeat("a", c.Limits.InflatedBytes-2+int(s.nudge())) + `"`
		after := s.binary(pick(s, 0, 0, 0, 1, 2))
		records[i] = Record(shape.Quote(slices.Concat([]byte{3, 5}, s.binary(16), deflated([]byte(text)), after)), "")
		if len(text) > c.Limits.InflatedBytes || len(after) > 0 {
			text = diff.Malformed
		}
		c.Encoded[diff.At(i, diff.ReadValue)] = text
	}
	c.Event = shape.Event(records...)
	return c
}

// sizedEvent returns an event at or around the limit.
func sizedEvent(s *Source) *diff.Case {
	c := ValueCase(diff.Field{})
	c.Event = shape.Event(Record(shape.Quote(s.text(false)), ""))
	c.Limits.EventBytes, c.Encoded = len(c.Event)+int(s.nudge()), map[string]string{"event": "{}"}
	if len(c.Event) > c.Limits.EventBytes {
		c.Encoded["event"] = diff.Malformed
	}
	return c
}
