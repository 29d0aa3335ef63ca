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
		key, value := slices.Contains(c.ReadsOrAll(), diff.ReadKey), slices.Contains(c.ReadsOrAll(), diff.ReadValue)
		for n, record := range records(c.Event) {
			if key && record.Get("key").Text != `""` {
				observations[i].Steps = appendOpinion(observations[i].Steps, n, record, diff.ReadKey, c.Key)
			}
			if value && c.Encoded[diff.At(n, diff.ReadValue)] == "" { // which would outrank it
				observations[i].Steps = appendOpinion(observations[i].Steps, n, record, diff.ReadValue, c.Value)
			}
		}
	}
	return observations, ctx.Err()
}

// records flattens an event whose order does not depend on JavaScript's rules.
func records(event string) (all []diff.Tree) {
	tree, err := diff.ParseTree(event)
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

func appendOpinion(steps []diff.Step, n int, record diff.Tree, read diff.Read, field diff.Field) []diff.Step {
	encoded, isText := record.Get(string(read)).Unquoted()
	payload, err := base64.StdEncoding.DecodeString(encoded)
	if !isText || err != nil || strings.ContainsAny(encoded, "\r\n") || field.Parser != "" || field.Decoder != "" || field.Defaults {
		return steps
	}
	datum, err := opinion(field, payload, record.Get(string(read)+"SchemaMetadata").Get("schemaId"))
	switch {
	case err == nil:
		return append(steps, diff.Step{At: diff.At(n, read), Value: diff.Datum(datum)})
	case errors.Is(err, errNoOpinion):
		return steps
	}
	// The library's message is left out: protobuf-go's changes from build to build.
	return append(steps, diff.Step{At: diff.At(n, read), Error: &diff.Error{}})
}

func opinion(field diff.Field, payload []byte, schemaID diff.Tree) (datum []byte, err error) {
	// hamba panics on a default inside its own record, for one.
	defer func() {
		if recover() != nil {
			datum, err = nil, errNoOpinion
		}
	}()
	if field.Type == "" {
		return diff.AppendText(nil, text(bytes.TrimPrefix(payload, byteOrderMark))), nil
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
		return jsonOpinion(payload)
	case "avro":
		return avroOpinion(field.Schema, payload)
	case "protobuf":
		return protobufOpinion(field, registry, payload)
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
