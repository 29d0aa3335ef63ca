// Package typedsuite holds the typed path equal to the dynamic one and to the judges.
//
// The subject decodes through consumer.Each and writes out the Go values that it
// gets, knowing nothing of their schema. The oracles give JavaScript-shaped
// values, from which a projection works out the Go value that is owed, or that
// an error is.
package typedsuite

import (
	"context"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// Engines returns the suite's engines.
func Engines() diff.Engines {
	return diff.Engines{Subject: engine(observeTyped), Reference: engine(observeDynamic), Judge: engine(observeJudges), Oracle: "dynamic"}
}

// Generator returns the suite's generator.
func Generator() fuzz.Generator {
	return fuzz.Generator{
		New: func(s *gen.Source) []*diff.Case { return []*diff.Case{withEncodedProjected(gen.Typed(s))} },
	}
}

func withEncodedProjected(c *diff.Case) *diff.Case {
	if len(c.Encoded) == 0 {
		return c
	}
	records := shape.Records(c.Event)
	project := projectionOf(c.Value)
	for at, datum := range c.Encoded {
		record, _, _ := diff.ParseAt(at)
		if datum == diff.Malformed {
			continue
		}
		text, _ := records[record].Get("value").Unquoted()
		step := project.step(diff.Step{Value: diff.Datum(datum)}, text)
		if c.Encoded[at] = string(step.Value); step.Error != nil {
			c.Encoded[at] = diff.Malformed
		}
	}
	return c
}

// An engine observes one case at a time.
type engine func(context.Context, *diff.Case) diff.Observation

func (observe engine) Observe(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	return diff.Each(func(c *diff.Case) diff.Observation { return observe(ctx, c) }).Observe(ctx, cases)
}

// messageReads are the parts of a message, in the order in which they are decoded.
var messageReads = []diff.Read{diff.ReadKey, diff.ReadValue, diff.ReadHeaders}

// appendMessage adds a step for each read that c asks for. As a message fails as
// a whole, the first error among its parts is that of them all.
func appendMessage(steps []diff.Step, c *diff.Case, record int, parts []diff.Step) []diff.Step {
	failed := slices.IndexFunc(parts, func(part diff.Step) bool { return part.Error != nil })
	for i, read := range messageReads {
		if !slices.Contains(c.ReadsOrAll(), read) {
			continue
		}
		step := diff.Step{At: diff.At(record, read), Value: parts[i].Value}
		if failed >= 0 {
			step.Value, step.Error = "", parts[failed].Error
		}
		steps = append(steps, step)
	}
	return steps
}

// errorOf keeps what the two paths must agree on: the type, and which limit was met.
func errorOf(name, message string, over limit.Name) *diff.Error {
	if over != "" {
		name += " over " + string(over)
	}
	return &diff.Error{Name: name, Detail: message, Limit: over}
}
