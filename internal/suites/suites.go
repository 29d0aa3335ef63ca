// Package suites joins the suites that have engines of their own to the commands.
package suites

import (
	"github.com/kafkaparity/kafkaparity/broker/check"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/internal/typedsuite"
)

// A definition is all that the commands need to know of a suite.
type definition struct {
	engines diff.Engines
	// cases, if set, returns the fixed cases, each named suite/table/row.
	cases func() []*diff.Case
	// A suite with no generator is not fuzzed.
	generator fuzz.Generator
}

func definitions() map[diff.Suite]definition {
	return map[diff.Suite]definition{
		diff.Typed:  {engines: typedsuite.Engines(), generator: typedsuite.Generator()},
		diff.Wire:   wireSuite(),
		diff.Broker: {engines: check.Embedded(), cases: check.EmbeddedCases},
	}
}

// Engines returns each suite's engines, for [diff.Pipeline.Apart].
func Engines() map[diff.Suite]diff.Engines {
	engines := map[diff.Suite]diff.Engines{}
	for suite, d := range definitions() {
		engines[suite] = d.engines
	}
	return engines
}

// Cases returns the fixed cases of those suites.
func Cases(suites []diff.Suite) (cases []*diff.Case) {
	all := definitions()
	for _, suite := range suites {
		if d := all[suite]; d.cases != nil {
			cases = append(cases, d.cases()...)
		}
	}
	return cases
}

// Generators returns the generators of the suites that have one, for [fuzz.Campaign.Apart].
func Generators() map[diff.Suite]fuzz.Generator {
	generators := map[diff.Suite]fuzz.Generator{}
	for suite, d := range definitions() {
		if d.generator.New != nil {
			generators[suite] = d.generator
		}
	}
	return generators
}
