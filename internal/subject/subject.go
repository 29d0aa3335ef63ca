// Package subject makes an engine of the Go implementation, through its public API.
package subject

import (
	"context"
	"errors"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// With is the implementation as a [diff.Subject].
func With(quirks quirk.Set) diff.Engine { return engine{quirks} }

type engine struct{ quirks quirk.Set }

func (e engine) Observe(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	return diff.Each(func(c *diff.Case) diff.Observation { return e.observe(ctx, c) }).Observe(ctx, cases)
}

// A session is one case in progress.
type session struct {
	c             *diff.Case
	steps         []diff.Step
	payloads      [][2]string
	logged, calls []value.Value // in the current step
	guess         protobuf.IndexGuess
	parses        int64
	// reenter reads another record from inside a decode function.
	reenter func() (value.Value, error)
	scratch []byte
}

func (e engine) observe(ctx context.Context, c *diff.Case) diff.Observation {
	s := &session{c: c}
	if config, err := s.config(e.quirks); err != nil {
		s.add("setup", value.Undefined(), err)
	} else if _, err := consumer.NewHandler(s.handle, config).Invoke(ctx, []byte(c.Event)); err != nil {
		s.add("event", value.Undefined(), err)
	}
	return diff.Observation{Steps: s.steps, Payloads: s.payloads}
}

func (s *session) handle(ctx context.Context, event *consumer.Event) (*struct{}, error) {
	s.add("event", overlay(event.Fields(), map[string]value.Value{
		"eventSource":      value.String(event.EventSource),
		"eventSourceArn":   value.String(event.EventSourceARN),
		"bootstrapServers": value.String(event.BootstrapServers),
	}), nil)
	s.reenter = func() (value.Value, error) { return event.Records[len(event.Records)-1].Value(ctx) }
	reads := s.c.ReadsOrAll()
	s.steps = slices.Grow(s.steps, len(reads)*len(event.Records))
	s.payloads = make([][2]string, len(event.Records))
	for i, r := range event.Records {
		s.payloads[i][0], _ = r.OriginalKey().Text()
		s.payloads[i][1], _ = r.OriginalValue().Text()
	}
	visit := func(i int) {
		for _, read := range reads {
			v, err := readFrom(ctx, event.Records[i], read)
			if s.c.Printed && !v.IsUndefined() {
				v = value.String(string(v.AppendJSON(nil)))
			}
			s.add(diff.At(i, read), v, err)
		}
	}
	for _, i := range s.c.Order {
		if i >= 0 && i < len(event.Records) {
			visit(i)
		}
	}
	if len(s.c.Order) == 0 {
		for i := range event.Records {
			visit(i)
		}
	}
	return nil, nil
}

func readFrom(ctx context.Context, r *consumer.Record, read diff.Read) (value.Value, error) {
	switch read {
	case diff.ReadKey:
		return r.Key(ctx)
	case diff.ReadValue:
		return r.Value(ctx)
	case diff.ReadHeaders:
		return r.HeaderObjects()
	default:
		fields := overlay(r.Fields(), map[string]value.Value{
			"topic":         value.String(r.Topic),
			"partition":     value.Int(int64(r.Partition)),
			"offset":        value.Int(r.Offset),
			"timestamp":     value.Int(r.Timestamp),
			"timestampType": value.String(r.TimestampType),
		})
		return value.Record(append(fields.Members(),
			value.Member{Name: "originalKey", Value: r.OriginalKey()},
			value.Member{Name: "originalValue", Value: r.OriginalValue()},
			value.Member{Name: "originalHeaders", Value: r.OriginalHeaders()},
			value.Member{Name: "keySchemaMetadata", Value: r.KeySchemaMetadata.Original()},
			value.Member{Name: "valueSchemaMetadata", Value: r.ValueSchemaMetadata.Original()},
		)...), nil
	}
}

// overlay puts the typed fields in place of the members that they stand for, so
// that they are compared too, wherever their type can hold the member.
func overlay(fields value.Value, typed map[string]value.Value) value.Value {
	members := append([]value.Member(nil), fields.Members()...)
	for i, m := range members {
		field, ok := typed[m.Name]
		if !ok || field.Kind() != m.Value.Kind() {
			continue
		}
		if m.Value.Kind() == value.KindNumber {
			n, whole := m.Value.Int64()
			if !whole || n == 0 && isNegativeZero(m.Value) || m.Name == "partition" && n != int64(int32(n)) {
				continue
			}
			if got, _ := field.Int64(); got == n {
				continue // a rounded float and its int64 print differently
			}
		}
		members[i].Value = field
	}
	return value.Record(members...)
}

func (s *session) add(at string, v value.Value, err error) {
	step := diff.Step{At: at}
	if err == nil {
		step.Value = s.datum(v)
	} else {
		step.Error = s.thrown(err)
	}
	if len(s.logged) > 0 {
		step.Logged = s.datum(value.Array(s.logged...))
	}
	if len(s.calls) > 0 {
		step.Calls = s.datum(value.Array(s.calls...))
	}
	s.steps, s.logged, s.calls = append(s.steps, step), nil, nil
}

func (s *session) thrown(err error) *diff.Error {
	thrown := &diff.Error{Name: consumer.ErrorName(err), Message: diff.Text(err.Error())}
	if over, ok := errors.AsType[*limit.Error](err); ok {
		thrown.Limit = over.Limit
	}
	if refused, ok := errors.AsType[*consumer.KafkaConsumerParserError](err); ok {
		issues := make([]value.Value, len(refused.Issues))
		for i, issue := range refused.Issues {
			issues[i] = value.Record(
				value.Member{Name: "message", Value: value.String(issue.Message)},
				value.Member{Name: "path", Value: value.Array(issue.Path...)})
		}
		thrown.Cause = s.datum(value.Array(issues...))
	}
	return thrown
}
