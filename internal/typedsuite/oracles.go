package typedsuite

import (
	"context"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/subject"
	"github.com/kafkaparity/kafkaparity/reference/judge"
)

func dynamic(ctx context.Context, c *diff.Case) diff.Observation {
	observations, _ := subject.With(quirk.None).Observe(ctx, []*diff.Case{c}) // its only error is ctx's, which the engine reports
	return observations[0]
}

func observeDynamic(ctx context.Context, c *diff.Case) diff.Observation {
	// The dynamic path would fail each read instead. Without this, shrinking drifts to any invalid schema.
	for _, field := range []diff.Field{c.Key, c.Value} {
		if field.Type != "avro" {
			continue
		}
		if err := avro.New(field.Schema).Err(); err != nil {
			return diff.Observation{Steps: []diff.Step{{At: "setup", Error: thrown(err)}}}
		}
	}
	asked := *c
	asked.Reads, asked.Order = messageReads, nil
	seen := dynamic(ctx, &asked)
	if len(seen.Steps) == 0 {
		return seen
	}
	if e := seen.Steps[0].Error; e != nil {
		return diff.Observation{Steps: []diff.Step{{At: seen.Steps[0].At, Error: errorOf(e.Name, string(e.Message), e.Limit)}}}
	}
	key, value, steps := projectionOf(c.Key), projectionOf(c.Value), []diff.Step{{At: "event", Value: "null"}}
	for i, payloads := range seen.Payloads {
		parts := seen.Steps[1+i*len(messageReads):]
		steps = appendMessage(steps, c, i, []diff.Step{key.step(parts[0], payloads[0]), value.step(parts[1], payloads[1]), projection(flatHeaders).step(parts[2], "")})
	}
	return diff.Observation{Steps: steps}
}

// observeJudges speaks of values in records that have nothing else to fail on.
// The Protobuf judge is protobuf-go, which cannot judge a path that is built on it.
func observeJudges(ctx context.Context, c *diff.Case) (o diff.Observation) {
	if !slices.Equal(c.Reads, []diff.Read{diff.ReadValue}) || c.Value.Type == "protobuf" {
		return o
	}
	opinions, _ := judge.Engine{}.Observe(ctx, []*diff.Case{c}) // its only error is ctx's
	project, payloads := projectionOf(c.Value), payloadsOf(ctx, c)
	for _, step := range opinions[0].Steps {
		record, _, _ := diff.ParseAt(step.At)
		if record < len(payloads) {
			o.Steps = append(o.Steps, project.step(step, payloads[record][1]))
		}
	}
	return o
}

// A projection gives the Go value that is owed for a dynamic one, or false if an
// error is. The payload is as the event has it, in base64.
type projection func(dynamic diff.Tree, payload string) (datum string, fits bool)

func projectionOf(field diff.Field) projection {
	switch field.Type {
	case "json":
		return jsonProjection(field)
	case "avro":
		return avroProjection(field)
	case "protobuf":
		return protobufProjection(field)
	}
	return func(text diff.Tree, _ string) (string, bool) { return text.Text, true }
}

func (project projection) step(dynamic diff.Step, payload string) diff.Step {
	if e := dynamic.Error; e != nil {
		return diff.Step{At: dynamic.At, Error: errorOf(e.Name, string(e.Message), e.Limit)}
	}
	if dynamic.Value == diff.Undefined || dynamic.Value == "null" && payload == "" {
		return diff.Step{At: dynamic.At, Value: "null"}
	}
	tree, _ := diff.ParseTree(string(dynamic.Value)) // a datum is JSON
	// A diagnostic says that the text was not JSON.
	if dynamic.Logged == "" {
		if datum, fits := project(tree, payload); fits {
			return diff.Step{At: dynamic.At, Value: diff.Datum(datum)}
		}
	}
	return diff.Step{At: dynamic.At, Error: errorOf("KafkaConsumerDeserializationError", "no Go value is owed", "")}
}

func flatHeaders(objects diff.Tree, _ string) (string, bool) {
	dst := []byte{'['}
	for _, object := range objects.Children {
		for _, header := range object.Children {
			dst = appendHeader(dst, nameOf(header), header.Text)
		}
	}
	return headersDatum(dst), true
}

func appendHeader(dst []byte, name, datum string) []byte {
	return append(append(diff.AppendName(append(dst, '{'), name), datum...), '}', ',')
}

// headersDatum ends a list of headers. A message does not tell none from null.
func headersDatum(list []byte) string {
	if len(list) == 1 {
		return "null"
	}
	return string(diff.Close(list, ']'))
}

// projectAll projects an array's items, or a map's members.
func projectAll(container diff.Tree, each func(diff.Tree) (string, bool)) (string, bool) {
	items, members := make([]string, len(container.Children)), object{}
	for i, child := range container.Children {
		var fits bool
		if items[i], fits = each(child); !fits {
			return "", false
		}
		members[nameOf(child)] = items[i]
	}
	if container.IsArray() {
		return "[" + strings.Join(items, ",") + "]", true
	}
	return members.datum(), true
}
