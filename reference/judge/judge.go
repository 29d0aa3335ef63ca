// Package judge says what a payload really holds, by way of implementations that
// share nothing with ours or the reference's: encoding/json, hamba/avro,
// protobuf-go and x/text.
//
// A judge speaks only where it is sure. It passes over odd envelopes, hooks, and
// whatever its library is known to get wrong.
package judge

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// Engine is the judges, as one engine.
type Engine struct{}

// errNoOpinion is a judge declining. Any other error is a verdict: malformed.
var errNoOpinion = errors.New("no opinion")

// Observe implements [diff.Engine].
func (Engine) Observe(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	observations := make([]diff.Observation, len(cases))
	for i, c := range cases {
		if c.Printed || c.Twist != "" {
			continue
		}
		observations[i].Steps = opinionsOn(c)
	}
	return observations, ctx.Err()
}

func opinionsOn(c *diff.Case) (steps []diff.Step) {
	all := records(c.Event)
	var sides []*side
	for _, read := range [...]diff.Read{diff.ReadKey, diff.ReadValue} {
		if field := c.Field(read); slices.Contains(c.ReadsOrAll(), read) && field.Parser == "" && field.Decoder == "" && !field.Defaults {
			sides = append(sides, &side{read: read, field: *field})
		}
	}
	for n, record := range all {
		for _, s := range sides {
			at := diff.At(n, s.read)
			// An empty key is not decoded, and what the author encoded would outrank an opinion.
			if s.read == diff.ReadKey && record.Get("key").Text == `""` || s.read == diff.ReadValue && c.Encoded[at] != "" {
				continue
			}
			switch datum, err := s.judge(record); {
			case err == nil:
				steps = append(slices.Grow(steps, len(all)-n), diff.Step{At: at, Value: diff.Datum(datum)})
			case !errors.Is(err, errNoOpinion):
				// The library's message is left out: protobuf-go's changes from build to build.
				steps = append(steps, diff.Step{At: at, Error: &diff.Error{}})
			}
		}
	}
	return steps
}

// records flattens an event whose order does not depend on JavaScript's rules.
func records(event string) (all []diff.Tree) {
	const levels = 4 // the event, its records member, each partition and each record
	tree, err := diff.ParseTreeTo(event, levels)
	if err != nil || !tree.Get("records").IsObject() {
		return nil
	}
	seen := map[string]bool{}
	for _, partition := range tree.Get("records").Children {
		if seen[partition.Name] || strings.Trim(partition.Name, "0123456789") == "" || !partition.IsArray() {
			return nil
		}
		seen[partition.Name], all = true, append(all, partition.Children...)
	}
	return all
}

// A side is the keys of one case, or its values.
type side struct {
	read  diff.Read
	field diff.Field
	// What its records share.
	metadata diff.Tree
	proto    *protoJudge
	// Room for the record in hand.
	payload, datum []byte
}

// judge returns a datum that lasts until the next call.
func (s *side) judge(record diff.Tree) (datum []byte, err error) {
	encoded, isText := record.Get(string(s.read)).Unquoted()
	s.payload, err = base64.StdEncoding.AppendDecode(s.payload[:0], []byte(encoded))
	if !isText || err != nil || strings.Contains(encoded, "\r") || strings.Contains(encoded, "\n") {
		return nil, errNoOpinion
	}
	if metadata := record.Get(string(s.read) + "SchemaMetadata").Text; metadata != s.metadata.Text {
		s.metadata, _ = diff.ParseTreeTo(metadata, 1) // it fails only where there is none
	}
	if datum, err = s.appendOpinion(s.datum[:0], s.payload, s.metadata.Get("schemaId")); err == nil {
		s.datum = datum
	}
	return datum, err
}

func (s *side) appendOpinion(dst, payload []byte, schemaID diff.Tree) (datum []byte, err error) {
	field := &s.field
	// hamba panics on a default inside its own record, for one.
	defer func() {
		if recover() != nil {
			datum, err = nil, errNoOpinion
		}
	}()
	if field.Type == "" {
		return diff.AppendText(dst, text(bytes.TrimPrefix(payload, byteOrderMark))), nil
	}
	registry := frame.None
	id, isText := schemaID.Unquoted()
	switch {
	case schemaID.Text == "" && (field.Type != "avro" || field.Framing != frame.None):
		if registry, payload, err = unframe(payload); field.Type == "avro" && registry != field.Framing {
			return nil, errNoOpinion
		} else if err != nil {
			return nil, err
		}
	case isText && len(id) == len("01234567-89ab-cdef-0123-456789abcdef") && strings.Count(id, "-") == 4:
		registry = frame.Glue
	case isText && id != "" && len(id) <= len("2147483647") && strings.Trim(id, "0123456789") == "":
		registry = frame.Confluent
	case schemaID.Text != "":
		return nil, errNoOpinion
	}
	switch field.Type {
	case "json":
		return jsonOpinion(dst, payload)
	case "avro":
		return avroOpinion(dst, field.Schema, payload)
	case "protobuf":
		if s.proto == nil {
			s.proto = newProtoJudge(*field)
		}
		return s.proto.opinion(dst, registry, payload)
	}
	return nil, errNoOpinion
}

func unframe(payload []byte) (frame.Format, []byte, error) {
	switch {
	case len(payload) >= 5 && payload[0] == 0:
		return frame.Confluent, payload[5:], nil
	case len(payload) >= 18 && bytes.HasPrefix(payload, []byte{3, 0}):
		return frame.Glue, payload[18:], nil
	case len(payload) >= 18 && bytes.HasPrefix(payload, []byte{3, 5}):
		compressed := bytes.NewReader(payload[18:])
		stream, err := zlib.NewReader(compressed)
		if err != nil {
			return frame.Glue, nil, err
		}
		body, err := io.ReadAll(io.LimitReader(stream, limit.DefaultInflatedBytes))
		switch {
		case len(body) == limit.DefaultInflatedBytes:
			err = errNoOpinion
		case compressed.Len() > 0:
			err = errors.New("the frame goes on after its one stream")
		}
		return frame.Glue, body, err
	}
	return frame.None, payload, nil
}

var byteOrderMark = []byte("\uFEFF")

// text decodes UTF-8, with WHATWG's replacements.
func text(b []byte) string {
	if utf8.Valid(b) {
		return string(b)
	}
	// x/text takes all of an unfinished sequence at the very end for one error.
	decoded, _ := unicode.UTF8.NewDecoder().String(string(b) + "    ")
	return decoded[:len(decoded)-4]
}
